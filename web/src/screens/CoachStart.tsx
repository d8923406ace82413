// Telling the coach about a new game: its seven face-up cards.

import { useEffect } from "preact/hooks";
import { go, type Link } from "../address";
import { useEngine } from "../engine";
import { OpenFile } from "../parts/OpenFile";
import { DECK, Picker } from "../parts/Picker";
import { useRules } from "../parts/Rules";
import { Table, unknown } from "../parts/Table";
import { openPicture } from "../screenshot";
import { useStored } from "../storage";
import { blankDraft, type Draft, Join } from "./Join";

const COLUMNS = [0, 1, 2, 3, 4, 5, 6];

export function CoachStart({ link }: { link: Link }) {
  const { rules, button } = useRules(link, { forCoach: true });
  const [cards, setCards] = useStored<string[]>("draft/seven", []);
  const [draft, setDraft] = useStored<Draft | false>("draft/under-way", false);
  const { send } = useEngine();
  // So that the engine has these rules' network by the time that the cards are in.
  useEffect(() => send("coach", { link: rules }), [JSON.stringify(rules)]);

  if (draft) {
    return (
      <Join rules={rules} draft={draft} setDraft={setDraft}>
        {button}
      </Join>
    );
  }

  function change(picked: string[]) {
    const isWhole = picked.length === COLUMNS.length;
    setCards(isWhole ? [] : picked);
    if (isWhole) go("coach", { ...rules, say: picked.join(" ") });
  }

  const columns = COLUMNS.map((n) => ({ faceDown: unknown(n), faceUp: [cards[n] ?? "?"] }));
  const position = { columns, stock: unknown(24), waste: [], foundations: [] };
  return (
    <div class="screen coach fitted">
      <Table scene={{ position }} draw={1} marks={`${cards.length + 1}`} />
      <div class="panel">
        <div class="words" tabIndex={0}>
          <h2>Playing somewhere else?</h2>
          <p>
            Tap in the seven face-up cards of your game, or give a screenshot. The coach shows each
            move, with its reason and your chance of winning.
          </p>
        </div>
        <Picker
          question={`Which card is face up in column ${cards.length + 1}?`}
          cards={DECK}
          picked={cards}
          onChange={change}
        />
        <div class="tools">
          {button}
          <button onClick={() => setDraft(blankDraft())}>Game under way</button>
          <OpenFile
            label="Screenshot"
            accept="image/*"
            onOpen={(file) => openPicture(file, rules)}
          />
        </div>
      </div>
    </div>
  );
}
