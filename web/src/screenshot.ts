// A screenshot on its way in: chosen, pasted or dropped. It is kept only in this tab's memory.

import { go, type Link, route } from "./address";
import { Watched } from "./watched";

export const screenshot = new Watched<File | undefined>(undefined);

export const isPicture = (file: { type: string }) => file.type.startsWith("image/");
export const namesAPicture = (link: Link) => "picture" in link;

/** The solver takes one that comes while it is open, and the coach any other. */
export function openPicture(file: File, rules: Link = {}) {
  screenshot.set(file);
  go(route.value.screen === "solve" ? "solve" : "coach", { ...rules, picture: "yes" });
}

function take(event: Event, data: DataTransfer | null) {
  const file = [...(data?.files ?? [])].find(isPicture);
  // A spreadsheet's cells are copied as a picture too, but a field wants their text.
  const isTyping = (event.target as Element).closest?.("input:not([type=file]), textarea");
  if (!file || (isTyping && data?.getData("text"))) return;
  event.preventDefault();
  const { link } = route.value;
  openPicture(file, namesAPicture(link) ? link : {});
}

export function listenForPictures() {
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => {
    const isWanted = [...(event.dataTransfer?.items ?? [])].some(isPicture);
    if (isWanted) event.preventDefault();
  });
}

/** From the file's header, so that a huge picture can be refused before it is decoded. */
export function sizeOf(file: File) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  return new Promise<{ width: number; height: number }>((resolve, reject) => {
    image.onload = () => resolve({ width: image.naturalWidth, height: image.naturalHeight });
    image.onerror = reject;
  }).finally(() => URL.revokeObjectURL(image.src));
}

/** On white, where it is transparent. */
export async function decoded(file: File, width: number, height: number) {
  const bitmap = await createImageBitmap(file);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}
