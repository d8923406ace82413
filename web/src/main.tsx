import "../../klondike_solver/page/table.css";
import "./style.css";

import { type ComponentType, render } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { addressOf, type Link, reopen, route } from "./address";
import { engine, startEngine } from "./engine";
import { NoGame } from "./parts/Words";
import { Coach } from "./screens/Coach";
import { Play } from "./screens/Play";
import { Review } from "./screens/Review";
import { Solve } from "./screens/Solve";
import { listenForPictures } from "./screenshot";
import { readShelf } from "./shelf";
import { patiently } from "./storage";
import { notice } from "./watched";

const SCREENS = new Map<string, [title: string, view: ComponentType<{ link: Link }>]>([
  ["coach", ["Coach", Coach]],
  ["solve", ["Solve", Solve]],
  ["play", ["Play", Play]],
  ["review", ["Review", Review]],
]);

function Screen({ screen, link }: { screen: string; link: Link }) {
  const [fault] = useErrorBoundary() as [unknown, unknown];
  const View = SCREENS.get(screen)?.[1];
  if (View && !fault) return <View link={link} />;
  const error = View
    ? "This screen could not be shown."
    : "The link is to a screen that the app does not have.";
  return <NoGame error={error} wayOn={addressOf("review")} />;
}

function tryAgain() {
  void startEngine();
  reopen();
}

function App() {
  const { screen, link, visit } = route.use();
  const { fault } = engine.use();
  const news = notice.use();
  const title = `${SCREENS.get(screen)?.[0] ?? "Not found"} - Klondike`;
  useEffect(() => void (document.title = title), [title]);
  const heading = useRef<HTMLHeadingElement>(null);
  // The control that had the focus has gone with its screen, so the keyboard starts from here.
  useEffect(() => {
    if (visit > 1 && document.activeElement === document.body) heading.current?.focus();
  }, [visit]);

  return (
    <>
      <nav aria-label="Screens">
        {[...SCREENS].map(([name, [label]]) => (
          <a href={addressOf(name)} aria-current={name === screen ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <main>
        <h1 ref={heading} class="unseen" tabIndex={-1}>
          {title}
        </h1>
        {fault && (
          <div class="banner" role="alert">
            <p tabIndex={0}>{fault}</p>
            <button onClick={tryAgain}>Try again</button>
          </div>
        )}
        {news && (
          <div class="banner" role="alert">
            <p tabIndex={0}>{news}</p>
            <button onClick={() => notice.set("")}>OK</button>
          </div>
        )}
        <Screen key={visit} screen={screen} link={link} />
      </main>
    </>
  );
}

listenForPictures();
void startEngine();
await patiently(readShelf());
const root = document.getElementById("app")!;
root.replaceChildren();
render(<App />, root);
