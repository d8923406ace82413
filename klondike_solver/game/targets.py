"""What a game is played for: the win, or a daily challenge's cards or score."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from .cards import FULL_DECK, RANKS, SUITS, Card
from .errors import InputError
from .position import Position

TARGET_EXAMPLES = "win, cards:4S,QH, rank:7x2 (two sevens home), home:30 or score:400"
_RANK = r"(?:10|[2-9ATJQK])"
_CARD = rf"{_RANK}[{SUITS}]"
_FORMS = {
    "cards": rf"{_CARD}(?:[ ,+]*{_CARD})*",
    "rank": rf"{_RANK} ?[X×*] ?\d{{1,3}}",
    "home": r"\d{1,3}",
    "score": r"-?\d{1,6}",
}
_SUIT_LETTERS = str.maketrans("♣♦♥♠", SUITS, "\ufe0f$")


class Target(NamedTuple):
    """It is met when `enough` of the `cards` are home, and the score is at least `score`."""

    text: str
    kind: Literal["win", "cards", "rank", "home", "score"]
    cards: frozenset[Card] = frozenset(FULL_DECK)
    enough: int = len(FULL_DECK)
    score: int | None = None

    def is_met(self, position: Position) -> bool:
        return self.is_met_by(position.foundations, position.score)

    def is_met_by(self, foundations: tuple[int, ...], score: int) -> bool:
        if self.score is not None:
            return score >= self.score
        if len(self.cards) == len(FULL_DECK):
            return sum(foundations) >= self.enough
        heights = dict(zip(SUITS, foundations, strict=True))
        return sum(card.rank <= heights[card.suit] for card in self.cards) >= self.enough


@lru_cache(256)
def parse_target(text: str) -> Target:
    kind, _, value = (part.strip() for part in text.lower().partition(":"))
    value = value.upper().translate(_SUIT_LETTERS)
    if (kind, value) == ("win", ""):
        return Target("win", "win")
    if kind not in _FORMS or not re.fullmatch(_FORMS[kind], value, re.ASCII):
        raise InputError(f"{text[:60]!r} is not a target: write {TARGET_EXAMPLES}")
    if kind == "score":
        return Target(f"score:{int(value)}", "score", enough=0, score=int(value))
    if kind == "home":
        return Target(f"home:{int(value)}", "home", enough=int(value))
    if kind == "rank":
        name, count = (part.strip() for part in re.split("[X×*]", value))
        rank = RANKS.index(name.replace("10", "T")) + 1
        cards = [Card(rank, suit) for suit in SUITS]
        return Target(f"rank:{RANKS[rank - 1]}x{int(count)}", "rank", frozenset(cards), int(count))
    cards = [*dict.fromkeys(map(Card.parse, re.findall(_CARD, value.replace("10", "T"))))]
    return Target(f"cards:{','.join(map(str, cards))}", "cards", frozenset(cards), len(cards))
