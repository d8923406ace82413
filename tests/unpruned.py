"""The unpruned search: it tries every legal move of the plain game, and prunes nothing.

It takes three liberties. The order of the columns is ignored. Ranks that start with all four cards
home are treated as absent from the deck, so that they are never worried back. And a score that
could fall for ever is followed only while it could still come back.

The referee is too slow to play a million positions, so `steps_from` says the rules again on bare
tuples. A test holds it to `steps_by_referee`, position by position.
"""

from collections import deque
from typing import NamedTuple

from klondike_solver.game.cards import FULL_DECK, KING, SUITS
from klondike_solver.game.moves import FOUNDATION
from klondike_solver.game.position import Column, Position
from klondike_solver.game.referee import legal_moves, play

_WON = (KING,) * len(SUITS)
_SUIT_INDEX = {suit: index for index, suit in enumerate(SUITS)}
_FITTING = {below: {card for card in FULL_DECK if card.fits_on(below)} for below in FULL_DECK}
_KINGS = {card for card in FULL_DECK if card.rank == KING}


class TooLargeError(Exception):
    """The game has more positions than the caller will wait for."""


class Truth(NamedTuple):
    """Totals cover the whole game, as a `Result`'s do.

    A win is a line that ends where it first meets the target. The lines that count for `score` are
    the wins, or every line if there is no win. A target that is a score leaves no score to improve.
    """

    verdict: str
    score: int
    fewest_moves: int | None  # Of any win.
    fewest_moves_at_score: int
    positions: int


def solve_slowly(position, rules, most_positions=None, absent=None):
    places, steps = explore(position, rules, most_positions, absent)
    wins = [number for number, place in enumerate(places) if _is_met(place, rules)]

    by_score = _least_costs(steps, weight_of_a_point=1)
    loss, moves_at_score = min(by_score[number] for number in wins or by_score)
    fewest_moves = None
    if wins:
        by_length = _least_costs(steps, weight_of_a_point=0)
        fewest_moves = position.move_count + min(by_length[number][1] for number in wins)
    return Truth(
        verdict="winnable" if wins else "unwinnable",
        score=position.score - loss,
        fewest_moves=fewest_moves,
        fewest_moves_at_score=position.move_count + moves_at_score,
        positions=len(places),
    )


def explore(position, rules, most_positions=None, absent=None):
    """Every place that can be reached, the start first, and the steps from each, by number."""
    absent = min(position.foundations) if absent is None else absent
    places = [_place_of(position, rules)]
    numbers = {places[0]: 0}
    steps = []
    for place in places:  # The list grows as it is read.
        steps.append([])
        is_over = place[3] == _WON or _is_met(place, rules) or _is_sunk(place, position, rules)
        for after, points, moves in () if is_over else steps_from(place, rules, absent):
            number = numbers.setdefault(after, len(places))
            if number == len(places):
                if number == most_positions:
                    raise TooLargeError
                places.append(after)
            steps[-1].append((number, points, moves))
    return places, steps


def _least_costs(steps, weight_of_a_point):
    """Bellman and Ford's relaxation of (points lost, moves). No circle of places gains points."""
    least = {0: (0, 0)}
    pending = deque([0])
    while pending:
        number = pending.popleft()
        loss, length = least[number]
        for after, points, moves in steps[number]:
            cost = loss - weight_of_a_point * points, length + moves
            if after not in least or cost < least[after]:
                least[after] = cost
                pending.append(after)
    return least


def _tracks_score(rules):
    """Does what can follow depend on the score? Then it is part of a place."""
    return rules.score_table.floor is not None or rules.aim.score is not None


def _is_sunk(place, start, rules):
    """With a score to reach: has it fallen so far that all the cards could not restore it?"""
    points = rules.score_table
    if rules.aim.score is None or points.floor is not None:
        return False
    columns, stock, waste, foundations, _, score = place
    home = sum(foundations)
    score += max(points.to_foundation * (end - home) for end in (0, len(FULL_DECK)))
    score += max(points.waste_to_column, 0) * len(stock + waste)
    score += max(points.turn_up, 0) * sum(len(down) for down, _ in columns)
    score += max(points.recycle, 0) * (rules.passes or 0)
    return score < start.score


def _is_met(place, rules):
    return rules.aim.is_met(Position((), (), (), place[3], score=place[5]))


def _place_of(position, rules):
    """A *place* is a position's first six fields, with the columns sorted."""
    columns, stock, waste, foundations, recycles, score = position[:6]
    recycles = recycles if rules.passes else min(recycles, rules.score_table.free_recycles)
    score = score if _tracks_score(rules) else 0
    return tuple(sorted(columns)), stock, waste, foundations, recycles, score


def steps_by_referee(place, rules, absent):
    """For each legal move: the place after it, its points, and what it adds to the move count."""
    position = Position(tuple(Column(*column) for column in place[0]), *place[1:])
    for move in legal_moves(position, rules):
        if move.source != FOUNDATION or move.card.rank > absent:
            after = play(position, move, rules)
            yield _place_of(after, rules), after.score - position.score, after.move_count


def steps_from(place, rules, absent):
    score, tracks_score, floor = place[5], _tracks_score(rules), rules.score_table.floor
    for after, points, moves in _steps_without_score(place[:5], rules, absent):
        if floor is not None:
            points = max(points, floor - score)
        yield (*after, score + points if tracks_score else 0), points, moves


def _steps_without_score(place, rules, absent):
    columns, stock, waste, foundations, recycles = place
    points = rules.score_table
    if stock:
        drawn, undrawn = stock[: rules.draw], stock[rules.draw :]
        yield (columns, undrawn, waste + drawn, foundations, recycles), 0, 1
    elif waste and (rules.passes is None or recycles + 1 < rules.passes):
        is_free = recycles < points.free_recycles
        counted = recycles + bool(rules.passes or is_free)
        yield (columns, waste, (), foundations, counted), 0 if is_free else points.recycle, 0

    for_a_space = _KINGS if rules.spaces == "kings" else FULL_DECK
    wanted = [_FITTING[up[-1]] if up else for_a_space for _, up in columns]

    def landings(run, columns, waste, foundations, earned, source=None):
        for target, cards in enumerate(wanted):
            if run[0] in cards and target != source:
                down, up = columns[target]
                after = sorted(_replaced(columns, target, (down, up + run)))
                yield (tuple(after), stock, waste, foundations, recycles), earned, 1

    def homing(card, columns, waste, earned):
        after = _replaced(foundations, _SUIT_INDEX[card.suit], card.rank)
        earned += points.to_foundation
        return (tuple(sorted(columns)), stock, waste, after, recycles), earned, 1

    def is_due(card):
        return foundations[_SUIT_INDEX[card.suit]] == card.rank - 1

    if waste:
        yield from landings(waste[-1:], columns, waste[:-1], foundations, points.waste_to_column)
        if is_due(waste[-1]):
            yield homing(waste[-1], columns, waste[:-1], 0)

    for suit, top in enumerate(foundations):
        if rules.worry_back and top > absent:
            run, lower = (FULL_DECK[suit * KING + top - 1],), _replaced(foundations, suit, top - 1)
            yield from landings(run, columns, waste, lower, points.foundation_to_column)

    for source, (down, up) in enumerate(columns):
        for depth, card in enumerate(up):
            turns_up = depth == 0 and down
            left = (down[:-1], down[-1:]) if turns_up else (down, up[:depth])
            rest, earned = _replaced(columns, source, left), points.turn_up if turns_up else 0
            yield from landings(up[depth:], rest, waste, foundations, earned, source)
            if card == up[-1] and is_due(card):
                yield homing(card, rest, waste, earned)


def _replaced(items, index, item):
    return (*items[:index], item, *items[index + 1 :])
