// The choice of rules. It is written here, and not asked of the engine, to be there from the start.

import { useState } from "preact/hooks";
import type { Link } from "../address";
import { load, store } from "../storage";
import { Choice } from "./Choice";
import { Sheet } from "./Sheet";
import { Target } from "./Target";

/** For each option, its label and its values. An empty value leaves the option out. */
type Choices = Record<string, [label: string, values: [value: string, words: string][]]>;

const numbers = (values: number[], words: (value: number) => string) =>
  values.map((value): [string, string] => [`${value}`, words(value)]);

const RULES: Choices = {
  draw: ["Cards in a draw", numbers([3, 1, 2, 4, 5, 6, 7], (count) => `Draw ${count}`)],
  scoring: [
    "Scoring",
    [
      ["", "Standard points"],
      ["vegas", "Vegas dollars"],
      ["windows", "Points, as in Windows"],
    ],
  ],
  passes: [
    "Times through the stock",
    [
      ["", "As usual for the scoring"],
      ["unlimited", "No limit"],
      ...numbers([1, 2, 3, 4, 5], (count) => (count > 1 ? `${count} passes` : "1 pass")),
    ],
  ],
  "worry-back": [
    "A card on a foundation",
    [
      ["", "Stays there"],
      ["yes", "May come back"],
    ],
  ],
  spaces: [
    "An empty column takes",
    [
      ["", "Only a king"],
      ["any", "Any card"],
    ],
  ],
};

const FOR_THE_COACH: Choices = {
  shows: [
    "A draw shows",
    [
      ["", "All its cards"],
      ["top", "Only the top card"],
    ],
  ],
  "play-for": [
    "Play for",
    [
      ["", "As usual for the scoring"],
      ["win", "The best chance"],
      ["score", "The highest score"],
    ],
  ],
  "auto-play": [
    "Your game sends home by itself",
    [
      ["", "Nothing"],
      ["aces", "Aces"],
      ["safe", "Every safe card"],
    ],
  ],
};

/** The remembered rules, under any that the address names, and the fields that change them. */
export function useRules(link: Link = {}, { forCoach = false } = {}) {
  const choices = forCoach ? { ...RULES, ...FOR_THE_COACH } : RULES;
  const [chosen, setChosen] = useState<Link>(() => ({
    draw: "3",
    ...load<Link>("rules"),
    ...link,
  }));
  const rules: Link = Object.fromEntries(
    Object.entries(chosen).filter(
      ([option, value]) => value && (option in choices || ["target", "points"].includes(option)),
    ),
  );

  function choose(option: string, value: string) {
    setChosen({ ...chosen, [option]: value });
    store("rules", { ...load<Link>("rules"), [option]: value });
  }

  const fields = (
    <>
      {Object.entries(choices).map(([option, [label, values]]) => (
        <Choice
          label={label}
          value={chosen[option] ?? ""}
          values={values}
          onChange={(value) => choose(option, value)}
        />
      ))}
      <Target target={chosen.target ?? ""} onChange={(target) => choose("target", target)} />
    </>
  );
  const others = Object.keys(rules).length - 1;
  const label = `Rules: draw ${rules.draw}${others > 0 ? ` +${others}` : ""}`;
  const button = (
    <Sheet label={label} title="Rules">
      {fields}
    </Sheet>
  );
  return { rules, fields, label, button };
}
