// What was read from a screenshot, beside the screenshot, to confirm or correct.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { go, type Link, NEW } from "../address";
import { useEngine } from "../engine";
import { cardName, DECK, Picker, twinOf } from "../parts/Picker";
import { useRules } from "../parts/Rules";
import { type Gesture, Table } from "../parts/Table";
import { Coloured } from "../parts/Words";
import {
  answersOf,
  type Draft,
  FaceDown,
  FOUNDATIONS,
  Join,
  type JoinView,
  PILES,
  positionOf,
  WASTE,
} from "./Join";

/** From klondike_solver/web/pictures.py. */
export interface Reading extends Pick<Draft, "piles" | "faceDown"> {
  doubtful: string[];
  box: [left: number, top: number, right: number, bottom: number];
}

/** A card of a pile, or the place after its last. */
interface Place {
  pile: number;
  index: number;
}

const NAMES = [..."1234567", "foundations", "waste"];
const titleOf = (pile: number) =>
  ({ [FOUNDATIONS]: "Foundations", [WASTE]: "Waste" })[pile] ?? `Column ${pile + 1}`;

interface Props {
  screen: string;
  link: Link;
  reading: Reading;
  pixels: ImageData;
}

export function PictureCheck({ screen, link, reading, pixels }: Props) {
  const { rules, button } = useRules(link, { forCoach: screen === "coach" });
  const { piles, faceDown } = reading;
  const [draft, setDraft] = useState<Draft>({ piles, faceDown, numbers: [], at: PILES });
  const [doubts, setDoubts] = useState(reading.doubtful.map((name) => NAMES.indexOf(name)));
  const [place, setPlace] = useState<Place>();
  const [numbers, setNumbers] = useState<Draft | false>(false);
  const { view, error, isBusy, send } = useEngine<JoinView>();
  useLayoutEffect(() => {
    send("join", { link: rules, answers: answersOf(draft) });
  }, [JSON.stringify(rules), draft]);

  // A picture does not show the stock's size, the pass or the score, so those are asked for.
  if (numbers && numbers.at >= PILES) {
    return (
      <Join screen={screen} rules={rules} draft={numbers} setDraft={setNumbers}>
        {button}
      </Join>
    );
  }

  const unread = draft.piles.findIndex((cards) => cards.includes("?"));
  const refusal = error ?? (view && "refused" in view && view.error);
  const objection = unread < 0 ? refusal : `${titleOf(unread)} ends in a card that needs a name.`;
  const open = (pile: number, index = draft.piles[pile].length - 1) =>
    setPlace({ pile, index: Math.max(index, 0) });

  function tap({ card }: Gesture) {
    const pile = draft.piles.findIndex((cards) => cards.includes(card!));
    if (pile >= 0) open(pile, draft.piles[pile].indexOf(card!));
  }

  function close() {
    setDoubts(doubts.filter((pile) => pile !== place?.pile));
    setPlace(undefined);
  }

  function confirm() {
    if (isBusy || !view || objection) return;
    if ("link" in view) go(screen, view.link);
    else setNumbers(draft);
  }

  const outlined = doubts
    .flatMap((pile) => draft.piles[pile])
    .map((card) => [card, "good"] as const);
  return (
    <div class={`screen picture ${place ? "correcting" : ""}`} aria-busy={isBusy}>
      <div class="compared">
        <Cropped pixels={pixels} box={reading.box} />
        <Table
          scene={{ position: positionOf(draft), outlines: Object.fromEntries(outlined) }}
          draw={3}
          marks={(place ? [place.pile] : doubts).map((pile) => NAMES[pile])}
          onGesture={tap}
        />
      </div>
      <div class="panel">
        {place ? (
          <Correction {...{ draft, setDraft, place, setPlace, close }} />
        ) : (
          <>
            <div class="words" tabIndex={0} aria-live="polite">
              {objection && <p class="error">{objection}</p>}
              <p>
                <b>{doubts.length ? "Check the piles in yellow." : "Is this your game?"}</b> Tap a
                card or a pile to correct it.
              </p>
            </div>
            <div class="tools piles" role="group" aria-label="Piles">
              {NAMES.map((name, pile) => (
                <button
                  class={doubts.includes(pile) ? "doubtful" : undefined}
                  aria-label={titleOf(pile) + (doubts.includes(pile) ? ", to check" : "")}
                  onClick={() => open(pile)}
                >
                  {pile < FOUNDATIONS ? name : titleOf(pile)}
                </button>
              ))}
            </div>
            <div class="tools">
              <button onClick={() => go(screen, NEW)}>Cancel</button>
              {button}
              <button class="primary" aria-disabled={Boolean(objection)} onClick={confirm}>
                It is right
              </button>
            </div>
          </>
        )}
      </div>
    </div>
  );
}

function Cropped({ pixels, box }: { pixels: ImageData; box: Reading["box"] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [left, top, right, bottom] = box.map(Math.round);
  useLayoutEffect(() => canvas.current!.getContext("2d")!.putImageData(pixels, -left, -top), []);
  return (
    <canvas
      ref={canvas}
      width={right - left}
      height={bottom - top}
      role="img"
      aria-label="Your screenshot"
    />
  );
}

function Correction(props: {
  draft: Draft;
  setDraft: (draft: Draft) => void;
  place: Place;
  setPlace: (place: Place) => void;
  close: () => void;
}) {
  const { draft, setDraft, place, setPlace } = props;
  const { pile, index } = place;
  const cards = draft.piles[pile];
  const chosen = cards.slice(index, index + 1);
  const twin = DECK.includes(chosen[0]) && twinOf(chosen[0]);

  /** With no card, the chosen one is taken away. After a new last card, the next can follow. */
  function put(...card: string[]) {
    const changed = [...cards.slice(0, index), ...card, ...cards.slice(index + 1)];
    setDraft({ ...draft, piles: draft.piles.with(pile, changed) });
    if (!chosen.length) setPlace({ pile, index: changed.length });
  }

  return (
    <>
      <div class="words chips" tabIndex={0} role="group" aria-label={titleOf(pile)}>
        {[...cards, "+"].map((card, each) => (
          <button
            aria-label={card === "+" ? "Add a card" : undefined}
            aria-pressed={each === index}
            onClick={() => setPlace({ pile, index: each })}
          >
            {DECK.includes(card) ? <Coloured text={cardName(card)} /> : card}
          </button>
        ))}
      </div>
      {pile < FOUNDATIONS && <FaceDown draft={draft} column={pile} most={6} setDraft={setDraft} />}
      <Picker
        question={`${titleOf(pile)}: which card ${chosen.length ? "is it really" : "comes next"}?`}
        cards={DECK}
        picked={chosen}
        onChange={(picked) => put(...picked.slice(chosen.length))}
      />
      <div class="tools">
        {twin && <button onClick={() => put(twin)}>Make it {cardName(twin)}</button>}
        <button class="primary" onClick={props.close}>
          Done
        </button>
      </div>
    </>
  );
}
