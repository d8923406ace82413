// Runs the engine, a slice at a time, so that a new request or a stop is heard between slices.

import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { type FromWorker, NOT_DOWNLOADED, type Request, type ToWorker } from "../protocol";

interface Task {
  step(isStopped: boolean): string | undefined;
  close(): void;
  destroy(): void;
}

interface Job extends Request {
  task?: Task;
  hasShown?: boolean;
  isStopped?: boolean;
}

const PACKAGES = "/packages";
/** Files are held in memory too, and Python never reads a module's file again. */
const DELETE_WHAT_IS_LOADED = `
import os
for file in {getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]}:
    if file.startswith("${PACKAGES}/"):
        os.remove(file)
`;
const MILLISECONDS_BETWEEN_LISTENING = 15;

const jobs: Job[] = [];
const unpacked = new Set<string>();
const loopback = new MessageChannel();
const plainFetch = fetch;
let wake = () => {};

class DownloadError extends Error {}

const tell = (message: FromWorker) => postMessage(message);
/** A blob has no address, so the page names this worker after its folder. */
const beside = (file: string) => new URL(file, self.name).href;

async function downloading<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch {
    throw new DownloadError();
  }
}

async function download(name: string): Promise<ArrayBuffer> {
  // On a first visit, Firefox leaves a worker that is already running outside the offline copy.
  const kept = await self.caches?.match(beside(name), { ignoreVary: true }).catch(() => undefined);
  const response = kept ?? (await downloading(plainFetch(beside(name))));
  if (!response.ok) throw new DownloadError();
  return downloading(response.arrayBuffer());
}

/** Pyodide only warns when a download of its own fails, and then waits for ever. */
function failedDownload(): Promise<never> {
  const plainInstantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    function fail(error?: unknown) {
      const isDownload = !error || error instanceof TypeError || error instanceof DOMException;
      reject(isDownload ? new DownloadError() : (error as Error));
      return new Promise<never>(() => {}); // The page ends this worker.
    }
    self.fetch = (...request) =>
      plainFetch(...request).then((got) => (got.ok ? got : fail()), fail);
    WebAssembly.instantiateStreaming = (...given) => plainInstantiate(...given).catch(fail);
  });
}

function unpack(python: PyodideAPI, zip: ArrayBuffer) {
  python.unpackArchive(zip, "zip", { extractDir: PACKAGES });
}

async function withPackages() {
  const failure = failedDownload();
  const loading = loadPyodide({ indexURL: beside("./"), createPyodideModule });
  const starting = Promise.race([failure, loading]);
  const [python, core] = await Promise.all([starting, download("core.zip")]);
  self.fetch = plainFetch;
  unpack(python, core);
  return python;
}

/** Unlike a timer, a message is not held back in a tab that is hidden. */
function listen() {
  return new Promise((resolve) => {
    loopback.port1.onmessage = resolve;
    loopback.port2.postMessage(null);
  });
}

async function serve() {
  const python = await withPackages();
  python.runPython(`import sys; sys.path.insert(0, "${PACKAGES}")`);
  const desk = python.pyimport("klondike_solver.web.desk") as {
    limit_memory(): void;
    Task(method: string, params: string, attachment?: unknown): Task;
  };
  desk.limit_memory();
  python.runPython(DELETE_WHAT_IS_LOADED);
  const heap = (python as unknown as { _module: { HEAP8: Int8Array } })._module;
  tell({ isReady: true });

  function begin({ method, params, attachment }: Job) {
    const bytes = attachment && (python.toPy(new Uint8Array(attachment)) as { destroy(): void });
    const task = desk.Task(method, JSON.stringify(params), bytes);
    bytes?.destroy();
    return task;
  }

  function end(job: Job, error?: string) {
    job.task?.close();
    job.task?.destroy();
    jobs.splice(jobs.indexOf(job), 1);
    tell({ id: job.id, done: true, error, heapBytes: heap.HEAP8.length });
  }

  async function advance(job: Job) {
    // Once a job has shown something, all that it had to do is done, and it may give way.
    if (job.hasShown && !job.isErrand && jobs.length > 1) return end(job);
    job.task ??= begin(job);
    const isStopped = Boolean(job.isStopped && job.hasShown);
    if (isStopped) job.isStopped = false;
    const { view, need, done, error } = JSON.parse(job.task.step(isStopped) ?? "{}") as {
      view?: unknown;
      need?: string;
      done?: true;
      error?: string;
    };
    if (view) {
      job.hasShown = true;
      tell({ id: job.id, view });
    }
    if (need && !unpacked.has(need)) {
      unpack(python, await download(need));
      unpacked.add(need);
    }
    if (done) end(job, error);
  }

  for (;;) {
    if (!jobs.length) await new Promise<void>((resolve) => (wake = resolve));
    const until = performance.now() + MILLISECONDS_BETWEEN_LISTENING;
    while (jobs.length && performance.now() < until) {
      await advance(jobs.find((job) => job.isErrand) ?? jobs[0]);
    }
    await listen();
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data !== "stop") jobs.push(data);
  else for (const job of jobs) job.isStopped = !job.isErrand;
  wake();
};

serve().catch((error: unknown) => {
  console.error(error);
  const cause = String(error).trim().split("\n").at(-1) ?? "";
  const isDownload = error instanceof DownloadError;
  tell({
    fault: isDownload
      ? NOT_DOWNLOADED
      : `The solver stopped unexpectedly (${cause.slice(0, 200)}).`,
  });
});
