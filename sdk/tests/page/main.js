import { load } from "klondike-solver";

import { answers } from "./answers.js";

function inWorker() {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
}

async function inFrames(seed, maxNodes) {
  const engine = await load();
  const task = engine.start("solve", engine.deal(seed), { worryBack: true }, { maxNodes });
  for (let frames = 1; ; frames++) {
    await new Promise(requestAnimationFrame);
    const answer = task.advance();
    if (answer) return { ...answer, frames };
  }
}

Object.assign(window, { answers, inWorker, inFrames });
