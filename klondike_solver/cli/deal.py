"""`klondike deal`, which can read a file of any length, and judge its deals on every core."""

from collections.abc import Generator, Iterable
from dataclasses import replace

from ..app.questions.deal import Bulk, Question
from ..solver.selection import Candidate, Judgement, Selection
from ..study.inputs.deal_files import DealFile
from ..study.workers.pool import Workers
from .asking import answering, question_command
from .batch.options import DEALS_HELP, worker_options
from .options import DEAL_HELP, json_option


@question_command("deal", epilog=f"{DEAL_HELP}\n\n{DEALS_HELP}")
@worker_options
@json_option
def command(request: Question, workers: Workers, as_json: bool) -> None:
    def judge_all(
        selection: Selection, candidates: Iterable[Candidate]
    ) -> Generator[Judgement | None, None, None]:
        with workers.start(selection.judge) as answer_all:
            for judgements in answer_all(candidates):
                yield from judgements
                yield None

    with answering(replace(request, bulk=Bulk(DealFile, judge_all, not as_json)), as_json):
        pass
