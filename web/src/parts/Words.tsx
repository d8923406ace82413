// What the engine says. It is only ever set as text.

import { engine } from "../engine";

export type Block =
  | { text: string; tone?: string; words?: string }
  | { items: string[]; numbered: boolean }
  | { rows: string[][]; alignment: string };

/** A text with its red cards in red. */
export function Coloured({ text }: { text: string }) {
  const pieces = text.split(/((?:10|[2-9AJQK])[♥♦])/);
  return (
    <>{pieces.map((piece, index) => (index % 2 ? <span class="red">{piece}</span> : piece))}</>
  );
}

function Part({ block }: { block: Block }) {
  if ("items" in block) {
    const List = block.numbered ? "ol" : "ul";
    return (
      <List>
        {block.items.map((item) => (
          <li>
            <Coloured text={item} />
          </li>
        ))}
      </List>
    );
  }
  if ("rows" in block) {
    const hasHeadings = block.rows[0]?.[0] === "";
    const row = (cells: string[], index: number) => (
      <tr>
        {cells.map((cell, column) => {
          const Cell = hasHeadings && cell && !(index && column) ? "th" : "td";
          return <Cell class={block.alignment[column] === ">" ? "right" : ""}>{cell}</Cell>;
        })}
      </tr>
    );
    return (
      <table>
        <tbody>{block.rows.map(row)}</tbody>
      </table>
    );
  }
  return (
    <p>
      {block.words && <span class={`tone-${block.tone}`}>{block.words}</span>}
      <Coloured text={block.text} />
    </p>
  );
}

export function Words({ blocks }: { blocks: Block[] }) {
  return (
    <>
      {blocks.map((block) => (
        <Part block={block} />
      ))}
    </>
  );
}

/** While the engine loads or thinks. */
export function Waiting({ status = "Thinking." }: { status?: string }) {
  const { isReady, fault } = engine.use();
  if (fault) return null;
  return (
    <p class="waiting" role={isReady ? undefined : "status"}>
      {isReady ? status : "Loading the solver. It is downloaded only once."}
    </p>
  );
}

/** In place of a screen whose game has not come, or has been refused. */
export function NoGame(props: { error?: string | null; status?: string; wayOn: string }) {
  return (
    <div class="page">
      {props.error ? (
        <>
          <h2>This game cannot be opened</h2>
          <p role="alert">{props.error}</p>
        </>
      ) : (
        <Waiting status={props.status} />
      )}
      <a class="button" href={props.wayOn}>
        {props.error ? "Choose another" : "Cancel"}
      </a>
    </div>
  );
}
