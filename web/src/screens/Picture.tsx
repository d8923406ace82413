// Reading a screenshot, for the coach or the solver.

import { useEffect, useState } from "preact/hooks";
import { addressOf, type Link, NEW } from "../address";
import { useEngine } from "../engine";
import { OpenFile } from "../parts/OpenFile";
import { Waiting } from "../parts/Words";
import { decoded, openPicture, screenshot, sizeOf } from "../screenshot";
import { PictureCheck, type Reading } from "./PictureCheck";

/** From klondike_solver/web/pictures.py. */
type View = { size: [width: number, height: number] } | Reading;

const UNDECODED = "This picture cannot be read: the file is damaged, or is not PNG, JPEG or WebP.";

export function Picture({ screen, link }: { screen: string; link: Link }) {
  const file = screenshot.value;
  const [pixels, setPixels] = useState<ImageData>();
  const [isDamaged, setDamaged] = useState(false);
  const { view, error, send } = useEngine<View>();

  async function advance(file: File) {
    if (!view) return send("size_picture", await sizeOf(file));
    if (!("size" in view)) return;
    const image = await decoded(file, ...view.size);
    setPixels(image);
    send("read_picture", { width: image.width }, image.data.buffer);
  }
  useEffect(() => void (file && advance(file).catch(() => setDamaged(true))), [view]);

  if (view && "piles" in view && pixels) {
    return <PictureCheck screen={screen} link={link} reading={view} pixels={pixels} />;
  }
  const refusal = isDamaged ? UNDECODED : error;
  return (
    <div class="page">
      <h2>Start from a screenshot</h2>
      {refusal && (
        <p class="error" role="alert">
          {refusal}
        </p>
      )}
      {file && !refusal && <Waiting status="Reading the picture." />}
      <p>Choose, paste or drop one that shows the whole table. It never leaves this device.</p>
      <div class="pair">
        <a class="button" href={addressOf(screen, NEW)}>
          Cancel
        </a>
        <OpenFile
          label="Choose a picture"
          accept="image/*"
          onOpen={(it) => openPicture(it, link)}
        />
      </div>
    </div>
  );
}
