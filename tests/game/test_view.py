from dataclasses import replace

from klondike_solver import Deal, Rules
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.game.referee import legal_moves
from klondike_solver.game.view import view_of

DEAL = Deal.from_seed(42)


def test_a_dealt_game_shows_seven_cards():
    view = view_of(DEAL, Rules())
    assert len(view.unseen_cards) == view.position.cards().count(UNKNOWN) == 45
    assert view.legal_moves == legal_moves(DEAL.start, Rules())


def test_every_card_of_a_draw_is_seen():
    view = view_of(DEAL.after("draw draw"), Rules())
    assert view.position.waste == DEAL.start.stock[:6]
    assert set(view.position.stock) == {UNKNOWN}


def test_nothing_is_forgotten_at_a_recycle():
    view = view_of(DEAL.after(["draw"] * 8 + ["recycle"]), Rules())
    assert view.position.stock == DEAL.start.stock


def test_a_boards_stock_has_been_seen_but_never_its_face_down_cards():
    view = view_of(replace(DEAL, stock_seen=True), Rules())
    assert view.position.stock == DEAL.start.stock
    assert {card for down, _ in view.position.columns for card in down} == {UNKNOWN}
