"""The games that each network is trained and calibrated on."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from klondike_solver import Rules
from klondike_solver.game.cards import FULL_DECK, RANKS
from klondike_solver.solver.blind.networks import network_for
from klondike_solver.solver.blind.players import BlindPlayer

Game = tuple[Rules, BlindPlayer]
_PLAIN, _FOR_SCORE = BlindPlayer(), BlindPlayer(play_for="score")


class Syllabus(NamedTuple):
    games: int
    """In one run of training."""
    favourites: tuple[Game, ...]
    share: float
    """Of the games, for the favourites. The rest are any that the network may be asked to play."""


def _with_and_without_worry_back(player: BlindPlayer = _PLAIN, **rules: Any) -> tuple[Game, ...]:
    return tuple((Rules(**rules, worry_back=is_on), player) for is_on in (False, True))


SYLLABUSES = {
    "draw-3": Syllabus(
        400_000, (*_with_and_without_worry_back(), (Rules(scoring="windows"), _PLAIN)), 1
    ),
    "many-passes": Syllabus(
        500_000,
        (
            *_with_and_without_worry_back(_FOR_SCORE),
            *_with_and_without_worry_back(spaces="any"),
            *_with_and_without_worry_back(target="rank:Ax4"),
        ),
        0.3,
    ),
    "few-passes": Syllabus(
        500_000,
        (
            (Rules(target="score:600"), _PLAIN),
            (Rules(), BlindPlayer(shows="top")),
        ),
        0.2,
    ),
    "draw-1": Syllabus(400_000, _with_and_without_worry_back(draw=1), 1),
    "draw-1-many-passes": Syllabus(200_000, (), 0),
    "draw-1-few-passes": Syllabus(
        350_000,
        (
            (Rules(draw=1, scoring="windows", worry_back=True), _FOR_SCORE),
            (Rules(draw=1, scoring="windows", target="score:500"), _PLAIN),
            (Rules(draw=1, passes=3), _PLAIN),
        ),
        0.3,
    ),
    "vegas-draw-3": Syllabus(200_000, ((Rules.vegas(draw=3), _PLAIN),), 1),
    "vegas-draw-1": Syllabus(200_000, ((Rules.vegas(draw=1), _PLAIN),), 1),
}


def _pick(random: np.random.Generator, weights: dict[Any, int]) -> Any:
    place = random.random() * sum(weights.values())
    for option, weight in weights.items():
        if (place := place - weight) < 0:
            return option
    return option


_DRAWS = {1: 6, 2: 2, 3: 5, 4: 2, 5: 2, 6: 2, 7: 2}
_PASSES = {None: 45} | dict.fromkeys(range(1, 11), 10) | dict.fromkeys(range(11, 26, 2), 1)
_SCORINGS = {"standard": 13, "windows": 4, "vegas": 3}
_GOALS = {"win": 28, "points": 14, "cards": 14, "rank": 14, "home": 12, "score": 18}


def any_target(random: np.random.Generator, kind: str, scoring: str) -> str:
    if kind == "cards":
        cards = random.choice(len(FULL_DECK), _pick(random, {1: 5, 2: 4, 3: 2, 4: 1, 6: 1}))
        return "cards:" + ",".join(str(FULL_DECK[index]) for index in cards)
    if kind == "rank":
        return f"rank:{RANKS[int(13 * random.random() ** 1.6)]}x{random.integers(1, 5)}"
    if kind == "home":
        return f"home:{1 + int(51 * random.random() ** 1.6)}"
    if kind == "score":
        return f"score:{random.integers(*(-50, 209) if scoring == 'vegas' else (10, 740))}"
    return "win"


def any_points(random: np.random.Generator) -> dict[str, int | None]:
    """A regular table, on about the scale of standard scoring."""
    home = int(random.integers(6, 15))
    return {
        "foundation": home,
        "waste": _pick(random, {0: 3, 2: 1, 5: 3, 10: 2}),
        "turn-up": _pick(random, {0: 2, 2: 1, 5: 3, 10: 2, 15: 1}),
        "back": -home - _pick(random, {0: 1, 5: 1}),
        "recycle": -_pick(random, {0: 3, 5: 1, 10: 1, 20: 2, 35: 1, 50: 2, 75: 1, 100: 1}),
        "free-recycles": _pick(random, {0: 6, 1: 1, 2: 1, 3: 1}),
        "floor": _pick(random, {None: 1, 0: 1}),
    }


def any_game(random: np.random.Generator) -> Game:
    scoring, goal = _pick(random, _SCORINGS), _pick(random, _GOALS)
    rules = Rules(
        draw=_pick(random, _DRAWS),
        passes=_pick(random, _PASSES),
        worry_back=random.random() < 0.35,
        scoring=scoring,
        spaces="any" if random.random() < 0.35 else "kings",
        target=any_target(random, goal, scoring),
        points=any_points(random) if scoring == "standard" and random.random() < 0.2 else None,
    )
    shows = _pick(random, {"all": 7, "top": 1})
    return rules, BlindPlayer(play_for="score" if goal == "points" else "win", shows=shows)


def games_for(name: str, random: np.random.Generator) -> Iterator[Game]:
    _, favourites, share = SYLLABUSES[name]
    while True:
        if random.random() < share:
            yield favourites[random.integers(len(favourites))]
            continue
        while network_for(*(game := any_game(random))).name != name:
            pass
        yield game
