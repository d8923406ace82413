import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { addressOf, follow, go, type Link, namesADeal, NEW } from "../address";
import { useEngine } from "../engine";
import { gameToResume, useKeeper } from "../games";
import { useKeys } from "../keyboard";
import { cardName, DECK, Picker } from "../parts/Picker";
import { Moves, Sheet } from "../parts/Sheet";
import { type Gesture, type Scene, Table } from "../parts/Table";
import { type Block, Coloured, NoGame, Words } from "../parts/Words";
import { namesAPicture } from "../screenshot";
import { copyLink, saveFile } from "../sharing";
import type { Game, Saved } from "../shelf";
import { CoachStart } from "./CoachStart";
import { Picture } from "./Picture";

/** From klondike_solver/web/coaching.py. With no game, it has only `error`. */
interface View {
  error: string | null;
  draw: number;
  scenes: Scene[];
  remark: Block[];
  isAside: boolean;
  takeBack: Block[];
  advice: Block[];
  /** For each step. */
  reasons: string[];
  question: string | null;
  wanted: number;
  unseen: string[];
  legal: Record<string, string>;
  explores: boolean;
  couldExplore: boolean;
  saved?: Saved;
}

export function Coach({ link }: { link: Link }) {
  const resumed = useMemo(() => gameToResume("coach", link), []);
  if (namesAPicture(link)) return <Picture screen="coach" link={link} />;
  const hasGame = resumed || namesADeal(link) || "say" in link;
  return hasGame ? (
    <Coaching link={resumed?.link ?? link} resumed={resumed} />
  ) : (
    <CoachStart link={link} />
  );
}

function Coaching({ link, resumed }: { link: Link; resumed?: Game }) {
  const keeper = useKeeper("coach", resumed);
  const [step, setStep] = useState(0);
  const [picked, setPicked] = useState<string[]>([]);
  const [isFixing, setFixing] = useState(false);
  const { view, error, isBusy, send } = useEngine<View>(async ({ saved, error }, isOpen) => {
    await keeper.keep(saved);
    if (!isOpen()) return;
    setStep(0);
    if (saved) follow("coach", saved.link, keeper.id);
    else if (!error) go("coach", NEW);
  });
  useEffect(() => send("coach", { link }), []);
  const words = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (step) words.current?.querySelector(".current")?.scrollIntoView({ block: "nearest" });
    else words.current?.scrollTo(0, 0);
  }, [view, error, step]);
  useKeys((key) => {
    const index = { arrowleft: step - 1, arrowright: step + 1 }[key];
    if (index !== undefined && view?.scenes?.[index]) setStep(index);
    return index !== undefined;
  });

  if (!view?.saved) return <NoGame error={error ?? view?.error} wayOn={addressOf("coach", NEW)} />;
  const { saved, scenes, unseen, wanted, question } = view;

  function tell(params: { line: string } | { gesture: Gesture; step: number }) {
    if (isBusy) return;
    setPicked([]);
    setFixing(false);
    send("tell_coach", params);
  }
  const say = (line: string) => tell({ line });
  const button = (words: string, line: string) => (
    <button onClick={() => say(line)}>{words}</button>
  );

  function pick(cards: string[]) {
    if (cards.length < (isFixing ? 2 : wanted)) setPicked(cards);
    else say(`${isFixing ? "fix " : ""}${cards.join(" ")}`);
  }

  function toggleFixing() {
    setPicked([]);
    setFixing(!isFixing);
  }

  const list = view.advice.find((block) => "items" in block && block.numbered);
  const advice = view.advice.map((block) =>
    block === list && "items" in block ? (
      <ol class="steps">
        {block.items.map((words, index) => (
          <li class={index === step ? "current" : undefined}>
            <button aria-current={index === step} onClick={() => setStep(index)}>
              <Coloured text={words} />
              {index === step && <small>{view.reasons[index]}</small>}
            </button>
          </li>
        ))}
      </ol>
    ) : (
      <Words blocks={[block]} />
    ),
  );
  const fixing = picked.length
    ? { question: `Which card is ${cardName(picked[0])} really?`, cards: DECK }
    : { question: "Which card is wrong?", cards: DECK.filter((card) => !unseen.includes(card)) };
  // On a small screen the last steps may be out of sight, so the question counts them.
  const after = scenes.length > 2 ? `After step ${scenes.length - 1}: ` : "";
  const asking = isFixing ? fixing : question && { question: after + question, cards: unseen };
  const objection = error ?? view.error;

  return (
    <div class="screen coach fitted" aria-busy={isBusy}>
      <Table
        scene={scenes[step] ?? scenes[0]}
        scenes={scenes}
        draw={view.draw}
        onGesture={(gesture) => tell({ gesture, step })}
      />
      <div class="panel">
        <div ref={words} class="words" tabIndex={0} aria-live="polite">
          {objection && <p class="error">{objection}</p>}
          {view.isAside && <Words blocks={view.remark} />}
          {view.takeBack.length > 0 && (
            <div class="callout">
              <Words blocks={view.takeBack} />
            </div>
          )}
          {advice}
          {!view.isAside && (
            <div class="tone-faint">
              <Words blocks={view.remark} />
            </div>
          )}
        </div>
        {asking ? (
          <Picker {...asking} picked={picked} showsPicked isBusy={isBusy} onChange={pick} />
        ) : (
          <div class="tools">
            {scenes.length > 1 && (
              <button class="primary" onClick={() => setStep((step + 1) % scenes.length)}>
                Next step
              </button>
            )}
            {view.couldExplore && button("Explore", "explore")}
            {saved.review && <button onClick={() => go("review", saved.review!)}>Review</button>}
            <button onClick={() => go("coach", NEW)}>New game</button>
          </div>
        )}
        <div class="tools">
          {button("Undo", "undo")}
          <Moves label="My move" legal={view.legal} play={(move) => say(`play ${move}`)} />
          <button aria-pressed={isFixing} onClick={toggleFixing}>
            Fix a card
          </button>
          <Sheet label="More">
            <button onClick={() => go("coach", NEW)}>New game</button>
            {button("Redo", "redo")}
            {button("Why this move?", "why")}
            {button("The chance after each move", "odds")}
            {step > 0 && button(`I played only the steps before step ${step + 1}`, `did ${step}`)}
            {button("My stock has run out", `empty ${picked.join(" ")}`)}
            {!view.explores && button("Explore: my game has undo", "explore")}
            {view.explores && button("I took a move back in my game", "back 1")}
            {view.explores && button("I restarted my game", "restart")}
            {saved.review && (
              <button onClick={() => go("review", saved.review!)}>Review this game</button>
            )}
            <button onClick={() => void copyLink("coach", saved.link)}>Copy a link</button>
            <button onClick={() => saveFile("export_game", { link: saved.review ?? saved.link })}>
              Export the game
            </button>
          </Sheet>
        </div>
      </div>
    </div>
  );
}
