// Choosing a deal to play.

import { go, type Link } from "../address";
import { useRules } from "../parts/Rules";
import { Table, unknown } from "../parts/Table";
import { useStored } from "../storage";

const GRADES = ["Easy", "Medium", "Hard", "Expert", "Master", "Grandmaster"];

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function Deals({ onDeal }: { onDeal?: () => void }) {
  const { rules, fields, label } = useRules();
  const [grade, setGrade] = useStored("grade", "");
  const deal = (link: Link) => () => {
    onDeal?.();
    go("play", { ...link, ...rules });
  };
  return (
    <>
      <div class="chips" role="radiogroup" aria-label="Grade">
        {[["", "Any grade"], ...GRADES.map((name) => [name.toLowerCase(), name])].map(
          ([name, words]) => (
            <label class="button">
              <input
                class="unseen"
                type="radio"
                name="grade"
                checked={name === grade}
                onChange={() => setGrade(name)}
              />
              {words}
            </label>
          ),
        )}
      </div>
      <button class="primary" onClick={deal(grade ? { difficulty: grade } : { winnable: "yes" })}>
        Winnable deal
      </button>
      <div class="pair">
        <button onClick={deal({ day: today() })}>Today's deal</button>
        <button onClick={deal({})}>Any deal</button>
      </div>
      <details>
        <summary>{label}</summary>
        <div class="stack">{fields}</div>
      </details>
    </>
  );
}

export function PlayStart() {
  const columns = [1, 2, 3, 4, 5, 6, 7].map((size) => ({ faceDown: unknown(size), faceUp: [] }));
  const position = { columns, stock: unknown(24), waste: [], foundations: [] };
  return (
    <div class="screen fitted">
      <Table scene={{ position }} draw={1} />
      <div class="panel">
        <div class="words stack">
          <h2>Play a game</h2>
          <Deals />
        </div>
      </div>
    </div>
  );
}
