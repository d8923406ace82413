// Games on their way out of the app, and into it.

import { addressOf, go, type Link } from "./address";
import { engine, errand } from "./engine";
import { newId } from "./games";
import { isPicture, openPicture } from "./screenshot";
import { add, type Saved } from "./shelf";
import { notice } from "./watched";

// Past the engine's limit, so that it refuses a larger file without the whole being read.
const MOST_BYTES_SENT = 8 * 2 ** 20 + 1;
const NOT_STORED = "They could not be saved, and will last only until this tab closes.";
const NOT_YET = "That will be read as soon as the solver has loaded.";
const COPIED = "The link is copied.";

export async function copyLink(screen: string, link: Link) {
  const { href } = new URL(addressOf(screen, link), location.href);
  try {
    await navigator.clipboard.writeText(href);
    notice.set(COPIED);
    setTimeout(() => notice.value === COPIED && notice.set(""), 3000);
  } catch {
    notice.set(`Copy this link: ${href}`);
  }
}

export function saveFile(method: "export_game" | "export_records", params: object) {
  errand(method, params, ({ name, contents }: { name: string; contents: string }) => {
    const bytes = Uint8Array.from(atob(contents), (character) => character.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** Open a deal in any format on a screen. `rules` hold unless it states its own. */
export function openDeal(screen: string, rules: Link, source: string | File) {
  if (typeof source !== "string" && isPicture(source)) return openPicture(source, rules);
  if (!engine.value.isReady) notice.set(NOT_YET);
  const read = (params: object) =>
    errand("read", { link: rules, ...params }, (view: { link: Link; notes: string[] }) => {
      go(screen, view.link);
      notice.set(view.notes.join(" "));
    });
  if (typeof source === "string") read({ text: source });
  else inBase64(source, (file) => read({ file }));
}

/** Add the games of a records file to the saved ones, whose records are `rows`. */
export function importRecords(source: File, rows: object[]) {
  notice.set(engine.value.isReady ? "Importing." : NOT_YET);
  const shelve = ({ games, words }: { games: (Saved & { when: number })[]; words: string }) => {
    const shelved = games.map((game) => ({ ...game, id: newId(), screen: "play", revision: 1 }));
    // Whoever reads that it is done may close the tab, which would undo a write still under way.
    void add(shelved).then((isStored) => notice.set(isStored ? words : `${words} ${NOT_STORED}`));
  };
  inBase64(source, (file) => errand("import_records", { file, rows }, shelve));
}

function inBase64(source: File, use: (contents: string) => void) {
  const reader = new FileReader();
  reader.onload = () => use((reader.result as string).split(",")[1] ?? "");
  reader.onerror = () => notice.set(`${source.name} could not be read.`);
  reader.readAsDataURL(source.slice(0, MOST_BYTES_SENT));
}
