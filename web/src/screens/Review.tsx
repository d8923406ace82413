import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf, go, type Link, namesADeal } from "../address";
import { stopThinking, useEngine } from "../engine";
import { type Frame, Replay } from "../parts/Replay";
import { type Scene, Table } from "../parts/Table";
import { type Block, NoGame, Waiting, Words } from "../parts/Words";
import { copyLink, saveFile } from "../sharing";
import { Games } from "./Games";

interface Mistake {
  number: number;
  words: string;
  better: string;
  arrows: Scene["arrows"];
  again: { screen: string; link: Link };
}

/** From klondike_solver/web/reviewing.py. */
interface View {
  title: string;
  game: Link;
  draw: number;
  frames: Frame[];
  text: Block[];
  status?: string;
  chart?: { high: string; low: string; curve: string };
  mistakes?: Mistake[];
}

export function Review({ link }: { link: Link }) {
  return namesADeal(link) ? <Reviewing link={link} /> : <Games />;
}

function Reviewing({ link }: { link: Link }) {
  const { view, error, send } = useEngine<View>();
  const [at, setAt] = useState(0);
  useEffect(() => send("review", { link }), []);
  const chosen = useRef<HTMLLIElement>(null);
  useEffect(() => void chosen.current?.scrollIntoView({ block: "nearest" }), [at]);
  if (!view || error) return <NoGame error={error} wayOn={addressOf("review")} />;

  const { frames, chart, status, mistakes = [] } = view;
  const frame = frames[at];
  const next = mistakes.find(({ number }) => number === at + 1);
  return (
    <div class="screen review fitted">
      <Table
        scene={next ? { ...frame, outlines: {}, arrows: next.arrows } : frame}
        scenes={frames}
        draw={view.draw}
      />
      <div class="panel">
        {chart && <Chart {...chart} frames={frames} at={at} goTo={setAt} />}
        <div class="words" tabIndex={0}>
          <h2 class="unseen">{view.title}</h2>
          <div aria-live="polite">
            {frame.note && <p>{frame.note}</p>}
            <Words blocks={view.text} />
          </div>
          {status && <Waiting status={status} />}
          {status && <button onClick={stopThinking}>Stop</button>}
          <ul class="steps mistakes" aria-label="Mistakes">
            {mistakes.map((mistake) => (
              <li ref={mistake === next ? chosen : undefined}>
                <button aria-current={mistake === next} onClick={() => setAt(mistake.number - 1)}>
                  {mistake.words}
                </button>
                {mistake === next && (
                  <div class="message">
                    <p>{mistake.better}</p>
                    <button
                      class="primary"
                      onClick={() => go(mistake.again.screen, mistake.again.link)}
                    >
                      Try again
                    </button>
                  </div>
                )}
              </li>
            ))}
          </ul>
          <div class="pair">
            <button onClick={() => void copyLink("review", link)}>Copy a link</button>
            <button onClick={() => saveFile("export_game", { link: view.game })}>
              Export the game
            </button>
          </div>
        </div>
        <Replay frames={frames} at={at} goTo={setAt} />
      </div>
    </div>
  );
}

type ChartProps = NonNullable<View["chart"]> & {
  frames: Frame[];
  at: number;
  goTo: (at: number) => void;
};

function Chart({ high, low, curve, frames, at, goTo }: ChartProps) {
  const shapes = useRef<SVGGElement>(null);
  // The curve is the --html page's, and holds nothing but shapes and numbers.
  useLayoutEffect(() => {
    const source = `<g xmlns="http://www.w3.org/2000/svg">${curve}</g>`;
    shapes.current!.replaceChildren(
      new DOMParser().parseFromString(source, "image/svg+xml").documentElement,
    );
  }, [curve]);

  function point(event: PointerEvent) {
    if (!event.buttons) return;
    const { x, width } = (event.currentTarget as Element).getBoundingClientRect();
    const judged = frames.findLastIndex((frame) => frame.across !== undefined);
    goTo(Math.max(0, Math.min(judged, Math.round(((event.clientX - x) / width) * judged))));
  }

  const { across = 1, figure } = frames[at];
  return (
    <figure class="chart">
      <figcaption>
        <b>{figure}</b> <span class="mistake">Mistake</span> <span class="luck">Luck</span>
      </figcaption>
      <p class="scale" aria-hidden="true">
        <span>{high}</span>
        <span>{low}</span>
      </p>
      <svg
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        aria-hidden="true"
        onPointerDown={point}
        onPointerMove={point}
      >
        <g ref={shapes} />
        <line class="cursor" x1={across} x2={across} y1={0} y2={1} />
      </svg>
    </figure>
  );
}
