"""A result as a self-contained web page, which only shows the positions computed here."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from itertools import count
from string import Template

from ..game.cards import ACE, FULL_DECK, SUITS, UNKNOWN, Card
from ..game.moves import COLUMNS, DRAW, FOUNDATION, RECYCLE, Move
from ..game.position import Position
from ..game.referee import play
from ..game.rules import describe_rules
from ..solver.result import Result
from .words import card_name, counted, describe_move, describe_score, sentence

_CARD_NUMBERS = {card: number for number, card in enumerate(FULL_DECK)}


def replay_page(result: Result, title: str) -> str:
    """The page's source. It is all ASCII, so any encoding will write it."""
    unknown_cards = result.deal.start.cards().count(UNKNOWN)
    replay = {
        "cards": [_face(card) for card in (*FULL_DECK, *[UNKNOWN] * unknown_cards)],
        "frames": list(_frames(result)),
    }
    rules = describe_rules(result.rules)
    page = Template(_asset("page.html")).substitute(
        title=escape(title),
        verdict=escape(_verdict(result)),
        rules=escape(f"{sentence(rules)} The solver sees the face-down cards."),
        replay=json.dumps(replay, separators=(",", ":")).replace("<", r"\u003c"),
        style=_asset("style.css"),
        script=_asset("player.js"),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _asset(name: str) -> str:
    return (files(__package__) / "replay" / name).read_text(encoding="utf-8")


def _verdict(result: Result) -> str:
    if result.verdict == "unknown":
        if result.stopped_by == "unknown-cards":
            return "Unknown: it depends on cards that have not been seen."
        verdict = "Unknown: the search stopped before it could tell."
    else:
        verdict = f"{result.verdict.capitalize()}."
    if result.score is None or result.move_count is None:
        return verdict
    score = describe_score(result.score, result.rules)
    moves = counted(result.move_count, "move")
    origin = "" if result.deal.start.deck and not result.deal.history else " from here"
    if result.score_optimal:
        score += f" (optimal{origin})"
    if result.moves_optimal:
        rivals = "" if result.optimize == "moves" else " for that score"
        moves += f" (fewest{rivals}{origin})"
    if recycles := result.recycles:
        moves += f" and {counted(recycles, 'recycle')}"
    return f"{verdict} Score {score} in {moves}."


def _face(card: Card) -> dict[str, object]:
    if card == UNKNOWN:
        return {"rank": "?", "suit": "", "red": False}
    return {"rank": card_name(card)[:-1], "suit": card.suit, "red": card.is_red}


def _frames(result: Result) -> Iterator[dict[str, object]]:
    rules = result.rules

    def frame(position: Position, number: int, words: str, moved: list[Card]) -> dict[str, object]:
        return {
            **_piles(position),
            "fan": rules.draw,
            "moved": [_CARD_NUMBERS[card] for card in moved if card != UNKNOWN],
            "number": number,
            "words": words,
            "score": describe_score(position.score, rules),
        }

    position = result.deal.position(rules)
    yield frame(position, 0, "The starting position", [])
    for number, move in enumerate(result.moves, 1):
        before, position = position, play(position, move, rules)
        words = describe_move(before, move) + (". Won!" if position.is_won else "")
        yield frame(position, number, words, _cards_moved(move, before, position))


def _cards_moved(move: Move, before: Position, after: Position) -> list[Card]:
    if move == DRAW:
        return list(after.waste[len(before.waste) :])
    if move == RECYCLE:
        return []
    if move.target == FOUNDATION:
        return [move.card]
    run = after.columns[COLUMNS.index(move.target)].face_up
    return list(run[run.index(move.card) :])


def _piles(position: Position) -> dict[str, object]:
    """Each pile as card numbers, from the table upwards.

    Unknown cards get numbers after the known ones. They cannot be played, so they stay in the
    order in which they are counted here, and each keeps its number from frame to frame.
    """
    spare_numbers = count(len(FULL_DECK))

    def numbers(cards: Iterable[Card]) -> list[int]:
        return [next(spare_numbers) if card == UNKNOWN else _CARD_NUMBERS[card] for card in cards]

    return {
        "columns": [[numbers(down), numbers(up)] for down, up in position.columns],
        "waste": numbers(position.waste),
        "stock": numbers(position.stock)[::-1],
        "foundations": [
            numbers(Card(rank, suit) for rank in range(ACE, top + 1))
            for suit, top in zip(SUITS, position.foundations, strict=True)
        ],
    }
