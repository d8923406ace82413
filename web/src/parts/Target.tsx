// What a game is played for, as a daily challenge sets it. The value is that of --target.

import { Choice } from "./Choice";
import { cardName, DECK, RANKS, rankName } from "./Picker";

/** Each kind's words, and the target that it begins as. */
const KINDS = [
  ["Win the game", ""],
  ["Send certain cards home", "cards:KS"],
  ["Send cards of one rank home", "rank:7x2"],
  ["Send a number of cards home", "home:30"],
  ["Reach a score", "score:400"],
];

const kindOf = (target: string) => target.split(":")[0];

export function Target({ target, onChange }: { target: string; onChange: (to: string) => void }) {
  const [kind, value = ""] = target.split(":");
  const set = (changed: string) => onChange(`${kind}:${changed}`);
  const [rank, count] = value.split("x");
  const cards = value.split(",").filter((card) => DECK.includes(card));
  const usual = KINDS.find(([, example]) => kindOf(example) === kind)?.[1] ?? "";

  return (
    <>
      <Choice
        label="The goal"
        value={usual}
        values={KINDS.map(([words, example]) => [example, words])}
        onChange={onChange}
      />
      {kind === "rank" && (
        <div class="pair">
          <Choice
            label="Rank"
            value={rank}
            values={RANKS.map((each) => [each, rankName(each)])}
            onChange={(changed) => set(`${changed}x${count}`)}
          />
          <Choice
            label="How many"
            value={count}
            values={[..."1234"].map((each) => [each, each])}
            onChange={(changed) => set(`${rank}x${changed}`)}
          />
        </div>
      )}
      {kind === "cards" && (
        <div class="pair">
          {[...cards, ""].map((card, place) => (
            <Choice
              label={`Card ${place + 1}`}
              value={card}
              values={[["", "None"], ...DECK.map((each) => [each, cardName(each)])]}
              onChange={(changed) => {
                const wanted = new Set([...cards, ""].with(place, changed).filter(Boolean));
                onChange(wanted.size ? `cards:${[...wanted].join()}` : "");
              }}
            />
          ))}
        </div>
      )}
      {kind === "home" && (
        <Choice
          label="How many"
          value={value}
          values={DECK.map((_, index) => [`${index + 1}`, `${index + 1}`])}
          onChange={set}
        />
      )}
      {kind === "score" && (
        <label>
          The score
          <input
            type="number"
            value={value}
            onChange={(event) => set(`${Math.trunc(event.currentTarget.valueAsNumber) || 0}`)}
          />
        </label>
      )}
    </>
  );
}
