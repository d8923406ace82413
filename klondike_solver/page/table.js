// A table of cards. It draws the position that it is given, and knows no rule of the game.
// It needs table.css, and fills an element whose size does not depend on its contents.

/**
 * Cards and moves are spelled as in `--json`: `TD`, or `?` if unknown; `7H:3-5`, `draw`, `recycle`.
 *
 * @typedef {object} Position
 * @property {{faceDown: string[], faceUp: string[]}[]} columns Deepest card first.
 * @property {string[]} stock Next card first.
 * @property {string[]} waste Top card last.
 * @property {string[]} foundations The top card of each that has one.
 *
 * @typedef {"plain" | "good" | "bad"} Tone
 *
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Record<string, Tone>} [outlines] By card.
 * @property {Record<string, Tone>} [arrows] By move, which must be legal in the position.
 * @property {boolean} [open] Name the face-down cards, and spread out the stock and the waste.
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {card: string, look: string}} Place `look` holds classes of table.css.
 * @typedef {Map<string, Place[]>} Layout Each pile, from the table upwards.
 */

// Every distance is in card widths.
const CARD_HEIGHT = 1.4;
const PITCH = 1.11;
const WIDTH = 6 * PITCH + 1;
const MARGIN = 0.13;
const SLACK = 0.7;
const COLUMNS_TOP = 1.78;
const LABEL_HEIGHT = 0.38;
const LOOSE = { named: 0.42, hidden: 0.13 };
const TIGHT = { named: 0.32, hidden: 0.06 };
const FAN = { step: 0.42, width: 1.1 };
const SPREAD = { perRow: 12, pitch: 0.645, rowHeight: 0.84 };

const UNKNOWN = "?";
const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const FIRST_FOUNDATION = 3;
const IN_FLIGHT = 100;

/** @type {Record<string, {name: string, path: string}>} */
const SUIT_ART = {
  C: {
    name: "clubs",
    path:
      "M50 4a22 22 0 0 1 18 34A22 22 0 1 1 55 68q1 18 12 29H33q11-11 12-29" +
      "A22 22 0 1 1 32 38 22 22 0 0 1 50 4z",
  },
  D: { name: "diamonds", path: "M50 1q17 27 40 49Q67 72 50 99 33 72 10 50 33 28 50 1z" },
  H: {
    name: "hearts",
    path: "M50 97C36 73 4 57 4 31 4 3 42-4 50 26 58-4 96 3 96 31 96 57 64 73 50 97z",
  },
  S: {
    name: "spades",
    path:
      "M50 1C62 24 94 38 94 60 94 83 63 88 54 69q1 19 13 29H33q12-10 13-29" +
      "C37 88 6 83 6 60 6 38 38 24 50 1z",
  },
};

export class CardTable {
  #host;
  #draw;
  #cloth = box("cloth");
  #stock = box("slot");
  #count = document.createElement("span");
  #labels = box("labels");
  #arrows = shape("svg", { class: "arrows", viewBox: "0 0 1 1" });
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Scene | undefined} */
  #scene;
  #leastDepth = 0;
  #size = "";

  /**
   * @param {HTMLElement} host
   * @param {{draw: number}} options So many cards of the waste are fanned.
   */
  constructor(host, { draw }) {
    this.#host = host;
    this.#draw = draw;
    this.#cloth.append(this.#stock, put(box("slot"), { x: PITCH, y: 0 }));
    for (const suit of SUITS) {
      this.#cloth.append(put(box("slot", suitShape(suit)), foundationOf(suit)));
    }
    for (let index = 0; index < 7; index++) {
      const x = index * PITCH;
      const number = put(box("label number", `${index + 1}`), { x, y: COLUMNS_TOP - LABEL_HEIGHT });
      this.#cloth.append(number, put(box("slot"), { x, y: COLUMNS_TOP }));
    }
    this.#cloth.append(this.#labels, box("count", this.#count), this.#arrows);
    host.classList.add("card-table");
    host.setAttribute("role", "img");
    host.append(this.#cloth);
    new ResizeObserver(() => {
      const { width, height } = host.getBoundingClientRect();
      if (this.#scene && `${width} ${height}` !== this.#size) this.#paint(this.#scene, false);
    }).observe(host);
  }

  /**
   * Keep the cards small enough for all of these, so that they do not change size on the way.
   * @param {Scene[]} scenes
   */
  makeRoomFor(scenes) {
    this.#leastDepth = scenes.reduce((depth, scene) => Math.max(depth, depthOf(scene)), 0);
  }

  /**
   * Cards glide from where the last scene had them.
   * @param {Scene} scene
   */
  show(scene) {
    this.#paint(scene, this.#scene !== undefined);
    this.#host.setAttribute("aria-label", describePosition(scene.position));
    this.#scene = scene;
  }

  /**
   * The pile whose place is at a point of the window: `stock`, `W`, `F` or a column's number.
   * @param {number} clientX @param {number} clientY
   */
  pileAt(clientX, clientY) {
    const { left, top, width } = this.#cloth.getBoundingClientRect();
    const unit = width / WIDTH;
    const index = Math.floor(((clientX - left) / unit + (PITCH - 1) / 2) / PITCH);
    if (index < 0 || index > 6) return undefined;
    if ((clientY - top) / unit > COLUMNS_TOP - LABEL_HEIGHT / 2) return `${index + 1}`;
    return index >= FIRST_FOUNDATION ? "F" : index ? "W" : "stock";
  }

  /**
   * The elements that a hand on this card picks up: a run of a column, or another pile's top card.
   * @param {string} card
   */
  liftedWith(card) {
    const held = this.#cards.get(card);
    if (!held) return [];
    const pile = [...this.#cards.values()].filter((each) => each.dataset.pile === held.dataset.pile);
    return pile.slice(Number(held.dataset.pile) ? pile.indexOf(held) : -1);
  }

  /** @param {Scene} scene @param {boolean} glides */
  #paint(scene, glides) {
    const needed = Math.max(this.#leastDepth, depthOf(scene));
    // For a host that would be no taller than its cards need.
    this.#host.style.setProperty("--shape", `${WIDTH + 2 * MARGIN} / ${needed + SLACK}`);
    const { width, height } = this.#host.getBoundingClientRect();
    this.#size = `${width} ${height}`;
    const unit = Math.min(width / (WIDTH + 2 * MARGIN), height / (needed + 2 * MARGIN)) || 1;
    const { layout, labels } = layOut(scene, this.#draw, height / unit - 2 * MARGIN);
    Object.assign(this.#cloth.style, {
      fontSize: `${unit}px`,
      width: `${WIDTH}em`,
      top: `${MARGIN}em`,
    });
    this.#cloth.classList.toggle("gliding", glides);
    this.#placeCards(layout, scene.outlines ?? {});
    this.#count.textContent = `${scene.position.stock.length}`;
    this.#stock.classList.toggle("back", Boolean(scene.open && scene.position.stock.length));
    this.#labels.replaceChildren(...labels);
    this.#arrows.replaceChildren(
      ...Object.entries(scene.arrows ?? {}).map(([move, tone]) => arrow(move, tone, layout)),
    );
  }

  /** @param {Layout} layout @param {Record<string, Tone>} outlines */
  #placeCards(layout, outlines) {
    const before = this.#cards;
    this.#cards = new Map();
    for (const [pile, places] of layout) {
      let isInFlight = false;
      for (const [level, place] of places.entries()) {
        const key = place.card === UNKNOWN ? `${pile} ${level}` : place.card;
        const element = before.get(key) ?? this.#cloth.appendChild(cardElement(place.card));
        // A card that changes pile passes over the rest, and so must all that lies on it.
        isInFlight ||= (element.dataset.pile ?? pile) !== pile;
        element.style.zIndex = `${level + (isInFlight ? IN_FLIGHT : 0)}`;
        element.className = `card ${place.look} ${outlines[place.card] ?? ""}`;
        element.dataset.pile = pile;
        this.#cards.set(key, put(element, place));
      }
    }
    for (const [key, element] of before) if (!this.#cards.has(key)) element.remove();
  }
}

/**
 * Where each card goes, on a table that is `depth` deep.
 * @param {Scene} scene @param {number} draw @param {number} depth
 */
function layOut(scene, draw, depth) {
  const { columns, stock, waste, foundations } = scene.position;
  /** @type {Layout} */
  const layout = new Map();
  const labels = [];

  for (const top of foundations) {
    const suit = top[1];
    const ranks = [...RANKS.slice(0, RANKS.indexOf(top[0]) + 1)];
    layout.set(suit, ranks.map((rank) => ({ card: rank + suit, ...foundationOf(suit), look: "" })));
  }

  const room = depth - spreadDepth(scene) - COLUMNS_TOP - CARD_HEIGHT;
  let bottom = COLUMNS_TOP + CARD_HEIGHT;
  for (const [index, column] of columns.entries()) {
    const [loose, tight] = [LOOSE, TIGHT].map((steps) => columnLength(column, scene, steps));
    const ease = loose > room ? (room - tight) / (loose - tight || 1) : 1;
    let y = COLUMNS_TOP;
    const places = [...column.faceDown, ...column.faceUp].map((card, level) => {
      const isDown = level < column.faceDown.length;
      const kind = isDown && !scene.open ? "hidden" : "named";
      const look = kind === "hidden" ? "back" : isDown ? "down" : "";
      const place = { card, x: index * PITCH, y, look };
      bottom = Math.max(bottom, y + CARD_HEIGHT);
      y += TIGHT[kind] + ease * (LOOSE[kind] - TIGHT[kind]);
      return place;
    });
    layout.set(`${index + 1}`, places);
  }

  if (scene.open) {
    for (const { pile, label, cards, look } of spreadPiles(scene)) {
      labels.push(put(box("label", label), { x: 0, y: bottom }));
      const top = bottom + LABEL_HEIGHT;
      const places = cards.map((card, index) => ({
        card,
        x: (index % SPREAD.perRow) * SPREAD.pitch,
        y: top + Math.floor(index / SPREAD.perRow) * SPREAD.rowHeight,
        look,
      }));
      layout.set(pile, places);
      bottom += spreadPileDepth(cards);
    }
  } else {
    const firstFanned = Math.max(0, waste.length - draw);
    const step = Math.min(FAN.step, FAN.width / (draw - 1));
    const fan = waste.map((card, level) => ({
      card,
      x: PITCH + Math.max(0, level - firstFanned) * step,
      y: 0,
      look: level < waste.length - 1 ? "fanned" : "",
    }));
    layout.set("W", fan);
    layout.set("stock", stock.map((card) => ({ card, x: 0, y: 0, look: "back" })).reverse());
  }
  return { layout, labels };
}

/** The least depth of table on which every name can be read. @param {Scene} scene */
function depthOf(scene) {
  const lengths = scene.position.columns.map((column) => columnLength(column, scene, TIGHT));
  return COLUMNS_TOP + Math.max(...lengths) + CARD_HEIGHT + spreadDepth(scene);
}

/**
 * From the top of a column's first card to the top of its last.
 * @param {Position["columns"][0]} column @param {Scene} scene @param {typeof TIGHT} steps
 */
function columnLength({ faceDown, faceUp }, { open }, { named, hidden }) {
  return faceDown.length * (open ? named : hidden) + Math.max(0, faceUp.length - 1) * named;
}

/** @param {Scene} scene */
function spreadPiles({ position, open }) {
  return [
    { pile: "W", label: "Waste, top card last", cards: position.waste, look: "small" },
    { pile: "stock", label: "Stock, next card first", cards: position.stock, look: "small down" },
  ].filter(({ cards }) => open && cards.length);
}

/** @param {string[]} cards */
function spreadPileDepth(cards) {
  return LABEL_HEIGHT + Math.ceil(cards.length / SPREAD.perRow) * SPREAD.rowHeight;
}

/** @param {Scene} scene */
function spreadDepth(scene) {
  return spreadPiles(scene).reduce((depth, { cards }) => depth + spreadPileDepth(cards), 0);
}

/** @param {string} suit */
function foundationOf(suit) {
  return { x: (FIRST_FOUNDATION + SUITS.indexOf(suit)) * PITCH, y: 0 };
}

/**
 * Where a move starts and ends. To leave names clear, that is low on a top card, and at the
 * edge of a covered one.
 * @param {string} move @param {Layout} layout @returns {Point[]}
 */
function endsOf(move, layout) {
  const low = (/** @type {Point} */ { x, y }) => ({ x: x + 0.5, y: y + 0.95 });
  if (move === "draw" || move === "recycle") {
    const ends = [0.5, PITCH + 0.6].map((x) => ({ x, y: 1.1 }));
    return move === "draw" ? ends : ends.reverse();
  }
  const [card, source, target] = move.split(/[:-]/);
  const pile = layout.get(source === "F" ? card[1] : source) ?? [];
  // A move may name a card that the table has as unknown, which can only be a top one.
  const lifted = pile.find((place) => place.card === card) ?? pile.at(-1);
  if (!lifted) throw new RangeError(`${move} cannot be played: its pile is empty`);
  const space = { x: (Number(target) - 1) * PITCH, y: COLUMNS_TOP };
  const landing = target === "F" ? foundationOf(card[1]) : (layout.get(target)?.at(-1) ?? space);
  const edge = { x: lifted.x + (landing.x < lifted.x ? 0.04 : 0.96), y: lifted.y + 0.22 };
  return [lifted === pile.at(-1) ? low(lifted) : edge, low(landing)];
}

/** @param {string} move @param {Tone} tone @param {Layout} layout */
function arrow(move, tone, layout) {
  const [from, to] = endsOf(move, layout);
  // Arrows of different tones bow to different sides, so that one never hides the other.
  const bow = tone === "bad" ? 0.16 : -0.16;
  const bend = {
    x: (from.x + to.x) / 2 - bow * (to.y - from.y),
    y: (from.y + to.y) / 2 + bow * (to.x - from.x),
  };
  const heading = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`;
  const group = shape("g", { class: tone, "data-move": move });
  group.append(
    shape("path", { class: "edge", d }),
    shape("path", { class: "shaft", d }),
    shape("path", {
      class: "head",
      d: "M.16 0L-.24 .21V-.21z",
      transform: `translate(${to.x} ${to.y}) rotate(${heading})`,
    }),
  );
  return group;
}

/** What a screen reader says of the table. @param {Position} position */
function describePosition({ columns, stock, waste, foundations }) {
  const name = (/** @type {string} */ card) =>
    card === UNKNOWN ? "an unknown card" : `${rankName(card)} of ${SUIT_ART[card[1]].name}`;
  const names = (/** @type {string[]} */ cards) => cards.map(name).join(", ") || "empty";
  return [
    `Stock: ${stock.length}.`,
    `Waste: ${names(waste.slice(-1))}.`,
    `Foundations: ${names(foundations)}.`,
    ...columns.map(({ faceDown, faceUp }, index) => {
      const hidden = faceDown.length ? `${faceDown.length} face down, ` : "";
      return `Column ${index + 1}: ${hidden}${names(faceUp)}.`;
    }),
  ].join(" ");
}

/** @param {string} card */
function rankName(card) {
  return card[0].replace("T", "10");
}

/** @param {string} card */
function cardElement(card) {
  const element = box("card", box("rank", rankName(card)));
  if (card !== UNKNOWN) element.append(suitShape(card[1]), suitShape(card[1]));
  element.dataset.card = card;
  return element;
}

/** @param {string} suit */
function suitShape(suit) {
  const picture = shape("svg", { viewBox: "0 0 100 100" });
  picture.append(shape("path", { d: SUIT_ART[suit].path }));
  return picture;
}

/** @param {HTMLElement} element @param {Point} point */
function put(element, { x, y }) {
  element.style.translate = `${x}em ${y}em`;
  return element;
}

/** @param {string} className @param {...(Node | string)} children */
function box(className, ...children) {
  const element = document.createElement("div");
  element.className = className;
  // Text has an element of its own, so that its size leaves the box's em at one card width.
  for (const child of children) {
    if (typeof child !== "string") element.append(child);
    else element.appendChild(document.createElement("span")).textContent = child;
  }
  return element;
}

/** @param {string} tag @param {Record<string, string>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
