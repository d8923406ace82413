"""The screen on which a game is played."""

import random
from collections.abc import Generator
from datetime import date
from itertools import islice
from typing import Any

from ..app.play.autosave import Autosave
from ..app.play.game import PlayedGame
from ..app.play.session import Message, Session, random_deal
from ..app.request import Progress
from ..app.wording.line import Step
from ..app.wording.odds import describe_mean_score, percentage
from ..app.wording.words import card_name, clock_time, describe_deal, describe_score
from ..game.deal import Deal
from ..game.errors import InputError
from ..game.view import moments_of
from ..solver.blind.players import BlindPlayer
from .gestures import move_meant
from .jobs import Data, Job, network_needed, watched
from .links import Link, link_of, request_of
from .records import Shelf, record_of, saved_game
from .showing import blocks_of, moves_in_words, scene_of

_SEEDS_FOR_EACH_DAY = 1000
# In nodes, so that the day's deal is the same on every device.
_DEALING = {"count": 1, "time_limit": 0, "max_nodes": 100_000, "memory": 32}


class _Seat:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.needs_network = False

    @property
    def game(self) -> PlayedGame:
        assert self.session.game is not None
        return self.session.game

    def act(self, action: Any, gesture: Data | None, move: str | None) -> None:
        session, game = self.session, self.game
        if gesture and not game.has_ended:
            session.play(move_meant(gesture, game.position, game.rules))
        elif move:
            session.play(move)
        elif action in ("give_up", "restart", "retry_from_winnable", "pause", "save_clock"):
            getattr(session, action)()
        elif action == "resume":
            if session.is_under_way:
                game.clock.start()
        elif action:
            self.needs_network |= action in ("fair_hint", "chance")
            session.do(action)

    def saved(self, game: PlayedGame) -> Data | None:
        record = self.session.autosave.record_of(game)
        return saved_game(game, record) if record else None

    def view(self) -> Data:
        session, game = self.session, self.game
        if game.assisted and not (game.has_ended or session.autosave.record_of(game)):
            session.autosave.save(game)  # Or a reload would forget the help.
        (text, suggests, hint), summary = session.message, session.summary
        return {
            "title": describe_deal(game.deal.up_to(0)),
            "link": link_of(game.deal, game.rules),
            "draw": game.rules.draw,
            "scene": scene_of(game.view.position, game.rules, hint),
            "legal": moves_in_words(game.position, [] if game.has_ended else game.legal_moves),
            "message": text,
            "suggests": suggests,
            "lastMove": _describe_last_move(game),
            "figures": self._figures(),
            "showsChance": session.shows_chance,
            "isRunning": game.clock.is_running,
            "isUnderWay": session.is_under_way,
            "won": game.is_won if game.has_ended else None,
            "summary": summary and blocks_of(summary.describe()),
            "canRetry": bool(summary and summary.winnable_until is not None),
            "saved": self.saved(game),
        }

    def _figures(self) -> dict[str, str]:
        game, odds = self.game, self.session.odds
        figures = {
            "Score": describe_score(game.score, game.rules),
            "Moves": str(game.position.move_count),
            "Time": clock_time(game.clock.seconds),
        }
        if game.rules.passes is not None:
            figures["Pass"] = f"{game.position.recycles + 1} of {game.rules.passes}"
        if not self.session.shows_chance:
            return figures
        if odds and odds.expected_score is not None:
            return figures | {"Expect": describe_mean_score(odds.expected_score, game.rules)}
        return figures | {"Chance": percentage(odds.chance, exact=odds.exact) if odds else "…"}

    def think(self) -> Job:
        """The page's next request drops this job, and goes on with the session's work."""
        session = self.session

        def findings() -> list[object]:
            summary = vars(session.summary).values() if session.summary else ()
            return [session.message, session.odds, *summary]

        if self.needs_network or session.summary:
            yield network_needed(self.game.rules, BlindPlayer().of(self.game.deal))
        before = findings()
        while session.think():
            now = findings()
            has_changed = list(map(id, now)) != list(map(id, before))
            before = now
            yield {"view": self.view()} if has_changed else None


def _describe_last_move(game: PlayedGame) -> str:
    """For a screen reader."""
    if not (moves := game.moves):
        return ""
    step = Step(moves[-1], 1, game.position_after(len(moves) - 1), game.position)
    shows = f" {card_name(card)} shows." if (card := step.card_shown) else ""
    return f"Move {len(moves)}: {step.in_words(whole_run=True)}.{shows}"


_taken: list[_Seat] = []
"""The one on the screen."""


def play(link: Link, record: Data | None, others: list[Data]) -> Job:
    """Go on with a saved game, or else begin the one that the link names or asks for."""
    _taken.clear()
    autosave = Autosave(Shelf(others))
    if record is None:
        game = yield from _begin(link)
    else:
        saved = record_of(record)
        game = autosave.resume(saved)
    seat = _Seat(Session(autosave, game.rules))
    seat.session.start(game)
    if record is not None and saved.outcome == "lost":
        seat.session.give_up()
    _taken.append(seat)
    yield {"view": seat.view()}
    yield from seat.think()


def act(action: str | None = None, gesture: Data | None = None, move: str | None = None) -> Job:
    """`passing` has the tables between several moves, and `left` a game that has been replaced."""
    if not _taken:
        return
    (seat,) = _taken
    game, played = seat.game, len(seat.game.moves)
    try:
        seat.act(action, gesture, move)
    except InputError as error:
        seat.session.message = Message(f"{str(error)[:1].upper()}{str(error)[1:]}.")
    view = seat.view()
    if seat.game is not game:
        view["left"] = {"saved": seat.saved(game)}
    elif len(game.moves) > played + 1:
        moments = islice(moments_of(game.deal, game.rules), played + 1, len(game.moves))
        view["passing"] = [scene_of(each.view(game.rules).position, game.rules) for each in moments]
    yield {"view": view}
    yield from seat.think()


def _begin(link: Link) -> Generator[Data | None, None, PlayedGame]:
    options = dict(link)
    day = options.pop("day", None)
    choice = request_of("deal", options).game
    if named := choice.load_if_named([]):
        return PlayedGame.begin(*named)
    rules = choice.rule_choice.rules()
    if day is None and not {"winnable", "difficulty"} & set(options):
        return PlayedGame.begin(random_deal(), rules)
    first = random.randrange(1, 10**9) if day is None else _first_seed_of(day)
    options |= {"seeds": f"{first}..{first + 10**6}", "winnable": "yes"}
    progress = Progress()
    work = request_of("deal", options, **_DEALING).ask(progress)
    answer = yield from watched(work, lambda: {"dealing": f"Looking for a deal. {progress.status}"})
    found: Any = answer.fields["deals"]
    if not found:
        raise InputError("no such deal was found")
    return PlayedGame.begin(Deal.from_seed(int(found[0]["seed"])), rules)


def _first_seed_of(day: str) -> int:
    try:
        return int(f"{date.fromisoformat(day):%Y%m%d}") * _SEEDS_FOR_EACH_DAY
    except ValueError:
        raise InputError(f"a day is written as 2027-01-31, not {day[:40]!r}") from None
