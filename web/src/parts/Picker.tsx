// Naming a card: its rank and its suit, in either order, by two taps or two keys.

import { useState } from "preact/hooks";
import { useKeys } from "../keyboard";

export const RANKS = [..."A23456789TJQK"];
const SUITS: Record<string, [symbol: string, name: string]> = {
  S: ["♠", "Spades"],
  H: ["♥", "Hearts"],
  C: ["♣", "Clubs"],
  D: ["♦", "Diamonds"],
};
const AS_TEXT = "\uFE0E"; // Or a phone may draw the suit as an emoji.

export const DECK = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));

export const rankName = (rank: string) => rank.replace("T", "10");
export const cardName = (card: string) => rankName(card[0]) + SUITS[card[1]][0] + AS_TEXT;
/** The other card of its rank and colour. */
export const twinOf = (card: string) => DECK[(DECK.indexOf(card) + 2 * RANKS.length) % DECK.length];

interface Props {
  question: string;
  /** Cards that may be chosen, unless they are among those `picked` so far. */
  cards: string[];
  picked: string[];
  /** Unless the table shows them. */
  showsPicked?: boolean;
  isBusy?: boolean;
  onChange: (picked: string[]) => void;
}

export function Picker({ question, cards, picked, showsPicked, isBusy, onChange }: Props) {
  const [half, setHalf] = useState("");
  const free = cards.filter((card) => !picked.includes(card));
  const pairsWith = (part: string) => half !== "" && part in SUITS !== half in SUITS;
  const fitting = (part: string) =>
    free.filter((card) => card.includes(part) && (!pairsWith(part) || card.includes(half)));

  function choose(part: string) {
    if (isBusy || !fitting(part).length) return;
    if (!pairsWith(part)) return setHalf(part === half ? "" : part);
    onChange([...picked, fitting(part)[0]]);
    setHalf("");
  }

  const erase = () => (half ? setHalf("") : onChange(picked.slice(0, -1)));

  useKeys((key) => {
    const part = key === "1" ? "T" : key.toUpperCase();
    const isPart = RANKS.includes(part) || part in SUITS;
    if (isPart) choose(part);
    else if (key === "backspace") erase();
    return isPart || key === "backspace";
  });

  // A key that is truly disabled would drop the keyboard's focus after each card.
  const key = (part: string, face: string, name?: string) => (
    <button
      class={name && `suit ${part}`}
      aria-label={name}
      aria-pressed={half === part}
      aria-disabled={!fitting(part).length}
      onClick={() => choose(part)}
    >
      {face}
    </button>
  );

  return (
    <section class="picker" aria-label="Name a card">
      <p class="question" aria-live="polite">
        {question}
        {showsPicked &&
          picked.map((card) => <span class={`chip ${card[1]}`}>{cardName(card)}</span>)}
      </p>
      <div class="ranks">
        {RANKS.map((rank) => key(rank, rankName(rank)))}
        <button aria-label="Erase" aria-disabled={!half && !picked.length} onClick={erase}>
          ⌫
        </button>
      </div>
      <div class="suits">
        {Object.entries(SUITS).map(([suit, [symbol, name]]) => key(suit, symbol + AS_TEXT, name))}
      </div>
    </section>
  );
}
