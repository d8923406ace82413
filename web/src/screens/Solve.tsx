import { useEffect, useMemo, useState } from "preact/hooks";
import { addressOf, go, type Link, namesADeal } from "../address";
import { stopThinking, useEngine } from "../engine";
import { type Frame, Replay } from "../parts/Replay";
import { Sheet } from "../parts/Sheet";
import { Table } from "../parts/Table";
import { type Block, NoGame, Waiting, Words } from "../parts/Words";
import { namesAPicture } from "../screenshot";
import { copyLink, saveFile } from "../sharing";
import { Picture } from "./Picture";
import { SolveStart } from "./SolveStart";

/** From klondike_solver/web/solving.py. */
interface View {
  title: string;
  draw: number;
  game: Link;
  isKnown: boolean;
  frames: Frame[];
  text: Block[];
  /** Until the search has ended. */
  status?: string;
}

export function Solve({ link }: { link: Link }) {
  if (namesAPicture(link)) return <Picture screen="solve" link={link} />;
  return namesADeal(link) ? <Solving link={link} /> : <SolveStart link={link} />;
}

function Solving({ link }: { link: Link }) {
  const { view, error, send } = useEngine<View>();
  const [at, setAt] = useState(0);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => send("solve", { link }), []);
  const scenes = useMemo(
    () => view?.frames.map((frame) => (isOpen ? { ...frame, open: true } : frame)) ?? [],
    [view, isOpen],
  );
  if (!view || error) return <NoGame error={error} wayOn={addressOf("solve")} />;

  const { frames, game, status } = view;
  const goal = (optimize: string, words: string) => (
    <button
      aria-pressed={(link.optimize ?? "score") === optimize}
      onClick={() => go("solve", { ...link, optimize })}
    >
      {words}
    </button>
  );
  return (
    <div class="screen solve fitted">
      <Table scene={scenes[at]} scenes={scenes} draw={view.draw} />
      <div class="panel">
        <div class="words" tabIndex={0}>
          <h2>{view.title}</h2>
          <div aria-live="polite">
            <Words blocks={view.text} />
          </div>
          {status && <Waiting status={status} />}
        </div>
        {status && (
          <div class="tools">
            <button onClick={stopThinking}>Stop</button>
          </div>
        )}
        <Replay frames={frames} at={at} goTo={setAt} />
        <div class="tools">
          {goal("score", "Best score")}
          {goal("moves", "Fewest moves")}
          <Sheet label="More">
            <button onClick={() => go("solve")}>Solve another deal</button>
            <button onClick={() => setOpen(!isOpen)}>
              {isOpen ? "Hide" : "Show"} the face-down cards
            </button>
            {view.isKnown && <button onClick={() => go("play", game)}>Play this deal</button>}
            <button onClick={() => go("coach", game)}>Coach me from here</button>
            <button onClick={() => void copyLink("solve", link)}>Copy a link</button>
            <button onClick={() => saveFile("export_game", { link: game })}>Export the deal</button>
          </Sheet>
        </div>
      </div>
    </div>
  );
}
