"""A loss whose traps are too many for the checker is searched again in other orders."""

from klondike_solver import Deal, Rules
from klondike_solver.solver.proofs import claims
from klondike_solver.solver.proofs.certify import certify


def test_another_order_of_moves_leaves_fewer_traps_that_still_prove_the_loss(monkeypatch):
    offered, traps_in_use = [], claims._traps_in_use

    def counting(checker, traps):
        offered.append(len(traps))
        return traps_in_use(checker, traps)

    monkeypatch.setattr(claims, "_traps_in_use", counting)
    assert certify(Deal.from_seed(50157), Rules(draw=3)).is_proved
    monkeypatch.setattr(claims, "_MANY_TRAPS", 0)
    assert certify(Deal.from_seed(50157), Rules(draw=3)).is_proved
    usual, fewest = offered
    assert fewest < usual
