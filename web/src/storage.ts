// Settings and drafts. If the browser refuses them, they last as long as the tab stays open.

import { useState } from "preact/hooks";
import { notice } from "./watched";

const PREFIX = "klondike/";
const MILLISECONDS_OF_PATIENCE = 1000;

const unsaved = new Map<string, unknown>();
let hasWarned = false;

export function warnOfLoss() {
  if (hasWarned) return;
  hasWarned = true;
  notice.set(
    "Your browser's storage is full or switched off, so games are not being saved. " +
      "You can play on, and keep a game by its link or by exporting it.",
  );
}

/** Wait for storage, but not for ever: a tab that the browser has frozen may be holding it. */
export const patiently = (work: Promise<void>) =>
  Promise.race([work, new Promise<void>((done) => setTimeout(done, MILLISECONDS_OF_PATIENCE))]);

export function load<T>(key: string): T | undefined {
  if (unsaved.has(key)) return unsaved.get(key) as T;
  try {
    return (JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function store(key: string, value: unknown) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    warnOfLoss();
  }
}

/** State that survives a reload. */
export function useStored<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => load<T>(key) ?? initial);
  return [
    value,
    (changed) => {
      store(key, changed);
      setValue(changed);
    },
  ];
}
