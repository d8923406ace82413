// The table of the --html page, with taps, drags and keys. What they mean is for the engine to say.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardTable, type Scene } from "../../../klondike_solver/page/table.js";
import { useKeys } from "../keyboard";

export type { Scene };

export const unknown = (count: number) => new Array<string>(count).fill("?");

export interface Gesture {
  pile: string;
  card?: string;
  to?: string;
}

interface Props {
  scene: Scene;
  draw: number;
  /** Others that will be shown, so that the cards keep one size. */
  scenes?: Scene[];
  /** The column, or columns, being asked about. */
  marks?: string | string[];
  onGesture?: (gesture: Gesture) => void;
}

interface Hold extends Gesture {
  x: number;
  y: number;
  cards: HTMLElement[];
  isDragged?: boolean;
}

const LEAST_DRAG_PIXELS = 8;

export function Table({ scene, draw, scenes, marks, onGesture }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const table = useRef<CardTable | null>(null);
  const hold = useRef<Hold | null>(null);

  useLayoutEffect(() => {
    table.current ??= new CardTable(host.current!, { draw });
    table.current.makeRoomFor(scenes ?? []);
    table.current.show(scene);
  }, [JSON.stringify(scene), scenes]);

  useLayoutEffect(() => {
    for (const label of host.current!.querySelectorAll(".number")) {
      label.classList.toggle("marked", [marks].flat().includes(label.textContent));
    }
  }, [marks]);

  function pickUp(event: PointerEvent) {
    if (!onGesture || !event.isPrimary || event.button) return;
    const element = (event.target as Element).closest<HTMLElement>(".card:not(.back)");
    const pile = element?.dataset.pile ?? table.current!.pileAt(event.clientX, event.clientY);
    if (!element && pile !== "stock") return;
    const card = element?.dataset.card;
    const cards = card ? table.current!.liftedWith(card) : [];
    hold.current = { pile: pile!, card, cards, x: event.clientX, y: event.clientY };
    host.current!.setPointerCapture(event.pointerId);
  }

  function drag(event: PointerEvent) {
    const held = hold.current;
    if (!held || !event.isPrimary) return;
    const [x, y] = [event.clientX - held.x, event.clientY - held.y];
    held.isDragged ||= held.cards.length > 0 && Math.hypot(x, y) > LEAST_DRAG_PIXELS;
    if (!held.isDragged) return;
    for (const [level, card] of held.cards.entries()) {
      card.dataset.held = "";
      card.style.setProperty("--level", `${level}`);
      card.style.transform = `translate(${x}px, ${y}px)`;
    }
  }

  function putDown(event: PointerEvent) {
    if (!hold.current || !event.isPrimary) return;
    const { pile, card, cards, isDragged } = hold.current;
    hold.current = null;
    const box = cards.at(0)?.getBoundingClientRect();
    const to = box && table.current!.pileAt(box.x + box.width / 2, box.y + box.height / 2);
    for (const each of cards) {
      delete each.dataset.held;
      each.style.transform = "";
    }
    if (event.type === "pointercancel") return;
    if (!isDragged) onGesture?.({ pile, card });
    else if (to && ![pile, "stock", "W"].includes(to)) onGesture?.({ pile, card, to });
  }

  return (
    <div
      ref={host}
      data-takes-moves={onGesture && ""}
      onPointerDown={pickUp}
      onPointerMove={drag}
      onPointerUp={putDown}
      onPointerCancel={putDown}
    />
  );
}

/** A pile's key and then another's moves between them. The same one twice is a tap. */
export function usePileKeys(onGesture: (gesture: Gesture) => void): string | undefined {
  const [held, setHeld] = useState<string>();
  useKeys((key) => {
    const pile = key.toUpperCase();
    const isPile = /^[1-7WF]$/.test(pile);
    setHeld(isPile && !held ? pile : undefined);
    if (key === "d") onGesture({ pile: "stock" });
    else if (isPile && held) onGesture(pile === held ? { pile } : { pile: held, to: pile });
    return isPile || key === "d";
  });
  return held;
}
