import { useLayoutEffect, useState } from "preact/hooks";

/** A value that belongs to the whole app. A component that uses it is drawn when it changes. */
export class Watched<T> {
  #watchers = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T) {
    this.value = value;
    for (const watcher of this.#watchers) watcher(value);
  }

  /** Returns the function that ends the watch. */
  watch(watcher: (value: T) => void) {
    this.#watchers.add(watcher);
    watcher(this.value);
    return () => void this.#watchers.delete(watcher);
  }

  use(): T {
    const [value, setValue] = useState(this.value);
    useLayoutEffect(() => this.watch(setValue), []);
    return value;
  }
}

/** A line across the top of the app, until it is dismissed. */
export const notice = new Watched("");
