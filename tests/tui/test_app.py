"""The game, played through its keys and its mouse on an 80 by 24 screen."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager
from itertools import chain, repeat

import pytest
from textual import events

from klondike_solver.app.play import session
from klondike_solver.app.play.autosave import Autosave
from klondike_solver.app.play.game import PlayedGame
from klondike_solver.app.play.gestures import Spot
from klondike_solver.app.play.record import latest_unfinished
from klondike_solver.game.cards import Card
from klondike_solver.game.deal import Deal
from klondike_solver.game.moves import FOUNDATION, STOCK, WASTE
from klondike_solver.game.rules import Rules
from klondike_solver.solver.solve import solve
from klondike_solver.storage.records import RecordsFile
from klondike_solver.tui.app import KlondikeApp
from tests.app.tables import endgame, moves, record

# J♠ must go home before Q♠ is drawn on top of it, as there is no second pass.
TRAP = Deal(endgame(stock="JS QS KS")), Rules(draw=1, passes=1)


@pytest.fixture
def records(tmp_path):
    return RecordsFile(tmp_path / "records.sqlite3")


def synchronous(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def game(self):
        return self.app.session.game

    def screen(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in strips)

    async def type(self, keys):
        await self.pilot.press(*keys.split())

    async def type_ahead(self, keys):
        """All at once, as a fast typist's keys arrive."""
        for key in keys:
            self.app.post_message(events.Key(key, None))
        await self.pilot.pause()

    async def sees(self, text):
        deadline = time.monotonic() + 30
        while text not in " ".join(self.screen().split()):
            assert self.app.is_running
            assert time.monotonic() < deadline, self.screen()
            await self.pilot.pause(0.01)

    def at(self, pile, card=None):
        spot = (
            Spot(FOUNDATION, card)
            if pile == FOUNDATION
            else Spot(pile, card=card and Card.parse(card))
        )
        board = self.app.game_screen.board
        return board, next(xy for xy, under in board.picture.spots.items() if under == spot)

    async def click(self, *place, **options):
        await self.pilot.click(*self.at(*place), **options)

    async def click_on(self, text):
        lines = self.screen().splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        await self.pilot.click(offset=(lines[y].index(text), y))


@asynccontextmanager
async def playing(records, deal=None, rules=None, *, is_offered=False, blind=False):
    autosave, rules = Autosave(records), rules or Rules()
    sitting = session.Session(autosave, rules, deals_blind=blind)
    if is_offered:
        sitting.start(autosave.resume(latest_unfinished(records.games())))
    elif deal:
        sitting.start(PlayedGame.begin(deal, rules))
    app = KlondikeApp(sitting, is_offered=is_offered)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        yield Player(pilot)
    sitting.pause()
    autosave.close()


def keys_for(move):
    if STOCK in (move.source, move.target):
        return ["space"]
    return [{WASTE: "w", FOUNDATION: "f"}.get(pile, str(pile)) for pile in move[1:]]


@synchronous
async def test_a_whole_game_is_won_by_keys_and_recorded(records):
    best = solve(Deal.from_seed(42))
    records.save(record(score=100, seconds=0.001, move_count=1))
    async with playing(records, best.deal) as player:
        # The game plays the last moves by itself, and ignores their keys.
        await player.type_ahead([key for move in best.moves for key in keys_for(move)])
        await player.sees(f"Score {best.score} {best.score}")
        await player.sees("A new record: best score!")
    saved = records.games()[-1]
    assert (saved.outcome, saved.seed, saved.assisted) == ("won", "42", False)
    assert saved.score == saved.optimal_score == best.score
    assert saved.seconds > 0
    end = best.deal.after(moves(saved.moves)).position(Rules())
    assert (end.is_won, end.score, end.move_count) == (True, saved.score, saved.move_count)


@synchronous
async def test_a_game_is_won_with_the_mouse(records):
    start = endgame("KD KC | QH", "KS", "KH | QS JD", "QD | QC JH", stock="JC JS")
    async with playing(records, Deal(start)) as player:
        await player.click(3, "QS")
        await player.click(2, "KS")
        await player.sees("Q♠ does not fit on K♠")
        await player.click(1, "QH")  # A refused click picks up the card under it instead.
        await player.click(2, "KS")
        await player.click(3, "JD", times=2)
        await player.click(4, "JH", button=3)
        await player.click(STOCK)
        await player.pilot.mouse_down(*player.at(WASTE))
        await player.pilot.mouse_up(*player.at(2))
        await player.click(WASTE)
        await player.click(FOUNDATION, "H")  # Any foundation will do.
        assert list(player.game.moves) == moves("QH:1-2 JD:3-F JH:4-F draw JS:W-2 JC:W-F")
        await player.click_on("undo")
        assert len(player.game.moves) == 5
        await player.click_on("all home")
        await player.sees("You won!")
        await player.sees("Luck:")  # The box has stopped growing.
        await player.click_on("quit")
        assert player.app.return_code == 0
    assert [(game.outcome, game.score) for game in records.games()] == [("won", 145)]


@synchronous
async def test_the_arrow_keys_play_too(records):
    async with playing(records, Deal(endgame("KD | QH", "KH | KS", stock="KC"))) as player:
        await player.type("right enter right enter up left enter right enter left left enter")
        assert list(player.game.moves) == moves("QH:1-2 draw KC:W-F")


@synchronous
async def test_worry_back_can_choose_between_two_foundations(records):
    deal = Deal(endgame("KD KH | KS", stock="KC"))
    async with playing(records, deal, Rules(worry_back=True)) as player:
        await player.type("f 1 u f f f f 1")
        assert list(player.game.moves) == moves("QH:F-1")
        await player.sees("Score -15")


@synchronous
async def test_a_lost_game_names_the_move_that_lost_it(records):
    async with playing(records, *TRAP) as player:
        await player.type("d d d w w")
        await player.sees("No move leads anywhere")
        await player.type_ahead("gy")  # Before the question is even on the screen.
        await player.sees("Move 2, drawing, lost the game.")
        await player.sees("foundation still wins.")
        await player.sees("Score 5 35")
        await player.type("b")
        assert list(player.game.moves) == moves("draw")
        await player.type("a")
        await player.sees("5 points short of the optimal score")
    assert [game.outcome for game in records.games()] == ["lost", "won"]


@synchronous
async def test_can_i_still_win_and_stepping_back(records):
    async with playing(records, *TRAP) as player:
        await player.type("d c")
        await player.sees("Yes, this game can still be won")
        await player.type("d d c")
        await player.sees("cannot be won from here")
        await player.type("b")
        await player.sees("Back 2 moves: the game was lost by drawing.")
        assert list(player.game.moves) == moves("draw")


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("h", "Hint:"),
        ("c", "Yes, this"),
        ("b", "no need to step back"),
        ("t", "Fair hint:"),
        ("o", "With help"),
    ],
)
@synchronous
async def test_the_solver_is_help_and_undo_is_not(records, key, answer):
    async with playing(records, Deal.from_seed(42)) as player:
        await player.type("space u")
        assert not records.games()[0].assisted
        await player.type(key)
        await player.sees(answer)
        await player.type("r y space")
    assert [(game.outcome, game.assisted) for game in records.games()] == [
        ("lost", True),
        ("unfinished", True),
    ]


@synchronous
async def test_redo_the_live_chance_and_the_fair_review(records):
    deal, rules = TRAP
    async with playing(records, deal.after("draw"), rules) as player:
        await player.type("o d u u y y y")
        await player.sees("nothing to redo")
        assert list(player.game.moves) == moves("draw draw")
        await player.sees("Chance ")
        await player.type("u t")
        await player.sees("Fair hint: J♠ can go home, since no card is left")
        await player.type("t y")
        assert list(player.game.moves) == moves("draw JS:W-F")
        await player.type("d d")
        await player.sees("Chance 100%")
        await player.type("w w g y")
        await player.sees("Judged by what you could see")


@synchronous
async def test_any_part_of_a_run_goes_to_a_space_and_a_target_ends_the_game(records):
    start = endgame("TC | KS QH JS", "KH | QS JH", "KC | QC", stock="JC")
    rules = Rules(spaces="any", scoring="windows", target="cards:JS")
    async with playing(records, Deal(start), rules) as player:
        await player.type("1 4 u 1 minus 4 u 3 3 u")
        await player.click(1, "JS")
        await player.click(5)
        assert list(player.game.moves) == moves("JS:1-5")
        await player.type("u 1 minus 4")
        assert list(player.game.moves) == moves("QH:1-4")
        await player.type("a")
        await player.sees("You won!")
        assert list(player.game.moves[-1:]) == moves("JS:4-F")
    assert [(game.outcome, game.rules) for game in records.games()] == [("won", rules)]


@synchronous
async def test_following_the_hints_wins(records):
    rules = Rules.vegas(draw=1)
    async with playing(records, Deal(endgame("KH | QH", stock="JS QS KS")), rules) as player:
        while not player.game.has_ended:
            await player.type("h")
            await player.sees("Hint:")
            await player.type("h")
        await player.sees("Score $25 $25")


@synchronous
async def test_play_goes_on_while_the_solver_thinks_and_a_stale_answer_is_dropped(
    records, monkeypatch
):
    events = set()

    def endless_search(*_):
        try:
            while True:
                yield events.add("thinking")
        finally:
            events.add("dropped")

    monkeypatch.setattr(session, "solve_in_slices", endless_search)
    async with playing(records, Deal.from_seed(42)) as player:
        await player.type("c")
        await player.sees("Thinking")
        while not events:
            await player.pilot.pause(0.01)
        await player.type("space")
        await player.sees("Moves 1")
        assert events == {"thinking", "dropped"}
        assert not player.game.assisted
        assert "can still be won" not in player.screen()


@pytest.mark.parametrize(("blind", "seed"), [(False, 42), (True, 2)])
@synchronous
async def test_a_lost_deal_is_dealt_only_blind(records, monkeypatch, blind, seed):
    monkeypatch.setattr(session, "random_seed", chain([2], repeat(42)).__next__)
    async with playing(records, blind=blind) as player:
        await player.sees(f"Seed {seed},")
    assert records.games() == []


@synchronous
async def test_every_move_is_saved_and_the_game_resumes(records):
    async with playing(records, Deal.from_seed(42), Rules(draw=1)) as player:
        await player.type("space space")
        assert records.games()[0].moves == "draw draw"  # What a kill would leave.
        await player.type("n n q")
    seconds = records.games()[0].seconds
    async with playing(records, is_offered=True) as player:
        await player.sees("Your last game is unfinished")
        await player.type("enter space")
        await player.sees("Seed 42, draw 1 Score 0 Moves 3")
    (saved,) = records.games()
    assert (saved.outcome, saved.moves) == ("unfinished", "draw draw draw")
    assert saved.seconds > seconds > 0


@synchronous
async def test_the_help_fits_and_stops_the_clock(records):
    async with playing(records, Deal.from_seed(42)) as player:
        await player.type("space question_mark")
        await player.sees("How to play")
        await player.sees("esc close")
        assert not player.game.clock.is_running
        await player.type("space escape")
        assert player.game.clock.is_running
        assert len(player.game.moves) == 1
