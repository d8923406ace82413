// The saved games, and the records.

import { useEffect, useState } from "preact/hooks";
import { addressOf } from "../address";
import { useEngine } from "../engine";
import { goesOn, recordsOf, savedGames } from "../games";
import { OpenFile } from "../parts/OpenFile";
import { useRules } from "../parts/Rules";
import { type Block, Waiting, Words } from "../parts/Words";
import { importRecords, openDeal, saveFile } from "../sharing";
import { shelf } from "../shelf";

const GAMES_AT_A_TIME = 10;
const LICENCES = new URL("licences.txt", import.meta.url).href;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export function Games() {
  shelf.use();
  const games = savedGames();
  const rows = recordsOf(games);
  const [count, setCount] = useState(GAMES_AT_A_TIME);
  const { rules } = useRules();
  const { view, send } = useEngine<{ text: Block[] }>();
  useEffect(() => send("standings", { rows }), [games.filter((game) => game.ended).length]);

  return (
    <div class="page">
      <header>
        <h2>Your games</h2>
        <OpenFile label="Open a file" onOpen={(file) => openDeal("review", rules, file)} />
      </header>
      {!games.length && <p>Games that you play, or are coached through, will be here to review.</p>}
      <ul class="games">
        {games.slice(0, count).map((game) => (
          <li class="box">
            <p>
              <b>{game.title}</b>
              <span class="tone-faint">
                {game.standing} · {WHEN.format(game.when)}
              </span>
            </p>
            {goesOn(game) && (
              <a class="button" href={addressOf(game.screen, game.link)}>
                Go on
              </a>
            )}
            {game.review && (
              <a class="button primary" href={addressOf("review", game.review)}>
                Review
              </a>
            )}
          </li>
        ))}
      </ul>
      {games.length > count && <button onClick={() => setCount(count * 2)}>Earlier games</button>}
      <h2>Records</h2>
      <div class="box">
        {rows.length > 0 && (view ? <Words blocks={view.text} /> : <Waiting />)}
        {(!rows.length || view?.text.length === 0) && (
          <p>Your best scores and times will be here once you have played a game to its end.</p>
        )}
      </div>
      <div class="pair">
        <button disabled={!rows.length} onClick={() => saveFile("export_records", { rows })}>
          Export records
        </button>
        <OpenFile label="Import records" onOpen={(file) => importRecords(file, rows)} />
      </div>
      <p class="tone-faint">
        Your games never leave this device. <a href={LICENCES}>Licences</a>
      </p>
    </div>
  );
}
