"""The coach's screen. Its taps become the lines that the coach hears."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from ..app.coach import wording
from ..app.coach.interview import Interview
from ..app.coach.session import Coach
from ..app.coach.steps import steps_in
from ..app.questions.coach import Question
from ..app.wording.reasons import describe_reason
from ..app.wording.text import Text
from ..app.wording.words import card_names, counted, sentence, with_card_names
from ..game.errors import IllegalMoveError, InputError
from ..game.moves import Move
from ..game.notebook import Notebook
from ..game.position import Position
from ..game.referee import legal_moves, play, replay
from ..game.view import View
from ..solver.advice.reasons import find_reasons
from .gestures import move_meant
from .jobs import Data, Job, network_needed
from .links import Link, game_of, link_of, request_of
from .showing import blocks_of, moves_in_words, scene_of

_NOT_IN_THE_GAME = ("play-for",)
"""Options that the coach's file does not hold, so a link must."""
_WASTE_ANSWER = 8
"""It follows the columns and the foundations. The page asks it even where the coach would not."""


class _Conversation:
    def __init__(self, coach: Coach, link: Link) -> None:
        self.coach = coach
        self._options = {name: link[name] for name in _NOT_IN_THE_GAME if name in link}

    def stops(self, shown: Notebook) -> list[tuple[Position, int]]:
        """The table before each step of the advice and after the last, and the moves up to it."""
        line, now = self.coach.advice.line, shown.now
        steps = steps_in(shown, line, is_finish=self.coach.is_over)
        starts = accumulate((step.moves for step in steps), initial=0)
        return [(replay(now, line[:start], shown.rules), start) for start in starts]

    def view(self) -> Data:
        coach = self.coach
        game, ahead, saved, advice = coach.game, coach.ahead, coach.to_save, coach.advice
        if not (game and ahead and saved):
            return {"error": coach.reply.error}
        rules, shown, fields = game.rules, game.taking_back(advice.take_back), coach.to_dict()
        text: Text = (
            [wording.describe_advice(shown, advice)]
            if coach.question
            else wording.describe_ending(shown, advice)
        )
        going_back = [
            *wording.describe_take_back(game, advice.take_back, "The table shows the result."),
            *wording.why_go_back(advice),
        ]
        stops = self.stops(shown)
        home = counted(sum(saved.now.foundations), "card")
        return {
            "error": coach.reply.error,
            "draw": rules.draw,
            "scenes": [
                scene_of(position, rules, next(iter(advice.line[start:]), None))
                for position, start in stops
            ],
            "remark": list(map(_without_notation, blocks_of(coach.reply.remark))),
            "isAside": not coach.reply.shows_board,
            "takeBack": blocks_of([going_back]),
            "advice": blocks_of([*text, [f"{wording.OFFER}." if coach.could_explore else ""]]),
            "reasons": _reasons_by_step(shown, advice.line, [start for _, start in stops]),
            "question": coach.question,
            "wanted": fields["cards_wanted"],
            "unseen": list(map(str, View(ahead.now, rules).unseen_cards)),
            "legal": moves_in_words(
                shown.now, [] if game.to_name else legal_moves(shown.now, rules)
            ),
            "explores": game.explores,
            "couldExplore": coach.could_explore,
            "fields": fields,
            "saved": {
                # Before the last moves, so that a reload still lists them.
                "link": link_of(game, rules) | self._options,
                "review": link_of(saved, rules) | self._options if saved.history else None,
                "title": f"Coached from {card_names(up[-1] for _, up in game.start.columns if up)}",
                "standing": "Won" if coach.has_won else f"{home} home",
                "ended": coach.is_over,
            },
        }


def _reasons_by_step(game: Notebook, line: Sequence[Move], starts: list[int]) -> list[str]:
    """A step with no reason of its own is on the way to one that has."""
    rules, steps = game.rules, range(len(starts) - 1)
    deeds: dict[int, list[str]] = {}
    objections = []
    befores = list(accumulate(line, lambda now, move: play(now, move, rules), initial=game.now))
    played = list(zip(befores, line, strict=False))
    for reason in find_reasons(game.now, line, rules):
        if (reason.position, reason.move) not in played:
            objections.append(describe_reason(reason, rules))
        elif reason.kind != "wins":  # The heading says that.
            step = bisect(starts, played.index((reason.position, reason.move))) - 1
            deeds.setdefault(step, []).append(describe_reason(reason, rules))

    def why(step: int) -> list[str]:
        later = [f"Towards step {each + 1}: {deeds[each][0]}" for each in deeds if each > step]
        return deeds.get(step, later[:1]) + (objections if step == 0 else [])

    return [" ".join(why(step)) for step in steps]


def _without_notation(block: Data) -> Data:
    """The grid of chances ends with each move as it would be typed."""
    return block | {"rows": [row[:-1] for row in block["rows"]]} if "rows" in block else block


_open: list[_Conversation] = []
"""The one on the screen."""


def coach(link: Link) -> Job:
    request = request_of("coach", link)
    assert isinstance(request, Question)
    _open.clear()
    if named := request.game.load_if_named([]):
        yield network_needed(named[1], request.player.blind.of(named[0]))
    else:
        yield network_needed(request.game.rule_choice.rules(), request.player.blind)
    begun = yield from request.coach([], lists_steps=True)
    if request.say is not None:
        yield from begun.hear(request.say)
    _open.append(_Conversation(begun, link))
    yield {"view": _open[0].view()}


def tell_coach(line: str = "", gesture: Data | None = None, step: int = 0) -> Job:
    """A line, or a gesture on the table as it is after so many steps of the advice."""
    (conversation,) = _open
    listener = conversation.coach
    if gesture and (game := listener.game):
        position, _ = conversation.stops(game.taking_back(listener.advice.take_back))[step]
        if position.shows_unknown_card:
            raise InputError("first name the card that showed")
        move = move_meant(gesture, position, game.rules)
        try:
            play(position, move, game.rules)
        except IllegalMoveError as error:
            raise InputError(with_card_names(error.reason)) from None
        if step:
            yield from listener.hear(f"did {step}")
        line = f"play {move}"
    yield from listener.hear(line)
    yield {"view": conversation.view()}


def join(link: Link, answers: list[str]) -> Job:
    """For a game under way: the first answer that is refused, the next question, or its link.

    The page asks for the cards by itself, so that they can be entered while the engine loads.
    """
    rules = game_of(link).rule_choice.rules()
    interview = Interview.begin(rules)
    for number, answer in enumerate(answers):
        try:
            if number == _WASTE_ANSWER and interview.topics[:1] != ("waste",):
                if answer != "none":
                    raise InputError("no card is left for the waste")
            elif interview.topics:
                interview = interview.hearing(answer)
        except InputError as error:
            yield {"view": {"refused": number, "error": sentence(with_card_names(str(error)))}}
            return
    if interview.topics:
        yield {"view": {"topic": interview.topics[0], "question": interview.question}}
    else:
        yield {"view": {"link": {**link, **link_of(Notebook.of(interview.deal, rules), rules)}}}
