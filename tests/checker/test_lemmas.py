"""The lemmas of docs/proofs/certificates.md, held to the referee move by move."""

from dataclasses import replace

from klondike_solver.checker.facts import Game
from klondike_solver.checker.sets import BIT, CARD, DECK, and_above, below, children, pairs, parents
from klondike_solver.checker.sets import set_of as bits
from klondike_solver.game.cards import FULL_DECK, SUITS
from klondike_solver.game.moves import DRAW, FOUNDATION, RECYCLE, WASTE
from klondike_solver.game.referee import Table, play
from klondike_solver.game.schema import RULE_NAMES
from klondike_solver.game.scoring import Points
from tests.checker.games import random_knot
from tests.kernel.samples import SCALE, played_game, seeded
from tests.small_positions import (
    NEW_OPTIONS,
    game_with_options,
    random_points,
    random_rules,
    random_target,
)


def test_the_lemmas_know_every_rule():
    """A new option or way of scoring needs new lemmas before the checker may ignore it."""
    assert RULE_NAMES == ("draw", "passes", "worry_back", "scoring", "spaces", "target", "points")
    assert len(Points._fields) == 8


def test_sets_of_cards():
    for card, bit in BIT.items():
        suit = [other for other in FULL_DECK if other.suit == card.suit]
        assert below(bit) == bits(other for other in suit if other.rank < card.rank)
        assert and_above(bit) == bits(other for other in suit if other.rank >= card.rank)
        pair, both = pairs(bit)
        assert (both, pairs(pair)) == (0, (pair, pair))
        assert parents(pair) == bits(other for other in FULL_DECK if card.fits_on(other))
        assert children(pair) == bits(other for other in FULL_DECK if other.fits_on(card))


def test_merged_facts_or_a_branch_describe_the_position_after_every_real_move():
    rng, followed = seeded("lemmas"), 0
    for scoring, spaces, kind in [*NEW_OPTIONS, *[(None, "kings", "score")] * 15] * 4 * SCALE:
        if scoring and rng.random() < 0.4:
            start, rules = game_with_options(rng, scoring, spaces, kind, (12, 25))
        else:
            rules = replace(random_rules(rng), scoring=scoring or "standard", spaces=spaces)
            rules = rules if scoring else random_points(rng, rules)
            start, _ = played_game(rng, rng.choice([0, 60]), rules)
            rules = replace(rules, target=random_target(rng, start, rules, kind))
        game, knot, table = Game(start, rules), random_knot(rng), Table(start, rules)
        assert describes(game, game.start, start, start, 0)
        facts, moved = game.merged(game.start, knot), game.start.moved
        for _ in range(60):
            if not (moves := table.legal_moves()):
                break
            table.play(move := rng.choices(moves, map(appeal, moves))[0])
            moved |= 0 if move in (DRAW, RECYCLE) else BIT[move.card]
            now = table.position()
            if not describes(game, facts, start, now, moved):
                branches = game.branches(facts, knot)
                fitting = [b for b in branches if describes(game, b, start, now, moved)]
                assert fitting, (start, rules, knot, move)
                facts, followed = game.merged(rng.choice(fitting), knot), followed + 1
            assert game.may_succeed(facts) or not rules.aim.is_met(now)
    assert followed > 500


def appeal(move):
    return 8 if move.target == FOUNDATION or move.source in (WASTE, FOUNDATION) else 3


def describes(game, facts, start, now, moved):
    moved |= game.start.moved
    heights = dict(zip(SUITS, now.foundations, strict=True))
    home = bits(card for card in CARD.values() if card.rank <= heights[card.suit])
    reach, drawn = bits(now.waste[-1:]), now
    while drawn.stock:
        drawn = play(drawn, DRAW, game.rules)
        reach |= BIT[drawn.waste[-1]]
    up = bits(card for column in now.columns for card in column.face_up)
    within = [
        (facts.moved, moved),
        (moved, facts.maybe_moved),
        (home, facts.home),
        (up, facts.up),
        (reach, facts.reach),
    ]
    points = game.rules.score_table
    worth = points.to_foundation * sum(now.foundations)
    worth -= max(points.waste_to_column, 0) * len(now.stock + now.waste)
    worth -= points.turn_up * sum(len(column.face_down) for column in now.columns)
    return (
        not any(part & ~whole & DECK for part, whole in within)
        and facts.recycles <= now.recycles - start.recycles
        and (game.aim.score is None or now.score <= facts.credit + worth)
    )
