"""Move generation, apart from any search: the kernel must reach just what the referee does."""

from itertools import islice

from klondike_solver.engine.packing import INDEX_OF, Packed, mask_of
from klondike_solver.game.cards import FULL_DECK, KING, SUITS
from klondike_solver.game.moves import COLUMNS, DRAW, FOUNDATION, RECYCLE
from klondike_solver.game.referee import legal_moves, play
from klondike_solver.kernel.board.bits import DECK, KINGS
from klondike_solver.kernel.board.moves import GO_HOME, LAND
from klondike_solver.kernel.board.state import State
from tests.kernel import probes
from tests.kernel.samples import SCALE, played_game, seeded, small_games
from tests.unpruned import explore


def kernel_moves(game, words):
    return probes.move_set(*probes.legal_moves(game, words))


def is_hop(position, move):
    """Does it only take a card from one parent to the other, or a king to another empty column?"""
    if move.source not in COLUMNS or move.target == FOUNDATION:
        return False
    face_down, face_up = position.columns[move.source - 1]
    return move.card != face_up[0] or (move.card.rank == KING and not face_down)


def referee_moves(position, rules):
    """The most points for each move, after any draws or one hop."""
    starts = [position]
    for _ in range(50):
        draws = [move for move in legal_moves(starts[-1], rules) if move in (DRAW, RECYCLE)]
        starts += [play(starts[-1], move, rules) for move in draws]
    hops = [move for move in legal_moves(position, rules) if is_hop(position, move)]
    starts += [play(position, move, rules) for move in hops]
    points = {}
    for start in starts:
        for move in legal_moves(start, rules):
            if move not in (DRAW, RECYCLE) and not is_hop(start, move):
                code = INDEX_OF[move.card] | (GO_HOME if move.target == FOUNDATION else LAND)
                earned = play(start, move, rules).score - position.score
                points[code] = max(earned, points.get(code, earned))
    return points


def test_whole_deals_have_the_referees_moves_and_points():
    rng = seeded("moves")
    for _ in range(150 * SCALE):
        position, rules = played_game(rng)
        game = Packed(position, rules).game("score")
        start = probes.start_of(game)
        ours = {move: probes.play(game, start, move, 0)[1] for move in kernel_moves(game, start)}
        assert ours == referee_moves(position, rules), (position, rules)
        every_move = probes.move_set(DECK, DECK)
        assert {move for move in every_move if probes.is_legal(game, start, move)} == set(ours)


def outlines_by_kernel(position, rules):
    game = Packed(position, rules).game("verdict")
    absent = mask_of(card for card in FULL_DECK if card.rank <= min(position.foundations))
    states = [probes.start_of(game)]
    seen = set(states)
    for words in states:  # The list grows as it is read.
        for move in kernel_moves(game, words):
            after, _ = probes.play(game, words, move, 0)
            if after not in seen and not absent & ~State(*after).home:
                seen.add(after)
                states.append(after)
    bottoms = int(game["bottoms"][0])
    return {
        (state.locked & ~(state.tops & bottoms & KINGS), state.stock, state.home)
        for state in map(State._make, states)
    }


def unpruned_outlines(position, rules):
    outlines = set()
    for columns, stock, waste, foundations, *_ in explore(position, rules)[0]:
        unmoved = [
            card
            for down, up in columns
            if down or (up and up[0].rank != KING)
            for card in down + up[:1]
        ]
        home = [card for card in FULL_DECK if card.rank <= foundations[SUITS.index(card.suit)]]
        outlines.add((mask_of(unmoved), mask_of(stock + waste), mask_of(home)))
    return outlines


def test_small_games_reach_the_unpruned_positions():
    """An outline is the cards that have not moved in the columns, in the stock, and those home."""
    total = 0
    for position, rules, *_ in islice(small_games(), 300 * SCALE):
        outlines = unpruned_outlines(position, rules)
        assert outlines_by_kernel(position, rules) == outlines, (position, rules)
        total += len(outlines)
    assert total > 3000
