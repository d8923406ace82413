"""A digest of the answers and node counts for each kind of question, the same on every machine.

    python -m benchmarks.signature [--library NAME] [PART ...]

The status is 1 if a part has changed. A commit that means to change a search updates `SIGNATURE`
and says so; any other commit must leave it alone. It also runs by itself, in emulators and in
WebAssembly, so it has no time limit, thread or process, and imports no other benchmark.
With `--library`, it also fails unless the name of the library in use starts so.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from typing import Literal

from klondike_solver import Card, Deal, Game, Limits, Rules, hint, odds, review, solve

# Only the commands offer these two.
from klondike_solver.solver.difficulty import grade_deal
from klondike_solver.solver.proofs.certify import certify

SIGNATURE = {
    "verdicts": "d3b8b78b8491",
    "chunks": "52d5d5e3959c",
    "scores": "7847876b0d93",
    "windows": "36f12cab4994",
    "resets": "f51b844365f5",
    "targets": "4e295fb642ac",
    "spaces": "ba2ce1d85c84",
    "passes": "ecc3a3b3c734",
    "fewest-moves": "7a623af43ac1",
    "unknown-cards": "17f1b8ca109c",
    "hints": "1fd663cc0388",
    "grades": "392815bd9d5d",
    "blind-best": "ea3d51b419b7",
    "blind-quick": "b3421912596c",
    "certificates": "e2cb175a1020",
}

Answers = Iterable[object]
Goal = Literal["none", "score", "moves", "score,moves"]

_LIMITS = Limits(seconds=None, nodes=200_000)
_VEGAS_1 = Rules(draw=1, passes=1, scoring="vegas")
_VEGAS_3 = Rules(draw=3, passes=3, scoring="vegas")
_UNKNOWN_CARD = Card(0, "?")


def _deals(count: int) -> Iterator[Deal]:
    return map(Deal.from_seed, range(1, count + 1))


def _solved(deals: Iterable[Deal], rules: Rules, goal: Goal, *, partial: bool = False) -> Answers:
    for deal in deals:
        result = solve(deal, rules, optimize=goal, partial=partial, limits=_LIMITS)
        yield result.verdict, result.stopped_by, result.nodes, list(map(str, result.moves))
        yield result.score, result.score_bound, result.move_count, result.move_count_bound


def verdicts() -> Answers:
    yield from _solved(_deals(300), Rules(draw=3, worry_back=True), "none")
    yield from _solved(_deals(300), Rules(draw=1, worry_back=True), "none")


def chunks() -> Answers:
    """As a batch decides them, with the compiled dealers and replay. The seconds are left out."""
    from klondike_solver.engine.chunks import decide

    for dealer, rules in ("native", Rules(worry_back=True)), ("solvitaire", _VEGAS_3):
        found = decide(range(1, 101), dealer, rules, 10_000, 1 << 30)
        yield [each and each[:-1] for each in found]


def scores() -> Answers:
    yield from _solved(_deals(30), Rules(draw=3), "score")
    yield from _solved(_deals(5), Rules(draw=1, worry_back=True), "score")
    yield from _solved(_deals(4), Rules(draw=3), "score", partial=True)


def windows() -> Answers:
    yield from _solved(_deals(20), Rules(draw=3, scoring="windows"), "score")
    yield from _solved(_deals(3), Rules(draw=3, scoring="windows", worry_back=True), "score")


def resets() -> Answers:
    """In draw 1 a recycle can wipe a Windows score, which has searches of its own."""
    yield from _solved(_deals(6), Rules(draw=1, scoring="windows"), "score")
    yield from _solved(_deals(3), Rules(draw=1, scoring="windows", worry_back=True), "score")
    yield from _solved(_deals(3), Rules(draw=1, scoring="windows", passes=3), "score")


def targets() -> Answers:
    for target in "cards:4S,QH", "rank:7x2", "home:30", "score:400":
        yield from _solved(_deals(10), Rules(draw=3, target=target), "none")
    yield from _solved(_deals(2), Rules(draw=3, target="home:8"), "score")
    yield from _solved(_deals(2), Rules(draw=3, target="rank:2x2"), "moves")


def spaces() -> Answers:
    yield from _solved(_deals(50), Rules(draw=3, spaces="any"), "none")
    yield from _solved(_deals(5), Rules(draw=3, spaces="any", worry_back=True), "score")


def passes() -> Answers:
    yield from _solved(_deals(30), Rules(draw=1, passes=1), "none")
    yield from _solved(_deals(30), Rules(draw=3, passes=2, worry_back=True), "none")
    yield from _solved(_deals(20), _VEGAS_3, "score")
    yield from _solved(_deals(5), _VEGAS_1, "score")


def fewest_moves() -> Answers:
    yield from _solved(_deals(10), Rules(draw=5), "moves")
    yield from _solved([Deal.from_seed(42)], Rules(draw=3), "score,moves")


def unknown_cards() -> Answers:
    """The bottom card is unknown in the last two, or in all but the first, of the columns."""
    for first in 5, 1:
        yield from _solved((_partly_unknown(deal, first) for deal in _deals(5)), Rules(), "none")


def _partly_unknown(deal: Deal, first: int) -> Deal:
    columns = list(deal.start.columns)
    for index, column in enumerate(columns[first:], first):
        columns[index] = column._replace(face_down=(_UNKNOWN_CARD, *column.face_down[1:]))
    return Deal(deal.start._replace(columns=tuple(columns)))


def hints() -> Answers:
    rules = Rules(draw=3)
    for deal in _deals(20):
        yield hint(deal, rules, _LIMITS).to_dict()
        game = Game(deal, rules)
        for _ in range(30):
            game.play(game.legal_moves[0])
        yield review(game.deal, rules, _LIMITS).to_dict()


def grades() -> Answers:
    for rules in Rules(draw=1), Rules(draw=3), Rules(draw=3, target="score:200"):
        yield from (grade_deal(Deal.from_seed(seed), rules) for seed in (3, 4, 42))


def blind_games(player: Literal["best", "quick"], count: int) -> Answers:
    """Under the rules of each network."""
    for rules in (
        *(Rules(draw=1), Rules(draw=3), _VEGAS_1, _VEGAS_3),
        *(Rules(spaces="any"), Rules(draw=4, target="score:600")),
        *(Rules(draw=1, target="rank:3x2"), Rules(draw=1, passes=2)),
    ):
        for deal in _deals(count):
            game = Game(deal, rules)
            yield [round(each, 3) for each in odds(deal, rules, player=player).chances.values()]
            while line := odds(game.deal, rules, player=player, every_move=False).line:
                for move in line:
                    game.play(move)
            yield list(map(str, game.moves)), game.is_won, game.score


def certificates() -> Answers:
    for rules in Rules(draw=3), Rules(draw=3, worry_back=True), Rules(draw=3, passes=1):
        for deal in _deals(30):
            if solve(deal, rules, optimize="none", limits=_LIMITS).verdict == "unwinnable":
                yield certify(deal, rules, replace(_LIMITS, nodes=20_000)).text


PARTS: dict[str, Callable[[], Answers]] = {
    "verdicts": verdicts,
    "chunks": chunks,
    "scores": scores,
    "windows": windows,
    "resets": resets,
    "targets": targets,
    "spaces": spaces,
    "passes": passes,
    "fewest-moves": fewest_moves,
    "unknown-cards": unknown_cards,
    "hints": hints,
    "grades": grades,
    "blind-best": lambda: blind_games("best", 1),
    "blind-quick": lambda: blind_games("quick", 3),
    "certificates": certificates,
}


def digest(answers: Answers) -> str:
    return sha256(json.dumps(list(answers), sort_keys=True).encode()).hexdigest()[:12]


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--library")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    arguments = parser.parse_args(words)
    if not set(names := arguments.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    has_changed = False
    for name in names or PARTS:
        found, expected = digest(PARTS[name]()), SIGNATURE[name]
        print(f"{name:14} {found}" + ("" if found == expected else f", not {expected}"), flush=True)
        has_changed |= found != expected
    if arguments.library:
        from klondike_solver.engine.exports import TARGET

        print(f"{'changed' if has_changed else 'equal'} with the library {TARGET}")
        has_changed |= not TARGET.startswith(arguments.library)
    return int(has_changed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
