// Answers a call on each line of its input, in JSON: node ask.mjs PACKAGE MEBIBYTES

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [folder, mebibytes] = process.argv.slice(2);
const { load, KlondikeError } = await import(pathToFileURL(`${folder}/index.js`).href);
const engine = await load({ memoryMib: Number(mebibytes) });

for await (const line of createInterface({ input: process.stdin })) {
  const [method, ...values] = JSON.parse(line);
  try {
    console.log(JSON.stringify(await engine[method](...values)));
  } catch (error) {
    if (!(error instanceof KlondikeError)) throw error;
    console.log(JSON.stringify({ error: error.code, message: error.message }));
  }
}
