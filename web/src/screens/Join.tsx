// Telling the coach about a game under way. Its cards can be entered before the engine has loaded.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { go, type Link } from "../address";
import { useEngine } from "../engine";
import { DECK, Picker } from "../parts/Picker";
import { Table, unknown } from "../parts/Table";
import { Waiting } from "../parts/Words";

export interface Draft {
  /** What shows in the seven columns, on the foundations and on the waste. */
  piles: string[][];
  /** For each column. */
  faceDown: number[];
  /** Answers to the engine's questions, which follow those about the piles. */
  numbers: string[];
  /** The question on the screen. Those before it have been answered. */
  at: number;
}

/** From klondike_solver/web/coaching.py. */
export type JoinView =
  { link: Link } | { topic: string; question: string } | { refused: number; error: string };

const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
export const [FOUNDATIONS, WASTE, PILES] = [7, 8, 9];
const MOST_IN_THE_STOCK = 24;

export const blankDraft = (): Draft => ({
  piles: Array.from({ length: PILES }, () => []),
  faceDown: COLUMNS,
  numbers: [],
  at: 0,
});

/** As they would be typed to the coach. */
export function answersOf({ piles, faceDown, numbers, at }: Draft) {
  const typed = piles.map((cards, pile) =>
    cards.length ? [faceDown[pile] ?? "", ...cards].join(" ").trim() : "none",
  );
  return [...typed, ...numbers].slice(0, at);
}

/** The cards of a foundation. */
const upTo = (top: string) => DECK.slice(DECK.indexOf(`A${top[1]}`), DECK.indexOf(top) + 1);

export function positionOf({ piles, faceDown, at }: Draft) {
  const columns = COLUMNS.map((n) => {
    const faceUp = piles[n].length || n < at ? piles[n] : unknown(1);
    return { faceDown: unknown(faceUp.length && faceDown[n]), faceUp };
  });
  const position = { columns, stock: [], waste: piles[WASTE], foundations: piles[FOUNDATIONS] };
  const home = position.foundations.map((top) => upTo(top).length);
  const sizes = columns.map((column) => column.faceDown.length + column.faceUp.length);
  const placed = [...home, ...sizes].reduce((sum, size) => sum + size, position.waste.length);
  const left = Math.max(0, Math.min(MOST_IN_THE_STOCK, DECK.length - placed));
  return { ...position, stock: unknown(left) };
}

function questionAbout(pile: number) {
  if (pile === FOUNDATIONS) return "Which card is on top of each foundation?";
  if (pile === WASTE) return "Which cards show on the waste? Top card last.";
  return `Face up in column ${pile + 1}, deepest first?`;
}

export function FaceDown(props: {
  draft: Draft;
  column: number;
  most: number;
  setDraft: (draft: Draft) => void;
}) {
  const { draft, column, most, setDraft } = props;
  return (
    <div class="segments" role="group" aria-label={`Face down in column ${column + 1}`}>
      <span>Face down</span>
      {COLUMNS.slice(0, most + 1).map((count) => (
        <button
          aria-pressed={count === draft.faceDown[column]}
          onClick={() => setDraft({ ...draft, faceDown: draft.faceDown.with(column, count) })}
        >
          {count}
        </button>
      ))}
    </div>
  );
}

interface Props {
  /** The one that gets the game. */
  screen?: string;
  rules: Link;
  draft: Draft;
  setDraft: (draft: Draft | false) => void;
  children: ComponentChildren;
}

export function Join({ screen = "coach", rules, draft, setDraft, children }: Props) {
  const { piles, numbers, at } = draft;
  const [number, setNumber] = useState("");
  const [objection, setObjection] = useState("");
  const { view, error, isBusy, send } = useEngine<JoinView>();
  useLayoutEffect(() => {
    send("join", { link: rules, answers: answersOf(draft) });
  }, [JSON.stringify([rules, answersOf(draft)])]);

  // Only the reply to the latest answers counts. Later ones are kept while an earlier is mended.
  useEffect(() => {
    if (!view || isBusy) return;
    if ("link" in view) {
      setDraft(false);
      go(screen, view.link);
    } else if ("refused" in view && view.refused < at) {
      setObjection(view.error);
      setDraft({ ...draft, at: view.refused });
    }
  }, [view, isBusy]);

  function turnTo(question: number, answer?: string) {
    const given = answer === undefined ? numbers : [...numbers.slice(0, at - PILES), answer];
    setObjection("");
    setNumber("");
    setDraft(question >= 0 && { ...draft, numbers: given, at: question });
  }

  const isPile = at < PILES;
  const asked = !isPile && !isBusy && view && "topic" in view ? view : undefined;
  const elsewhere = piles.flatMap((cards, pile) =>
    pile === at ? [] : pile === FOUNDATIONS ? cards.flatMap(upTo) : cards,
  );
  const suitsHome = at === FOUNDATIONS ? piles[at].map((top) => top[1]) : [];
  const next = () => (isPile ? turnTo(at + 1) : asked && turnTo(at + 1, number.trim()));

  return (
    <div class="screen coach fitted">
      <Table scene={{ position: positionOf(draft) }} draw={3} marks={`${at + 1}`} />
      <div class="panel">
        <div class="words" tabIndex={0}>
          <p class="error" role="alert">
            {error ?? objection}
          </p>
          {isPile && !objection && (
            <p class="tone-faint">Copy the table of your game, one pile at a time.</p>
          )}
          {!isPile && !asked && !error && <Waiting />}
          {asked && (
            <label class="question">
              {asked.question}
              <input
                ref={focus}
                inputMode="numeric"
                value={number}
                onInput={(event) => setNumber(event.currentTarget.value)}
                onKeyDown={(event) => event.key === "Enter" && next()}
              />
            </label>
          )}
          {asked?.topic === "stock" && (
            <div class="stack">
              <button onClick={() => turnTo(at + 1, "?")}>I cannot tell</button>
              <p class="tone-faint">
                If you cannot, tell the coach when the stock has run out. That is under More.
              </p>
            </div>
          )}
        </div>
        {at < FOUNDATIONS && <FaceDown draft={draft} column={at} most={at} setDraft={setDraft} />}
        {isPile && (
          <Picker
            question={questionAbout(at)}
            cards={DECK.filter((card) => !elsewhere.includes(card) && !suitsHome.includes(card[1]))}
            picked={piles[at]}
            onChange={(cards) => setDraft({ ...draft, piles: piles.with(at, cards) })}
          />
        )}
        <div class="tools">
          <button onClick={() => turnTo(at - 1)}>{at ? "Back" : "Cancel"}</button>
          {children}
          <button class="primary" aria-disabled={!isPile && !asked} onClick={next}>
            {isPile && !piles[at].length ? "It is empty" : "Next"}
          </button>
        </div>
      </div>
    </div>
  );
}

const focus = (input: HTMLInputElement | null) => input?.focus();
