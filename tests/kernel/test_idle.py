"""Putting off idle moves may neither lose a win nor lengthen it."""

from collections import defaultdict

import pytest

from klondike_solver import Rules
from klondike_solver.game.cards import FULL_DECK
from klondike_solver.kernel.board.bits import DECK
from klondike_solver.kernel.board.moves import CARD
from klondike_solver.kernel.board.state import State
from klondike_solver.kernel.packing import Packed, mask_of
from klondike_solver.kernel.prune.cuts import IDLE_MOVES, TABLE
from klondike_solver.solver.budget import Budget
from klondike_solver.solver.limits import Limits
from tests.kernel import probes
from tests.kernel.samples import SCALE, played_game, seeded
from tests.small_positions import small_game
from tests.twin import TooLargeError, solve_slowly


def state_graph(position, game, most_states=1500):
    """Each state's moves and where they lead. The ranks that began wholly home stay there."""
    absent = mask_of(card for card in FULL_DECK if card.rank <= min(position.foundations))
    graph, waiting = {}, [State(*probes.start_of(game))._replace(waste=0)]
    while waiting:
        if (state := waiting.pop()) in graph:
            continue
        if len(graph) == most_states:
            return {}
        graph[state] = {}
        for move in probes.move_set(*probes.legal_moves(game, state[:])):
            after = State(*probes.play(game, state[:], move, 0)[0])._replace(waste=0)
            if not absent & ~after.home:
                graph[state][move] = after
                waiting.append(after)
    return graph


def distances_to_the_win(graph):
    sources = defaultdict(list)
    for state, moves in graph.items():
        for after in moves.values():
            sources[after].append(state)
    reached = [state for state in graph if state.home == DECK]
    distances = dict.fromkeys(reached, 0)
    for state in reached:  # The list grows as it is read.
        for source in sources[state]:
            if source not in distances:
                distances[source] = distances[state] + 1
                reached.append(source)
    return distances


@pytest.mark.parametrize("worry_back", [False, True])
def test_some_shortest_win_starts_with_a_move_that_is_tried(worry_back):
    rng, rules = seeded("idle"), Rules(draw=1, worry_back=worry_back)
    states = put_off = 0
    while states < 15_000 * SCALE:
        position, _ = small_game(rng, (8, 16), rules)
        game = Packed(position, rules).game("verdict")
        graph = state_graph(position, game)
        distances = distances_to_the_win(graph)
        for state in filter(distances.get, graph):
            best = {
                m for m, to in graph[state].items() if distances.get(to) == distances[state] - 1
            }
            for spares_safe_cards in (True, False):
                tried = probes.move_set(*probes.urgent_moves(game, state[:], spares_safe_cards))
                assert best & tried, (position, state)
            states += 1
            put_off += bool(best - tried)
    assert put_off > 200, "too few moves were put off to show much"


def legal_after(game, words, line):
    """The moves that the line leads to, or none if it is illegal."""
    for move in line:
        if not probes.is_legal(game, words, move):
            return set()
        words, _ = probes.play(game, words, move, 0)
    return probes.move_set(*probes.legal_moves(game, words))


def column_moves_with_their_aids(rng, game, start):
    """Play aids at random. Each column move that they allow comes with just those that it needs."""
    unmoved = State(*start).stock | State(*start).home
    in_columns, line, seen = ~unmoved, [], legal_after(game, start, [])
    legal = seen
    while aids := sorted(move for move in legal if unmoved >> (move & CARD) & 1):
        line.append(rng.choice(aids))
        unmoved ^= 1 << (line[-1] & CARD)
        legal = legal_after(game, start, line)
        for move in (move for move in legal - seen if in_columns >> (move & CARD) & 1):
            needed = line
            for aid in reversed(line):
                fewer = [other for other in needed if other != aid]
                needed = fewer if move in legal_after(game, start, fewer) else needed
            yield move, needed
        seen = seen | legal


def test_in_whole_deals_an_aid_of_every_column_move_is_tried():
    """Small games have too few ranks for aids that wait for one another."""
    rng, rules, chains = seeded("aids"), Rules(draw=1, worry_back=True), 0
    for _ in range(400 * SCALE):
        position, _ = played_game(rng, rules=rules)
        game = Packed(position, rules).game("verdict")
        start = probes.start_of(game)
        tried = probes.move_set(*probes.urgent_moves(game, start, False))
        for move, aids in column_moves_with_their_aids(rng, game, start):
            assert tried.intersection(aids), (position, move, aids)
            chains += len(aids) > 2
    assert chains > 30


def test_the_cut_alone_agrees_with_the_twin():
    rng, verdicts = seeded("idle twin"), []
    while len(verdicts) < 150 * SCALE:
        position, rules = small_game(rng, (6, 12), Rules(draw=1, worry_back=rng.random() < 0.5))
        try:
            verdicts.append(solve_slowly(position, rules, 500).verdict == "winnable")
        except TooLargeError:
            continue
        game = probes.small_game_of(Packed(position, rules), "verdict", cuts=IDLE_MOVES | TABLE)
        search = probes.ENGINE.line_search(game, 1 << 24)
        assert Budget(Limits()).finds_a_line(search) == verdicts[-1], (position, rules)
    assert 20 < sum(verdicts) < len(verdicts) - 20
