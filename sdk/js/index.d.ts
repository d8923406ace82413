/** Such as `7H` or `TC`. A card that the player has not seen is `?`. */
export type Card = string;

/** Such as `7H:3-5`, `AS:W-F`, `draw` or `recycle`. The card is the highest of its run. */
export type Move = string;

export interface Position {
  /** Seven. Both parts run from the table upwards. */
  columns: { faceDown: Card[]; faceUp: Card[] }[];
  /** Its first card is drawn next. */
  stock: Card[];
  /** Its last card is on top. */
  waste: Card[];
  /** The top rank of clubs, diamonds, hearts and spades, or 0. */
  foundations: number[];
  /** How often the waste has been turned over. */
  recycles: number;
}

/** What is left out is empty, or 0. The foundations may also be given as their top cards. */
export interface GivenPosition {
  readonly columns: readonly {
    readonly faceDown: readonly Card[];
    readonly faceUp: readonly Card[];
  }[];
  readonly stock?: readonly Card[];
  readonly waste?: readonly Card[];
  readonly foundations?: readonly number[] | readonly Card[];
  readonly recycles?: number;
}

export interface Rules {
  /** 1 to 7 cards. The default is 3. */
  draw?: number;
  /** Trips through the stock. The default, `null`, is no limit. */
  passes?: number | null;
  /** May a foundation's top card return to a column? By default, no. */
  worryBack?: boolean;
  /** What may fill an empty column: `"kings"`, which is the default, or `"any"`. */
  spaces?: "kings" | "any" | (string & {});
}

export interface Limits {
  /** The positions that the whole question may visit. The default is ten million. */
  maxNodes?: number;
}

export interface Answer {
  /** Unless it is `unknown`, it is proved. */
  verdict: "winnable" | "unwinnable" | "unknown";
  /** What kept the answer from being whole. */
  stoppedBy: "max-nodes" | "memory" | "unknown-cards" | null;
  nodes: number;
}

export interface Solution extends Answer {
  /** A win, which has been replayed. If the verdict depends on unknown cards, these show one. */
  moves: Move[];
}

export interface Hint extends Answer {
  /** Unless a limit stops the search, playing this each time wins a winnable game. */
  best: Move | null;
  /** The next few moves. They keep the win, or show an unknown card. */
  line: Move[];
}

export interface Grading extends Answer {
  /** The share of its games that an ordinary player loses. Only a winnable position has one. */
  difficulty: number | null;
  grade: "easy" | "medium" | "hard" | "expert" | "master" | "grandmaster" | null;
}

export interface Odds {
  /** An estimate that a player who cannot see the hidden cards goes on to win. */
  chance: number;
  /** Whether the chance is proved, and so is 0 or 1. */
  exact: boolean;
  /** Where no card is hidden, the chance needs a search. If a limit stops that, the chance is 0. */
  stoppedBy: Answer["stoppedBy"];
  best: Move | null;
  /** That player's moves, until an unseen card shows or the game ends. */
  line: Move[];
}

export interface Answers {
  solve: Solution;
  hint: Hint;
  grade: Grading;
  odds: Odds;
}

export interface Task<T> {
  /** Work for about so many milliseconds, by default 4. Returns the answer once there is one. */
  advance(milliseconds?: number): T | undefined;
}

/** It works on one question at a time: a new one ends a task that has not finished. */
export interface Engine {
  /** The deal of `klondike deal --seed SEED`, for a seed below 2 to the power of 64. */
  deal(seed: number | bigint | string): Position;
  /** The position after a move, as a new object. An illegal move throws. */
  play(position: GivenPosition, move: Move, rules?: Rules): Position;
  solve(position: GivenPosition, rules?: Rules, limits?: Limits): Solution;
  hint(position: GivenPosition, rules?: Rules, limits?: Limits): Hint;
  grade(position: GivenPosition, rules?: Rules, limits?: Limits): Grading;
  /**
   * If every face-down card is named, it looks at none of them, and if every card is, it does not
   * look at the stock until that has been recycled. Other named cards count as seen.
   */
  odds(position: GivenPosition, rules?: Rules, limits?: Limits): Promise<Odds>;
  /** Fetch the network for these rules, unless that has been done. `odds` does so by itself. */
  loadNetwork(rules?: Rules): Promise<void>;
  /** A question to advance a little in each frame. For `odds`, `loadNetwork` must come first. */
  start<Question extends keyof Answers>(
    question: Question,
    position: GivenPosition,
    rules?: Rules,
    limits?: Limits,
  ): Task<Answers[Question]>;
}

/** Its message names the cause, and its code what was wrong. A `fault` is a bug in this package. */
export class KlondikeError extends Error {
  constructor(code: KlondikeError["code"], message: string, options?: { cause?: unknown });
  code: "argument" | "rules" | "position" | "move" | "file" | "fault";
}

/** A new engine. `memoryMib` is all of its memory: 12 to 2048, and by default 32. */
export function load(options?: { memoryMib?: number }): Promise<Engine>;
