// Which saved game a screen goes on with, and how its moves are kept.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { addressOf, gameOfThisTab, type Link, reopen } from "./address";
import { type Game, remember, type Saved, shelf, update } from "./shelf";
import { patiently } from "./storage";
import { notice } from "./watched";

/** The latest first. */
export const savedGames = () => [...shelf.value.values()].sort((a, b) => b.when - a.when);

export const recordsOf = (games: Game[]) => games.flatMap((game) => game.record ?? []);

/** A coached game that has ended may still have its last moves to show. */
export const goesOn = (game: Game) => game.screen === "coach" || !game.ended;

/** The tab's own game, the one that the link is to, or with no link the latest if it goes on. */
export function gameToResume(screen: string, link: Link): Game | undefined {
  const games = savedGames().filter((game) => game.screen === screen);
  const own = games.find((game) => game.id === gameOfThisTab());
  if (own || !Object.keys(link).length) return own ?? games.slice(0, 1).find(goesOn);
  return games.find(
    (game) => goesOn(game) && addressOf(screen, game.link) === addressOf(screen, link),
  );
}

/** All that a player has done in a game. The clock is left out, since every tab runs one. */
const progressOf = (game?: Saved) =>
  game && JSON.stringify([game.link, game.ended, game.record?.assisted, game.record?.undos]);

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

class Keeper {
  id: string;
  /** The game as this tab last read or stored it. */
  #known: Game | undefined;
  #queue = Promise.resolve();

  constructor(
    private screen: string,
    resumed?: Game,
  ) {
    this.id = resumed?.id ?? newId();
    this.#known = resumed;
  }

  /** Has another tab played on in this game? */
  get isBehind() {
    return (shelf.value.get(this.id)?.revision ?? 0) > (this.#known?.revision ?? 0);
  }

  /** `left` is the game that this one has just replaced, if it has. */
  keep(saved?: Saved | null, left?: { saved: Saved | null }) {
    this.#queue = this.#queue.then(async () => {
      if (left?.saved) await this.#save(left.saved);
      if (left) [this.id, this.#known] = [newId(), undefined];
      if (saved) await this.#save(saved);
    });
    return patiently(this.#queue);
  }

  async #save(saved: Saved) {
    const { id, screen } = this;
    const revision = this.#known?.revision ?? 0;
    const ours: Game = { ...saved, id, screen, revision, when: Date.now() };
    const hasMoved = progressOf(ours) !== progressOf(this.#known);
    const kept = await update(id, (stored) => {
      if (stored && progressOf(stored) === progressOf(ours)) return { ...stored, ...saved };
      if (!stored || stored.revision === revision) return { ...ours, revision: revision + 1 };
      // Another tab has played on. Its moves stay, and so do any that were played here.
      return hasMoved ? { ...ours, id: newId(), revision: 1 } : stored;
    });
    if (kept && progressOf(kept) === progressOf(ours)) [this.id, this.#known] = [kept.id, kept];
    if (this.id !== id) {
      notice.set("Another tab has played on in this game. Both games are kept, under Review.");
    }
    remember([kept ?? ours]);
  }
}

/** Saves a screen's game. When another tab plays on in it, this one catches up. */
export function useKeeper(screen: string, resumed?: Game) {
  const keeper = useMemo(() => new Keeper(screen, resumed), []);
  useLayoutEffect(() => shelf.watch(() => keeper.isBehind && reopen()), []);
  return keeper;
}
