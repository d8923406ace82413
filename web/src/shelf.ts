// The saved games, which all tabs share through IndexedDB. Each tab has a copy to read at once.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Link } from "./address";
import { warnOfLoss } from "./storage";
import { Watched } from "./watched";

/** As the engine describes a game. */
export interface Saved {
  link: Link;
  review: Link | null;
  title: string;
  standing: string;
  ended: boolean;
  record?: { assisted: boolean; undos: number };
}

/** Browsers keep these, so every later release must read them. */
export interface Game extends Saved {
  id: string;
  screen: string;
  /** Of the last move, in milliseconds since 1970. */
  when: number;
  /** Counts the saves that changed more than the clock. */
  revision: number;
}

interface Schema extends DBSchema {
  games: { key: string; value: Game };
}

/** By id. A game that could not be stored is here all the same, until the tab closes. */
export const shelf = new Watched(new Map<string, Game>());

const otherTabs = new BroadcastChannel("klondike");
let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function database() {
  return (connection ??= openDB<Schema>("klondike", 1, {
    upgrade: (fresh) => void fresh.createObjectStore("games", { keyPath: "id" }),
    // A later version of the app, in another tab, must be able to change the schema.
    blocking: (_, __, event) => (event.target as IDBDatabase).close(),
    terminated: () => (connection = undefined),
  }));
}

export function remember(games: Game[]) {
  for (const game of games) {
    if (game.link && typeof game.when === "number") shelf.value.set(game.id, game);
  }
  shelf.set(new Map(shelf.value));
}

/** One game, or all. */
export async function readShelf(id?: string) {
  try {
    remember(await (await database()).getAll("games", id));
  } catch {
    // Storage is switched off, which the first attempt to save reports.
  }
}

otherTabs.onmessage = ({ data }: MessageEvent<string | undefined>) => void readShelf(data);

/**
 * Store what `decide` makes of the stored game, and return that unless storage fails. No tab can
 * write between the reading and the writing.
 */
export async function update(id: string, decide: (stored?: Game) => Game) {
  try {
    const { store, done } = (await database()).transaction("games", "readwrite");
    const writing = store.get(id).then(async (stored) => {
      const game = decide(stored);
      await store.put(game);
      return game;
    });
    const [game] = await Promise.all([writing, done]);
    otherTabs.postMessage(game.id);
    return game;
  } catch {
    warnOfLoss();
  }
}

/** False if storage fails. */
export async function add(games: Game[]) {
  remember(games);
  try {
    const { store, done } = (await database()).transaction("games", "readwrite");
    await Promise.all([done, ...games.map(async (game) => store.add(game))]);
    otherTabs.postMessage(undefined);
    return true;
  } catch {
    return false;
  }
}
