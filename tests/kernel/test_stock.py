"""Stock reach, against drawing the cards one by one."""

import pytest

from klondike_solver.game.schema import MOST_DRAWN
from klondike_solver.kernel.board.layout import TALON_SIZE
from tests.kernel.probes import stock_reach
from tests.kernel.samples import SCALE, seeded

DRAWS = range(1, MOST_DRAWN + 1)


def tops_by_drawing(slots, drawn, draw):
    tops = slots[:drawn][-1:]
    while drawn < len(slots):
        drawn = min(drawn + draw, len(slots))
        tops.append(slots[drawn - 1])
    return sum(set(tops))


def random_slots(rng):
    share = rng.random()
    return [1 << slot for slot in range(TALON_SIZE) if rng.random() < share]


@pytest.mark.parametrize("draw", DRAWS)
def test_a_pass_reaches_what_drawing_does(draw):
    rng = seeded(draw)
    for slots in [[1 << slot for slot in range(TALON_SIZE)], []] + [
        random_slots(rng) for _ in range(200 * SCALE)
    ]:
        for drawn in range(len(slots) + 1):
            this_pass, next_pass, _ = stock_reach(sum(slots), sum(slots[:drawn]), 0, draw)
            assert this_pass == tops_by_drawing(slots, drawn, draw)
            assert next_pass == tops_by_drawing(slots, 0, draw)


@pytest.mark.parametrize("draw", DRAWS)
def test_the_bound_covers_every_way_of_removing_loose_cards(draw):
    rng = seeded(draw)
    for _ in range(200 * SCALE):
        slots = random_slots(rng)
        loose = rng.sample(slots, rng.randint(0, len(slots)))
        *_, bound = stock_reach(sum(slots), 0, sum(loose), draw)
        for _ in range(10):
            gone = rng.sample(loose, rng.randint(0, len(loose)))
            left = [slot for slot in slots if slot not in gone]
            assert not tops_by_drawing(left, 0, draw) & ~bound
        assert not bound & ~sum(slots)
