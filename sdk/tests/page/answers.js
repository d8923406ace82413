import { load } from "klondike-solver";

export async function answers() {
  const engine = await load();
  const position = engine.deal(42);
  const [odds] = await Promise.all([engine.odds(position), engine.odds(engine.deal(1))]);
  await engine.odds(engine.deal(2));
  return { solve: engine.solve(position), grade: engine.grade(position), odds };
}
