"""The screen that solves a deal."""

from ..app.questions.solve import Question, Solution
from ..app.request import Progress
from ..app.wording.loss import WORRY_BACK_WINS, describe_loss
from ..app.wording.solution import describe_stop, describe_totals
from ..app.wording.text import Section
from ..app.wording.words import card_name, describe_deal, listed
from ..game.referee import replay
from ..page.frames import frames_of, outlines
from ..solver.blockage import blocking_cards
from .jobs import SEARCH_MEMORY_MIB, Data, Job, watched
from .links import Link, link_of, request_of
from .showing import blocks_of


def solve(link: Link) -> Job:
    """There is no time limit, since the search can be stopped."""
    request = request_of("solve", {**link, "memory": str(SEARCH_MEMORY_MIB)}, time_limit=0)
    assert isinstance(request, Question)
    deal, rules = request.game.load([])
    start, progress = deal.position(rules), Progress()
    facts = {
        "title": describe_deal(deal),
        "draw": rules.draw,
        "game": link_of(deal, rules),
        "isKnown": not start.has_unknown_cards,
        "frames": list(frames_of(start, (), rules, "Step")),
    }

    def view() -> Data:
        verdict = progress.opening[2:]  # After the heading and the board.
        return facts | {"text": blocks_of(verdict), "status": progress.status or "Searching."}

    answer = yield from watched(request.ask(progress), view)
    solution: Solution = answer.found
    frames = list(frames_of(start, solution.result.moves, rules, "Step"))
    if blocking := blocking_cards(solution.blockage):
        frames[0] |= {"open": True, "outlines": outlines(blocking, "bad")}
    text = blocks_of([*progress.opening[2:], _findings(solution, request), progress.notes])
    yield {"view": facts | {"frames": frames, "text": text, "fields": answer.fields}}


def _findings(solution: Solution, request: Question) -> Section:
    result = solution.result
    start = result.deal.position(result.rules)
    findings = []
    if result.verdict == "unwinnable":
        findings = [part for section in describe_loss(start, solution.blockage) for part in section]
    if blocking := blocking_cards(solution.blockage):
        findings.append(f"At fault, and outlined in red: {listed(map(card_name, blocking))}.")
    if solution.is_won_with_worry_back:
        findings.append(WORRY_BACK_WINS)
    if result.score is not None and result.stopped_by != "unknown-cards":
        findings += describe_totals(result, replay(start, result.moves, result.rules))
    return [*findings, describe_stop(result.stopped_by, request.limits, names_option=False)]
