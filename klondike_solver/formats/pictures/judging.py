"""The likeliest cards that the game allows, and how far behind the next reading of each pile is.

Scores are log-chances. A reading first settles each card's rank and colour. The suits follow, pair
by pair, since only its twin and the foundations can contest a card's suit.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from ...game.cards import FULL_DECK, KING, SUITS, Card
from ...game.position import STOCK_SIZE
from .reading import COLUMN_PILES, FOUNDATIONS, WASTE
from .strips import Face

_SUITS_OF = {False: ("C", "S"), True: ("D", "H")}
_BEAM = 12
_OPTIONS = 8  # For each pile.
_HORIZON = 6  # Margins that are wider than this are not worked out.
_IMPOSSIBLE = 8  # For a reading that leaves too many cards for the stock, or too few.
_HOPELESS = 14  # An option that is this far behind its pile's best is not tried.
_UNSURE_EDGES = 4  # In one column, this many are tried both ways.
_IN_A_RUN = 1.5  # For a card that continues a run, which a false one would do only by luck.

_Ways = list[tuple[float, tuple[str, ...]]]
"""Suits for some claims, with their scores, the best first."""


class _Claim(NamedTuple):
    pile: str
    rank: int
    is_red: bool
    suits: tuple[float, ...]
    """For each suit of its colour, how far it is behind the likelier."""
    face: int
    """Which of its pile's faces it is."""


class _Option(NamedTuple):
    """A reading of one pile, or of several."""

    score: float
    claims: tuple[_Claim, ...] = ()
    homes: tuple[Card, ...] = ()


class Outside(NamedTuple):
    """One way to tell the waste from the foundations."""

    score: float
    waste: Face | None
    homes: Sequence[Face]


class Judgement(NamedTuple):
    piles: dict[str, list[Card]]
    """The face-up cards of each pile that has any."""
    runs: list[list[Face]]
    """The faces that each column's cards were read from."""
    margins: dict[str, float]
    misfits: dict[str, float]
    """For each pile, how much likelier its cards looked to be some that the game forbids."""
    outside: int
    """Which way it took."""


def judge(
    faces_of_columns: Sequence[Sequence[Face]], outsides: Sequence[Outside], face_down: int
) -> Judgement:
    columns = dict(zip(COLUMN_PILES, faces_of_columns, strict=True))
    runs = [_best(_runs(pile, faces)) for pile, faces in columns.items()]
    readings: list[tuple[float, _Option, int]] = []
    for number, outside in sorted(enumerate(outsides), key=lambda each: -each[1].score):
        wastes = _best(_runs(WASTE, [outside.waste] if outside.waste else []))
        choices = [*runs, wastes, _foundations(outside.homes)]
        at_most = outside.score + sum(options[0].score for options in choices)
        if not readings or at_most > max(readings)[0] - _HORIZON:
            readings += [
                (
                    score + outside.score - _IMPOSSIBLE * (not _adds_up(each, face_down)),
                    each,
                    number,
                )
                for score, each in _combined(choices)
            ]
    top, best, way = max(readings)

    piles, margins = _named(best)
    for score, other, _ in readings:
        if score > top - _HORIZON:
            others = _named(other)[0]
            for pile in {*piles, *others}:
                if piles.get(pile) != others.get(pile):
                    margins[pile] = min(margins.get(pile, math.inf), top - score)
    waste, homes = outsides[way][1:]
    seen = {**columns, WASTE: [waste] if waste else [], FOUNDATIONS: homes}
    misfits = {pile: _misfit(faces, piles.get(pile, [])) for pile, faces in seen.items()}
    taken = [[columns[pile][c.face] for c in best.claims if c.pile == pile] for pile in columns]
    return Judgement(piles, taken, margins, misfits, way)


def likeliest(face: Face) -> tuple[Card, float]:
    """With its margin over the next."""
    (second, _), (first, card) = sorted((_as_card(face, card), card) for card in FULL_DECK)[-2:]
    return card, first - second


def _as_card(face: Face, card: Card) -> float:
    return face.ranks[card.rank - 1] + face.suits[SUITS.index(card.suit)]


def _there(face: Face, is_there: bool) -> float:
    """An edge's chance is a sum over rows, and so is a little short of 1 even when it is plain."""
    chance = min(face.chance / 0.85, 1)
    return math.log((chance if is_there else 1 - chance) + 1e-3)


def _best(options: Iterable[_Option], most: int = _OPTIONS) -> list[_Option]:
    ranked = sorted(options, reverse=True)[:most]
    return [option for option in ranked if option.score > ranked[0].score - _HOPELESS]


def _runs(pile: str, faces: Sequence[Face]) -> Iterator[_Option]:
    """Each legal run that these faces could be, with the least certain also left out."""
    unsure = sorted(range(len(faces)), key=lambda n: abs(faces[n].chance - 0.5))[:_UNSURE_EDGES]
    choices = [(True, False) if n in unsure else (f.chance > 0.5,) for n, f in enumerate(faces)]
    yield _Option(sum(_there(face, False) for face in faces))
    for chosen in product(*choices):
        edges = sum(map(_there, faces, chosen))
        kept = [number for number, is_there in enumerate(chosen) if is_there]
        if not kept or edges < -_HOPELESS / 1.5:
            continue
        for first, starts_red in product(range(len(kept), KING + 1), (False, True)):
            score, claims = edges + _IN_A_RUN * (len(kept) - 1), []
            for n, number in enumerate(kept):
                face, is_red = faces[number], starts_red != n % 2
                one, other = (face.suits[SUITS.index(suit)] for suit in _SUITS_OF[is_red])
                better = max(one, other)
                score += face.ranks[first - n - 1] + better
                claims.append(
                    _Claim(pile, first - n, is_red, (one - better, other - better), number)
                )
            yield _Option(score, tuple(claims))


def _foundations(faces: Sequence[Face]) -> list[_Option]:
    options = [_Option(0)]
    for face in faces:
        extended = [each._replace(score=each.score + _there(face, False)) for each in options]
        for card in sorted(FULL_DECK, key=lambda card: -_as_card(face, card))[:_OPTIONS]:
            score = _there(face, True) + _as_card(face, card)
            extended += [
                _Option(each.score + score, homes=tuple(sorted((*each.homes, card))))
                for each in options
                if all(home.suit != card.suit for home in each.homes)
            ]
        options = _best(extended, 3 * _OPTIONS)
    return options


def _joined(options: Sequence[_Option]) -> tuple[float, _Option]:
    """With its score once suits are given out."""
    scores, claims, homes = zip(*options, strict=True)
    reading = _Option(sum(scores), sum(claims, ()), sum(homes, ()))
    suits = sum(ways[0][0] if ways else -math.inf for _, ways in _pairs(reading))
    return reading.score + suits, reading


def _combined(choices: Sequence[Sequence[_Option]]) -> list[tuple[float, _Option]]:
    """Whole readings: the best few by a beam search, and all within one pile of the best."""
    beam: list[tuple[_Option, ...]] = [()]
    for options in choices:
        # Any pile can be left unread, at a price, so that there is always a reading.
        unread = _Option(options[0].score - 2 * _HOPELESS)
        longer = [(*chosen, option) for chosen in beam for option in (*options, unread)]
        scored = sorted(((_joined(chosen)[0], chosen) for chosen in longer), reverse=True)[:_BEAM]
        beam = [chosen for score, chosen in scored if score > scored[0][0] - _HOPELESS]
    best = beam[0]
    beam += [(*best[:n], each, *best[n + 1 :]) for n in range(len(best)) for each in choices[n]]
    return [_joined(chosen) for chosen in beam]


def _adds_up(reading: _Option, face_down: int) -> bool:
    """Do the stock and the waste hold what is left?"""
    in_waste = sum(claim.pile == WASTE for claim in reading.claims)
    placed = face_down + len(reading.claims) + sum(card.rank for card in reading.homes)
    return 0 <= len(FULL_DECK) - placed <= STOCK_SIZE - in_waste


def _pairs(reading: _Option) -> Iterator[tuple[list[_Claim], _Ways]]:
    """The claims on each pair of twins, and the ways to meet them."""
    rivals = defaultdict(list)
    for claim in reading.claims:
        rivals[claim.rank, claim.is_red].append(claim)
    home = dict.fromkeys(SUITS, 0) | {card.suit: card.rank for card in reading.homes}
    for (rank, is_red), claims in rivals.items():
        one, other = _SUITS_OF[is_red]
        yield claims, _ways(one * (home[one] < rank) + other * (home[other] < rank), *claims)


@lru_cache(maxsize=1024)
def _ways(free_suits: str, *claims: _Claim) -> _Ways:
    suits = _SUITS_OF[claims[0].is_red]
    ways = [
        (sum(claim.suits[suits.index(suit)] for claim, suit in zip(claims, way, strict=True)), way)
        for way in permutations(free_suits, len(claims))
    ]
    return sorted(ways, reverse=True)


def _named(reading: _Option) -> tuple[dict[str, list[Card]], dict[str, float]]:
    """Its piles, and for each the least that another suit for one of its cards would cost."""
    piles: dict[str, list[Card]] = {FOUNDATIONS: list(reading.homes)}
    margins: dict[str, float] = {}
    for claims, ((score, suits), *others) in _pairs(reading):
        for claim, suit in zip(claims, suits, strict=True):
            piles.setdefault(claim.pile, []).append(Card(claim.rank, suit))
            margin = score - others[0][0] if others else math.inf
            margins[claim.pile] = min(margins.get(claim.pile, math.inf), margin)
    return {pile: sorted(cards, reverse=True) for pile, cards in piles.items()}, margins


def _misfit(faces: Sequence[Face], cards: Sequence[Card]) -> float:
    """A face that is plainly there should look like one of the cards."""
    total = 0.0
    for face in faces:
        if face.chance > 0.7:
            taken = max((_as_card(face, card) for card in cards), default=-math.inf)
            total += min(max(face.ranks) + max(face.suits) - taken, _HOPELESS / 2)
    return total
