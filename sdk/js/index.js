// Converts to and from the structs of klondike.h, which klondike.wasm implements.

/** @import * as Types from "./index.js" */
/** @typedef {Types.KlondikeError["code"]} Code */
/** @typedef {Record<string, (...values: (number | bigint)[]) => number>} Functions */

// Each address is spelled out, so that a bundler finds the file.
const LIBRARY = () => new URL("./klondike.wasm", import.meta.url);
/** @type {Record<string, () => URL>} */
const NETWORKS = {
  "draw-1.bin": () => new URL("./networks/draw-1.bin", import.meta.url),
  "draw-3.bin": () => new URL("./networks/draw-3.bin", import.meta.url),
  "vegas-draw-1.bin": () => new URL("./networks/vegas-draw-1.bin", import.meta.url),
  "vegas-draw-3.bin": () => new URL("./networks/vegas-draw-3.bin", import.meta.url),
  "draw-1-few-passes.bin": () => new URL("./networks/draw-1-few-passes.bin", import.meta.url),
  "draw-1-many-passes.bin": () => new URL("./networks/draw-1-many-passes.bin", import.meta.url),
  "few-passes.bin": () => new URL("./networks/few-passes.bin", import.meta.url),
  "many-passes.bin": () => new URL("./networks/many-passes.bin", import.meta.url),
};

const MIB = 1 << 20;
const PAGE = 1 << 16;
const ROOM_FOR_A_NETWORK = 3 * MIB;
const SLICE_NODES = 500;
const LARGEST_INT32 = 2 ** 31 - 1;

// Where each struct lies in the memory that is shared with the library.
const [POSITION, RULES, LIMITS, ANSWER, MOVE, STRUCTS_END] = [0, 408, 424, 440, 488, 512];
const PILE_SIZE = 25;
const [STOCK, WASTE, FOUNDATIONS] = [14, 15, 16].map((pile) => POSITION + pile * PILE_SIZE);
const RECYCLES = FOUNDATIONS + 4;

// The header's enumerations, in order.
const PAUSED = 1;
/** @type {Code[]} */
const ERRORS = ["argument", "rules", "position", "move", "file", "fault"];
const VERDICTS = /** @type {const} */ (["unknown", "winnable", "unwinnable"]);
const STOPS = /** @type {const} */ ([null, "max-nodes", "memory", "unknown-cards"]);
const GRADES = /** @type {const} */ ([
  null,
  "easy",
  "medium",
  "hard",
  "expert",
  "master",
  "grandmaster",
]);
const PILES = "S1234567WF";

const CARD_NAMES = ["?"];
/** @type {Map<unknown, number>} */
const CARD_CODES = new Map([["?", 0]]);
[..."CDHS"].forEach((suit, suitNumber) =>
  [..."A23456789TJQK"].forEach((rank, index) => {
    const code = 16 * suitNumber + index + 1;
    CARD_CODES.set((CARD_NAMES[code] = rank + suit), code);
  }),
);
/** @type {string[]} By the card, source and target, once each has been met. */
const moveNames = new Array(1 << 14);
moveNames[0x08] = "draw";
moveNames[0x80] = "recycle";

export class KlondikeError extends Error {
  /** @param {Code} code @param {string} message @param {{ cause?: unknown }} [options] */
  constructor(code, message, options) {
    super(message, options);
    this.name = "KlondikeError";
    this.code = code;
  }
}

/** @param {Code} code @param {string} name @param {string} wanted @param {unknown} value */
function wrong(code, name, wanted, value) {
  let shown = typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : "an object";
  if (Array.isArray(value)) shown = `a list of ${value.length}`;
  else if (typeof value !== "string" && Object(value) !== value) shown = String(value);
  return new KlondikeError(code, `${name} must be ${wanted}, not ${shown}`);
}

/** @param {Code} code @param {string} name @param {unknown} value @param {number} least */
function wholeNumber(code, name, value, least, most = Infinity) {
  if (typeof value === "number" && Math.floor(value) === value && least <= value && value <= most) {
    return value;
  }
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  throw wrong(code, name, `a whole number ${range}`, value);
}

/**
 * A misspelt name would otherwise be a default, and give the answer for another game.
 * @param {Code} code @param {string} name @param {unknown} options @param {string[]} known
 */
function checkNames(code, name, options, known) {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw wrong(code, name, "an object", options);
  }
  for (const key in options) {
    if (!known.includes(key)) {
      throw new KlondikeError(code, `${name} have no ${key}, only ${known.join(", ")}`);
    }
  }
}

/** @param {unknown} name It may be in lower case, or have 10 for T. */
function cardCode(name) {
  const code = CARD_CODES.get(name);
  if (code !== undefined || typeof name !== "string") return code;
  return CARD_CODES.get(name.toUpperCase().replace("10", "T"));
}

/** @param {DataView} memory @param {number} at @param {string} name @param {unknown} cards */
function writePile(memory, at, name, cards) {
  if (!Array.isArray(cards)) throw wrong("position", name, "a list of cards", cards);
  memory.setUint8(at, Math.min(cards.length, PILE_SIZE)); // The library refuses one that is too long.
  for (let index = 0; index < cards.length && index < PILE_SIZE - 1; index++) {
    const code = cardCode(cards[index]);
    if (code === undefined) {
      throw wrong("position", `a card in ${name}`, 'a name such as "7H", or "?"', cards[index]);
    }
    memory.setUint8(at + 1 + index, code);
  }
}

/** @param {unknown} foundations */
function topRanks(foundations) {
  const wrongShape = () =>
    wrong("position", "foundations", "four ranks, or top cards", foundations);
  if (!Array.isArray(foundations)) throw wrongShape();
  if (foundations.some((each) => typeof each !== "string")) {
    if (foundations.length !== 4) throw wrongShape();
    return Array.from(foundations, (rank) =>
      wholeNumber("position", "a foundation's rank", rank, 0, 13),
    );
  }
  const ranks = [0, 0, 0, 0];
  for (const card of foundations) {
    const code = cardCode(card);
    if (!code || ranks[code >> 4]) {
      throw wrong("position", "a foundation's top", "one card of its suit", card);
    }
    ranks[code >> 4] = code & 15;
  }
  return ranks;
}

/** @param {DataView} memory @param {Types.GivenPosition} position */
function writePosition(memory, position) {
  if (typeof position !== "object" || position === null) {
    throw wrong("position", "a position", "an object, such as deal(42) gives", position);
  }
  const { columns, stock = [], waste = [], foundations = [], recycles = 0 } = position;
  if (columns?.length !== 7) throw wrong("position", "columns", "a list of 7", columns);
  for (let index = 0; index < 7; index++) {
    const at = POSITION + 2 * index * PILE_SIZE;
    writePile(memory, at, `column ${index + 1}'s faceDown`, columns[index]?.faceDown);
    writePile(memory, at + PILE_SIZE, `column ${index + 1}'s faceUp`, columns[index]?.faceUp);
  }
  writePile(memory, STOCK, "the stock", stock);
  writePile(memory, WASTE, "the waste", waste);
  topRanks(foundations).forEach((rank, suit) => memory.setUint8(FOUNDATIONS + suit, rank));
  memory.setInt32(RECYCLES, wholeNumber("position", "recycles", recycles, 0, LARGEST_INT32), true);
}

/** @param {DataView} memory @returns {Types.Position} */
function readPosition(memory) {
  const pile = (/** @type {number} */ at) => {
    const cards = [];
    for (let index = 1; index <= memory.getUint8(at); index++) {
      cards.push(CARD_NAMES[memory.getUint8(at + index)]);
    }
    return cards;
  };
  return {
    columns: [0, 2, 4, 6, 8, 10, 12].map((number) => ({
      faceDown: pile(POSITION + number * PILE_SIZE),
      faceUp: pile(POSITION + (number + 1) * PILE_SIZE),
    })),
    stock: pile(STOCK),
    waste: pile(WASTE),
    foundations: [0, 1, 2, 3].map((suit) => memory.getUint8(FOUNDATIONS + suit)),
    recycles: memory.getInt32(RECYCLES, true),
  };
}

/** @param {DataView} memory @param {Types.Rules} rules */
function writeRules(memory, rules = {}) {
  checkNames("rules", "the rules", rules, ["draw", "passes", "worryBack", "spaces"]);
  const { draw = 3, passes = null, worryBack = false, spaces = "kings" } = rules;
  if (typeof worryBack !== "boolean") throw wrong("rules", "worryBack", "true or false", worryBack);
  if (spaces !== "kings" && spaces !== "any")
    throw wrong("rules", "spaces", '"kings" or "any"', spaces);
  const limit = passes === null ? Infinity : wholeNumber("rules", "passes", passes, 1);
  memory.setInt32(RULES, wholeNumber("rules", "draw", draw, 1, 7), true);
  memory.setInt32(RULES + 4, limit > LARGEST_INT32 ? 0 : limit, true);
  memory.setInt32(RULES + 8, Number(worryBack), true);
  memory.setInt32(RULES + 12, Number(spaces === "any"), true);
}

/** @param {DataView} memory @param {number} sliceNodes @param {Types.Limits} limits */
function writeLimits(memory, sliceNodes, limits = {}) {
  checkNames("argument", "the limits", limits, ["maxNodes"]);
  const { maxNodes } = limits;
  const nodes = maxNodes === undefined ? 0 : wholeNumber("argument", "maxNodes", maxNodes, 1);
  memory.setBigInt64(LIMITS, BigInt(Math.min(nodes, Number.MAX_SAFE_INTEGER)), true);
  memory.setBigInt64(LIMITS + 8, BigInt(sliceNodes), true);
}

/** @param {DataView} memory @param {unknown} move */
function writeMove(memory, move) {
  const turn = move === "draw" ? "?:S-W" : move === "recycle" ? "?:W-S" : undefined;
  const isCardMove = typeof move === "string" && /^\w{2,3}:[1-7WF]-[1-7WF]$/i.test(move);
  const [card, source, target] = (isCardMove ? move.toUpperCase() : (turn ?? "")).split(/[:-]/);
  const code = cardCode(card);
  if (code === undefined)
    throw wrong("move", "a move", '"draw", "recycle" or such as "7H:3-5"', move);
  [code, PILES.indexOf(source), PILES.indexOf(target)].forEach((byte, index) =>
    memory.setUint8(MOVE + index, byte),
  );
}

/** @param {DataView} memory */
function readMoves(memory) {
  const bytes = new Uint8Array(memory.buffer, memory.getUint32(ANSWER + 40, true));
  const moves = [];
  for (let at = 0, end = 3 * memory.getInt32(ANSWER + 12, true); at < end; at += 3) {
    const [card, source, target] = [bytes[at], bytes[at + 1], bytes[at + 2]];
    const key = (card << 8) | (source << 4) | target;
    moves.push((moveNames[key] ??= `${CARD_NAMES[card]}:${PILES[source]}-${PILES[target]}`));
  }
  return moves;
}

/** @param {DataView} memory @returns {Types.Answer} */
function readVerdict(memory) {
  return {
    verdict: VERDICTS[memory.getInt32(ANSWER, true)],
    stoppedBy: STOPS[memory.getInt32(ANSWER + 4, true)],
    nodes: Number(memory.getBigInt64(ANSWER + 16, true)),
  };
}

/** @param {DataView} memory */
function readLine(memory) {
  const line = readMoves(memory);
  return { best: line[0] ?? null, line };
}

/** @type {{ [Q in keyof Types.Answers]: (memory: DataView) => Types.Answers[Q] }} */
const READERS = {
  solve: (memory) => Object.assign(readVerdict(memory), { moves: readMoves(memory) }),
  hint: (memory) => Object.assign(readVerdict(memory), readLine(memory)),
  grade(memory) {
    const grade = GRADES[memory.getInt32(ANSWER + 8, true)];
    const difficulty = grade && memory.getFloat64(ANSWER + 24, true);
    return Object.assign(readVerdict(memory), { difficulty, grade });
  },
  odds: (memory) => ({
    chance: memory.getFloat64(ANSWER + 32, true),
    exact: readVerdict(memory).verdict !== "unknown",
    stoppedBy: readVerdict(memory).stoppedBy,
    ...readLine(memory),
  }),
};

/** @param {URL} url @returns {Promise<BufferSource>} */
async function contentsOf(url) {
  // Node cannot fetch a file. A bundler would try to follow an import of its file system.
  const files =
    url.protocol === "file:" && Reflect.get(globalThis, "process")?.getBuiltinModule?.("fs");
  if (files) return files.readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}

/** @type {Map<string, Promise<any>>} Shared by all engines. */
const fetched = new Map();

/**
 * A file that fails is asked for again the next time.
 * @template T @param {URL} url @param {(contents: BufferSource) => Promise<T>} unpack
 * @returns {Promise<T>}
 */
function fetchOnce(url, unpack) {
  const result =
    fetched.get(url.href) ??
    contentsOf(url)
      .then(unpack)
      .catch((cause) => {
        fetched.delete(url.href);
        throw new KlondikeError("file", `cannot load ${url}: ${cause.message}`, { cause });
      });
  fetched.set(url.href, result);
  return result;
}

/** @param {BufferSource} contents */
function inflated(contents) {
  const stream = new Blob([contents]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @type {typeof Types.load} */
export async function load(options = {}) {
  checkNames("argument", "the options", options, ["memoryMib"]);
  const size = wholeNumber("argument", "memoryMib", options.memoryMib ?? 32, 12, 2048) * MIB;
  const { exports } = await WebAssembly.instantiate(
    await fetchOnce(LIBRARY(), WebAssembly.compile),
  );
  const library = /** @type {Functions} */ (exports);
  const heap = /** @type {WebAssembly.Memory} */ (exports.memory);

  // After the library's own memory come the structs, a network, and the engine. None ever moves.
  const structs = heap.buffer.byteLength;
  heap.grow((size - structs) / PAGE);
  const [network, block] = [structs + STRUCTS_END, structs + ROOM_FOR_A_NETWORK];
  const [bytes, memory] = [new Uint8Array(heap.buffer), new DataView(heap.buffer, structs)];
  const engine = library.klondike_open(block, size - block);
  const [position, rules, limits, answer, move] = [POSITION, RULES, LIMITS, ANSWER, MOVE].map(
    (struct) => structs + struct,
  );
  /** @type {Map<string, ArrayBuffer>} */
  const networks = new Map();
  let networkInUse = "";
  let questions = 0;

  const textAt = (/** @type {number} */ start) =>
    String.fromCharCode(...bytes.subarray(start, bytes.indexOf(0, start)));

  function checked(/** @type {number} */ status, prefix = "") {
    if (status <= PAUSED) return status;
    const message = prefix + textAt(library.klondike_message(engine));
    throw new KlondikeError(ERRORS[status - PAUSED - 1], message);
  }

  const networkFile = () => textAt(library.klondike_network_file(engine, rules));

  async function fetchNetwork() {
    const file = networkFile();
    networks.set(file, await fetchOnce(NETWORKS[file](), inflated));
  }

  function useNetwork() {
    const file = networkFile();
    const contents = networks.get(file);
    if (file === networkInUse) return;
    if (!contents)
      throw new KlondikeError("file", "the odds need a network: await loadNetwork(rules)");
    networkInUse = "";
    bytes.set(new Uint8Array(contents).subarray(0, block - network), network);
    checked(library.klondike_use_network(engine, network, contents.byteLength), `${file}: `);
    networkInUse = file;
  }

  /** @param {number} sliceNodes @param {Parameters<Types.Engine["solve"]>} given */
  function write(sliceNodes, ...given) {
    writePosition(memory, given[0]);
    writeRules(memory, given[1]);
    writeLimits(memory, sliceNodes, given[2]);
  }

  /** @param {keyof Types.Answers} question Of what has been written. */
  function ask(question) {
    questions++;
    if (question === "odds") useNetwork();
    return checked(library[`klondike_${question}`](engine, position, rules, limits, answer));
  }

  /** @template {keyof Types.Answers} Q @param {Q} question @returns {(...given: Parameters<Types.Engine["solve"]>) => Types.Answers[Q]} */
  const atOnce =
    (question) =>
    (...given) => {
      write(0, ...given);
      ask(question);
      return READERS[question](memory);
    };

  return {
    deal(seed) {
      const isWhole =
        typeof seed === "bigint" || typeof seed === "string" || Number.isSafeInteger(seed);
      if (!isWhole || !/^\d{1,20}$/.test(String(seed)) || BigInt(seed) >> 64n) {
        const wanted = "a whole number below 2 ** 64, and from 2 ** 53 on a bigint or a string";
        throw wrong("argument", "a seed", wanted, seed);
      }
      checked(library.klondike_deal(engine, BigInt(seed), position));
      return readPosition(memory);
    },

    play(before, name, givenRules) {
      writePosition(memory, before);
      writeMove(memory, name);
      writeRules(memory, givenRules);
      checked(library.klondike_play(engine, position, rules, move));
      return readPosition(memory);
    },

    solve: atOnce("solve"),
    hint: atOnce("hint"),
    grade: atOnce("grade"),

    async odds(...given) {
      write(0, ...given);
      const question = bytes.slice(position, answer); // Other calls may come while it waits.
      await fetchNetwork();
      bytes.set(question, position);
      ask("odds");
      return READERS.odds(memory);
    },

    async loadNetwork(givenRules) {
      writeRules(memory, givenRules);
      await fetchNetwork();
    },

    start(question, ...given) {
      if (!Object.hasOwn(READERS, question)) {
        throw wrong("argument", "a question", '"solve", "hint", "grade" or "odds"', question);
      }
      write(SLICE_NODES, ...given);
      let result = ask(question) === PAUSED ? undefined : READERS[question](memory);
      const number = questions;
      return {
        advance(milliseconds = 4) {
          if (typeof milliseconds !== "number" || !(milliseconds >= 0)) {
            throw wrong("argument", "milliseconds", "0 or more", milliseconds);
          }
          if (result) return result;
          if (number !== questions) {
            throw new KlondikeError("argument", "a later question has ended this task");
          }
          const deadline = performance.now() + milliseconds;
          while (checked(library.klondike_resume(engine, answer)) === PAUSED) {
            if (performance.now() >= deadline) return undefined;
          }
          return (result = READERS[question](memory));
        },
      };
    },
  };
}
