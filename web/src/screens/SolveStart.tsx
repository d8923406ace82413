// Naming a deal to solve.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { go, type Link } from "../address";
import { Choice } from "../parts/Choice";
import { OpenFile } from "../parts/OpenFile";
import { DECK, Picker } from "../parts/Picker";
import { useRules } from "../parts/Rules";
import { Table } from "../parts/Table";
import { openDeal } from "../sharing";
import { useStored } from "../storage";

const DEALERS = {
  native: "This app",
  microsoft: "Microsoft",
  pysolfc: "PySolFC",
  kpat: "KPat",
  greenfelt: "Green Felt",
  solvitaire: "Solvitaire",
  shootme: "Klondike-Solver (ShootMe)",
};

const ORDERS = [
  ["rows", "Row by row, then the stock"],
  ["columns", "Column by column, then the stock"],
];

export function SolveStart({ link }: { link: Link }) {
  const { rules, button } = useRules(link);
  const [draft, setDraft] = useStored("draft/solve", {
    seed: "",
    dealer: "native",
    text: "",
    byHand: false,
  });
  const [order, setOrder] = useState("rows");
  const reading = { ...rules, "deck-order": order };
  const edit = (field: string) => (event: { currentTarget: { value: string } }) =>
    setDraft({ ...draft, [field]: event.currentTarget.value });
  const submit = (act: () => void) => (event: Event) => {
    event.preventDefault();
    act();
  };

  if (draft.byHand) {
    return (
      <ByHand rules={rules}>
        <button onClick={() => setDraft({ ...draft, byHand: false })}>Back</button>
        {button}
      </ByHand>
    );
  }
  const { seed, dealer, text } = draft;
  return (
    <div class="page">
      <header>
        <h2>Can this deal be won?</h2>
        {button}
      </header>
      <form
        class="box"
        onSubmit={submit(() => go("solve", { seed: seed.trim(), dealer, ...rules }))}
      >
        <div class="pair">
          <label>
            Deal number
            <input
              required
              inputMode="numeric"
              placeholder="42"
              value={seed}
              onInput={edit("seed")}
            />
          </label>
          <Choice
            label="Numbered by"
            value={dealer}
            values={Object.entries(DEALERS)}
            onChange={(name) => setDraft({ ...draft, dealer: name })}
          />
        </div>
        <button class="primary">Solve this number</button>
      </form>
      <form class="box" onSubmit={submit(() => openDeal("solve", reading, text))}>
        <label>
          Or paste a board, 52 cards or a saved game
          <textarea required rows={4} spellcheck={false} value={text} onInput={edit("text")} />
        </label>
        <Choice
          label="A bare list of 52 cards goes"
          value={order}
          values={ORDERS}
          onChange={setOrder}
        />
        <button class="primary">Solve this text</button>
      </form>
      <div class="pair">
        <OpenFile
          label="Open a file or screenshot"
          onOpen={(file) => openDeal("solve", reading, file)}
        />
        <button onClick={() => setDraft({ ...draft, byHand: true })}>Place cards by hand</button>
      </div>
    </div>
  );
}

const COLUMN_SIZES = [1, 2, 3, 4, 5, 6, 7];
const startOf = (size: number) => (size * (size - 1)) / 2;
const STOCK_START = startOf(8);

/** A whole deal: each column from its deepest card, and then the stock. */
function ByHand({ rules, children }: { rules: Link; children: ComponentChildren }) {
  const [cards, setCards] = useStored<string[]>("draft/deck", []);
  const deck = DECK.map((_, index) => cards[index] ?? "?");
  const piles = COLUMN_SIZES.map((size) => deck.slice(startOf(size), startOf(size + 1)));
  const columns = piles.map((pile) => ({ faceDown: pile.slice(0, -1), faceUp: pile.slice(-1) }));
  const stock = deck.slice(STOCK_START);

  const column = COLUMN_SIZES.find((size) => cards.length < startOf(size + 1));
  const isWhole = cards.length === DECK.length;
  const question = column
    ? `Column ${column}, card ${cards.length - startOf(column) + 1} of ${column}, deepest first?`
    : `Stock, card ${cards.length - STOCK_START + 1}, in the order drawn?`;

  function solve() {
    const rows = columns.map(({ faceDown, faceUp }, index) => {
      return `${index + 1}: ${index ? `(${faceDown.join(" ")}) ` : ""}${faceUp[0]}`;
    });
    openDeal("solve", rules, [`Stock: ${stock.join(" ")}`, ...rows].join("\n"));
  }

  return (
    <div class="screen by-hand">
      <Table
        scene={{ position: { columns, stock, waste: [], foundations: [] }, open: true }}
        draw={1}
        marks={`${column}`}
      />
      <div class="panel">
        <div class="words" />
        <Picker
          question={isWhole ? "All 52 cards are in." : question}
          cards={DECK}
          picked={cards}
          onChange={setCards}
        />
        <div class="tools">
          {children}
          <button onClick={() => setCards([])}>Clear</button>
          <button class="primary" disabled={!isWhole} onClick={solve}>
            Solve
          </button>
        </div>
      </div>
    </div>
  );
}
