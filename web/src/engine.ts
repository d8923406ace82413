// The page's end of the worker.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type FromWorker, NOT_DOWNLOADED, type ToWorker } from "./protocol";
import { notice, Watched } from "./watched";

interface Asker {
  show(view: never): void;
  end(error?: string): void;
}

export const engine = new Watched<{ isReady?: boolean; fault?: string }>({});

const askers = new Map<number, Asker>();
const unsent: ToWorker[] = [];
let worker: Worker | undefined;
let lastId = 0;

function fail(fault: string) {
  worker?.terminate();
  askers.clear();
  engine.set({ fault });
}

/**
 * A worker from a blob is under the page's content security policy, and one from a file is not.
 * The blob holds all its code, since Firefox would not look in the offline copy for an import.
 */
async function workerFromBlob() {
  const response = await fetch(new URL("worker.js", import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  const code = URL.createObjectURL(new Blob([await response.blob()], { type: "text/javascript" }));
  return new Worker(code, { type: "module", name: response.url });
}

export async function startEngine() {
  engine.set({});
  unsent.length = 0;
  worker = undefined;
  try {
    worker = await workerFromBlob();
  } catch {
    return fail(NOT_DOWNLOADED);
  }
  unsent.splice(0).forEach(post);
  worker.onerror = () => fail("The solver could not be loaded, or has crashed.");
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if ("fault" in data) return fail(data.fault);
    if ("isReady" in data) {
      engine.set(data);
      // Only now, so that the download for offline use does not hold up the first answer.
      if (isSecureContext) void keepForOffline();
      return;
    }
    if (data.view) askers.get(data.id)?.show(data.view as never);
    if (data.done) {
      askers.get(data.id)?.end(data.error);
      askers.delete(data.id);
    }
  };
}

async function keepForOffline() {
  await new Promise((resolve) => setTimeout(resolve, 2000));
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // A private window may refuse. The app then works as long as there is a network.
  }
}

function post(message: ToWorker) {
  if (worker) worker.postMessage(message);
  else unsent.push(message);
}

export function stopThinking() {
  post("stop");
}

function ask(
  method: string,
  params: object,
  isErrand: boolean,
  asker: Asker,
  attachment?: ArrayBuffer,
) {
  askers.set(++lastId, asker);
  post({ id: lastId, method, params, attachment, isErrand });
}

/** One answer, beside whatever the screen is thinking about. A refusal becomes the notice. */
export function errand<View>(method: string, params: object, show: (view: View) => void) {
  ask(method, params, true, { show, end: (error) => error && notice.set(error) });
}

/**
 * A screen's requests, and the latest view that they have brought.
 * `keep` gets every view, even one that comes after the screen has closed. A view is shown once it
 * has been kept, so a move that has been seen is safe.
 */
export function useEngine<View>(keep?: (view: View, isOpen: () => boolean) => unknown) {
  const [view, setView] = useState<View>();
  const [error, setError] = useState<string>();
  const [waiting, setWaiting] = useState(0);
  const isOpen = useRef(true);
  const queue = useRef(Promise.resolve());
  const inTurn = (work: () => void | Promise<void>) => {
    queue.current = queue.current.then(work).catch(reportError);
  };
  // A layout effect ends at once, and so before the next screen has asked for anything.
  useLayoutEffect(() => {
    return () => {
      isOpen.current = false;
      stopThinking();
    };
  }, []);

  function send(method: string, params: object, attachment?: ArrayBuffer) {
    setWaiting((count) => count + 1);
    setError(undefined);
    const asker: Asker = {
      show: (shown: View) =>
        inTurn(async () => {
          await keep?.(shown, () => isOpen.current);
          setView(shown);
        }),
      end: (refusal) =>
        inTurn(() => {
          setWaiting((count) => count - 1);
          if (refusal) setError(refusal);
        }),
    };
    ask(method, params, false, asker, attachment);
  }
  return { view, error, isBusy: waiting > 0, send };
}
