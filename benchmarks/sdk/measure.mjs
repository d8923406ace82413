// One measurement of the package in the folder that is named first: see __main__.py.

import { pathToFileURL } from "node:url";

const [folder, name, ...words] = process.argv.slice(2);
const seconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const [started, startedAt, resident] = [seconds(), performance.now(), process.memoryUsage.rss()];
const { load } = await import(pathToFileURL(`${folder}/index.js`).href);
const engine = await load();

const measurements = {
  first() {
    engine.solve(engine.deal(42));
    return [(performance.now() - startedAt) / 1000, seconds() - started];
  },

  verdicts(first, deals, draw, maxNodes) {
    let nodes = 0;
    for (let seed = first; seed < first + deals; seed++) {
      nodes += engine.solve(engine.deal(seed), { draw, worryBack: true }, { maxNodes }).nodes;
    }
    return [seconds() - started, nodes];
  },

  hard(seed, draw, maxNodes) {
    const task = engine.start("solve", engine.deal(seed), { draw, worryBack: true }, { maxNodes });
    const frames = [];
    let answer;
    while (!answer) {
      const before = performance.now();
      answer = task.advance(4);
      frames.push(performance.now() - before);
    }
    frames.sort((one, other) => one - other);
    const growth = (process.memoryUsage.rss() - resident) / 2 ** 20;
    return [answer.nodes, seconds() - started, growth, frames[frames.length >> 1], frames.at(-1)];
  },
};
console.log(measurements[name](...words.map(Number)).join(" "));
