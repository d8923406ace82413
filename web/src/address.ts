// The screen and its game, after the # of the address: #/solve?seed=42&draw=3

import { Watched } from "./watched";

/** Options, by the names that the commands give them. */
export type Link = Record<string, string>;

/** To the start of a screen, and not to its last game. */
export const NEW = { new: "yes" };

export const namesADeal = (link: Link) => "seed" in link || "deal" in link;

export function addressOf(screen: string, link: Link = {}): string {
  const query = new URLSearchParams(link).toString().replaceAll("%3A", ":");
  return `#/${screen}${query && `?${query}`}`;
}

let visits = 0;

function read() {
  const [, screen, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const link: Link = Object.fromEntries(new URLSearchParams(query));
  return { screen: screen || "coach", link, visit: ++visits };
}

export const route = new Watched(read());

/** Open the screen afresh, from the address and what is saved. */
export const reopen = () => route.set(read());

export function go(screen: string, link?: Link) {
  history.pushState(null, "", addressOf(screen, link));
  reopen();
}

/** Keep the address up with the game. The tab remembers which saved game that is. */
export function follow(screen: string, link: Link, game: string) {
  const address = addressOf(screen, link);
  if (location.hash !== address || gameOfThisTab() !== game) {
    history.replaceState({ game }, "", address);
  }
}

export const gameOfThisTab = () => (history.state as { game?: string } | null)?.game;

addEventListener("popstate", reopen);
