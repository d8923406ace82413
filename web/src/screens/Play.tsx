import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { addressOf, follow, go, type Link, NEW } from "../address";
import { useEngine } from "../engine";
import { gameToResume, recordsOf, savedGames, useKeeper } from "../games";
import { useKeys } from "../keyboard";
import { Moves, Sheet } from "../parts/Sheet";
import { type Gesture, type Scene, Table, usePileKeys } from "../parts/Table";
import { type Block, NoGame, Words } from "../parts/Words";
import { copyLink, saveFile } from "../sharing";
import type { Game, Saved } from "../shelf";
import { Deals, PlayStart } from "./PlayStart";

/** From klondike_solver/web/playing.py. */
interface View {
  title: string;
  link: Link;
  draw: number;
  scene: Scene;
  passing?: Scene[];
  legal: Record<string, string>;
  message: string;
  lastMove: string;
  suggests: string | null;
  figures: Record<string, string>;
  showsChance: boolean;
  isRunning: boolean;
  isUnderWay: boolean;
  won: boolean | null;
  summary: Block[] | null;
  canRetry: boolean;
  saved: Saved | null;
  left?: { saved: Saved | null };
}

type Act = (params: { action: string } | { gesture: Gesture } | { move: string }) => void;

const MILLISECONDS_PER_PASSING_MOVE = 90;
const SUGGESTIONS: Record<string, string> = {
  hint: "Play it",
  fair_hint: "Play it",
  all_home: "Finish",
  step_back: "Step back",
  give_up: "End the game",
};
const KEYS: Record<string, string> = {
  u: "undo",
  y: "redo",
  a: "all_home",
  h: "hint",
  t: "fair_hint",
  o: "chance",
  c: "can_win",
};

export function Play({ link }: { link: Link }) {
  const resumed = useMemo(() => gameToResume("play", link), []);
  const hasGame = resumed || (Object.keys(link).length > 0 && !("new" in link));
  return hasGame ? <Playing link={link} resumed={resumed} /> : <PlayStart />;
}

function Playing({ link, resumed }: { link: Link; resumed?: Game }) {
  const keeper = useKeeper("play", resumed);
  const [passing, setPassing] = useState<Scene[]>([]);
  const { view, error, send } = useEngine<View | { dealing: string }>(async (shown, isOpen) => {
    if ("dealing" in shown) return;
    await keeper.keep(shown.saved, shown.left);
    if (!isOpen()) return;
    follow("play", shown.link, keeper.id);
    if (shown.passing && !matchMedia("(prefers-reduced-motion)").matches) setPassing(shown.passing);
  });

  useEffect(() => {
    const others = recordsOf(savedGames().filter((game) => game.id !== resumed?.id));
    send("play", { link, record: resumed?.record ?? null, others });
  }, []);

  useEffect(() => {
    if (!passing.length) return;
    const timer = setTimeout(() => setPassing(passing.slice(1)), MILLISECONDS_PER_PASSING_MOVE);
    return () => clearTimeout(timer);
  }, [passing]);

  if (!view || "dealing" in view) {
    return <NoGame error={error} status={view?.dealing} wayOn={addressOf("play", NEW)} />;
  }
  return <Seat view={view} passing={passing.at(0)} act={(params) => send("act", params)} />;
}

/** The clock runs only while the game is on the screen. */
function useClock(isRunning: boolean, act: Act) {
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => act({ action: "save_clock" }), 1000);
    return () => clearInterval(timer);
  }, [isRunning]);
  useLayoutEffect(() => {
    const pauseOrResume = () => act({ action: document.hidden ? "pause" : "resume" });
    document.addEventListener("visibilitychange", pauseOrResume);
    return () => {
      document.removeEventListener("visibilitychange", pauseOrResume);
      act({ action: "pause" });
    };
  }, []);
}

function Seat({ view, passing, act }: { view: View; passing?: Scene; act: Act }) {
  const { link, suggests } = view;
  const summary = passing ? null : view.summary;
  const onGesture = (gesture: Gesture) => passing ?? act({ gesture });
  const ending = view.won ? "You won!" : "Game over";
  const held = usePileKeys(onGesture);
  useClock(view.isRunning, act);
  useKeys((key) => {
    if (Object.hasOwn(KEYS, key)) act({ action: KEYS[key] });
    return Object.hasOwn(KEYS, key);
  });

  const button = (words: string, action: string, style?: string) => (
    <button class={style} onClick={() => act({ action })}>
      {words}
    </button>
  );
  const review = link.after && <button onClick={() => go("review", link)}>Review</button>;
  const newGame = (
    <Sheet label="New" title="New game">
      {view.isUnderWay && <p class="tone-faint">The game on the table will count as lost.</p>}
      <Deals onDeal={() => view.isUnderWay && act({ action: "give_up" })} />
    </Sheet>
  );
  const more = (
    <Sheet label="More" title={view.title}>
      {!summary && button("Redo", "redo")}
      {!summary && button("Send every card home that can go", "all_home")}
      {button("Start this deal again", "restart")}
      {view.canRetry && button("Try again from the last winnable position", "retry_from_winnable")}
      {!summary && button("Give up", "give_up")}
      <button onClick={() => void copyLink("play", link)}>Copy a link</button>
      <button onClick={() => saveFile("export_game", { link })}>Export the game</button>
      <p class="tone-faint">
        Keys: 1 to 7, W or F for a pile, and then another. D draws, U undoes, Y redoes, H and T give
        hints, O shows the chance, C asks if you can win, and A sends cards home.
      </p>
    </Sheet>
  );

  return (
    <div
      class={`screen play ${summary ? "ended fitted" : ""}`}
      data-won={summary && view.won ? "" : undefined}
      data-recycles={"recycle" in view.legal ? "" : undefined}
    >
      <p class="unseen" aria-live="polite">
        {view.lastMove} {summary && ending}
      </p>
      <Table
        scene={passing ?? view.scene}
        draw={view.draw}
        marks={held}
        onGesture={summary ? undefined : onGesture}
      />
      {summary ? (
        <div class="panel">
          <div class="words" tabIndex={0} aria-live="polite">
            <h2>{ending}</h2>
            <Words blocks={summary} />
          </div>
          <div class="tools">
            {review}
            {newGame}
            {more}
          </div>
        </div>
      ) : (
        <div class="panel">
          <dl class="figures">
            {Object.entries(view.figures).map(([name, figure]) => (
              <div>
                <dt>{name}</dt>
                <dd>{figure}</dd>
              </div>
            ))}
          </dl>
          <div class="words message" tabIndex={0}>
            <p aria-live="polite">
              {held ? `From pile ${held} to which?` : view.message}
              {!held && !view.message && !view.saved && `${view.title}. Tap a card, or drag it.`}
            </p>
            {suggests &&
              suggests in SUGGESTIONS &&
              button(SUGGESTIONS[suggests], suggests, "primary")}
          </div>
          <div class="tools">
            {button("Undo", "undo")}
            <Sheet label="Help">
              {button("Fair hint, from what you can see", "fair_hint")}
              {button("Hint from the solver, which sees every card", "hint")}
              {button("Can I still win?", "can_win")}
              {button(view.showsChance ? "Hide the chance" : "Show the chance as I play", "chance")}
              <p class="tone-faint">Games with help have records of their own.</p>
            </Sheet>
            <Moves label="Moves" legal={view.legal} play={(move) => act({ move })} />
            {newGame}
            {more}
          </div>
        </div>
      )}
    </div>
  );
}
