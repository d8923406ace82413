"""What `batch` and `compare` share, which is all but the choice of draw counts."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass

import click

from ...formats.outputs import replacing
from ...formats.seeds.ranges import Seeds
from ...game.errors import IllegalMoveError, InputError, KlondikeError
from ...game.rules import Rules
from ...game.schema import RULE_OPTIONS
from ...solver.limits import Limits
from ...solver.result import Goal
from ...study.batch import Question, default_goal
from ...study.inputs.deal_files import DealFile
from ...study.results.result_file import ResultFile
from ...study.results.row_formats import row_format
from ...study.results.rows import Plan, RowMaker
from ...study.results.statistics import Summary
from ...study.results.summary_file import summary_fields, write_summary
from ...study.run import Run
from ...study.workers.pool import Workers
from ...views.plot import plot
from ...views.summary import summary_text
from ...views.words import counted
from ..console import is_terminal, json_after, note, show, show_json
from ..options import (
    RuleChoice,
    bundle,
    json_option,
    limit_options,
    optimize_option,
    partial_option,
)
from ..progress import ensure_compiled
from ..status import Status
from .options import DealsChoice, worker_options
from .outputs import Outputs, output_options
from .progress import progress_bar, running_rates


@dataclass(frozen=True, kw_only=True)
class Session:
    """The options of a batch, as typed."""

    deals_choice: DealsChoice
    rule_choice: RuleChoice
    optimize: Goal | None
    partial: bool
    limits: Limits
    outputs: Outputs
    workers: Workers
    progress: bool | None
    as_json: bool

    def run(self, draws: Sequence[int | None]) -> None:
        """None is the draw count that the options or the deals' file name."""
        self.outputs.check(inputs=[self.deals_choice.source, self.deals_choice.seeds_from])
        plan = self._plan(draws)
        file = None
        if path := self.outputs.out:
            rows = row_format(path.suffix, numbered=plan.is_numbered)
            file = ResultFile(path, rows, resume=self.outputs.resumes)
        with file or nullcontext():
            run = Run(plan, file, self.outputs.retry)
            try:
                self._solve(run, file)
            except KeyboardInterrupt:
                if run.tally.deals and self.as_json:
                    show_json(self._fields(run, complete=False))
                elif run.tally.deals:
                    show(summary_text(_summaries(run), plan))
                note(f"Interrupted.{self._how_to_go_on(run)}")
                sys.exit(Status.INTERRUPTED)
            except KlondikeError as error:
                advice = self._how_to_go_on(run)
                raise KlondikeError(f"{error}.{advice}" if advice else str(error)) from None
        # Without --out the figures exist nowhere else, so they are shown even if a write fails.
        if self.as_json:
            with json_after(self._fields(run, complete=True)):
                self._save(run)
        else:
            try:
                self._save(run)
            finally:
                show(summary_text(_summaries(run), plan))

    def _plan(self, draws: Sequence[int | None]) -> Plan:
        deals = self.deals_choice.load()
        variants = tuple(self._rules(deals, draw) for draw in draws)
        dealer = "native"
        if isinstance(deals, Seeds):
            dealer = deals.dealer
        else:
            _check_games_in_play(deals, variants)
        question = Question(
            optimize=self.optimize or default_goal(variants[0]),
            partial=self.partial or variants[0].system.is_money,
            limits=self.limits,
            dealer=dealer,
        )
        return Plan(deals, variants, question)

    def _rules(self, deals: Seeds | DealFile, draw: int | None) -> Rules:
        samples = (None,) if isinstance(deals, Seeds) else deals.samples
        rules, *others = {self.rule_choice.rules(deal, draw=draw) for deal in samples}
        for option in RULE_OPTIONS:
            if any(getattr(each, option.name) != getattr(rules, option.name) for each in others):
                flag = option.label if option.metavar else f"{option.label} or --no-{option.label}"
                raise InputError(f"these deals differ on {option.title}: choose one with --{flag}")
        return rules

    def _solve(self, run: Run, file: ResultFile | None) -> None:
        total = run.plan.deals.count * len(run.plan.variants)
        shown = is_terminal(sys.stderr) if self.progress is None else self.progress
        if run.rows_kept:
            retrying = f", {len(run.to_retry):,} of them to retry" if self.outputs.retry else ""
            note(f"Resuming with {run.rows_kept:,} of {counted(total, 'row')}{retrying}.")
        if file and file.is_saved_otherwise:
            note(f"Saving {file.path} again as batch writes it, with all its rows and columns.")
        if run.past_retrying:
            rows = counted(run.past_retrying, "row")
            note(f"Leaving {rows} that already had limits as large: raise them to retry.")
        job = RowMaker(run.plan.question, file.row_format if file else None)
        if self.workers.needs_search_here(*job.parts) and (run.to_retry or run.rows_kept < total):
            ensure_compiled(*job.parts)
        with self.workers.hire(job, *job.parts) as make_rows:
            if file:
                file.begin()
            if run.to_retry:
                with progress_bar("Retrying", len(run.to_retry), 0, str, shown=shown) as on_rows:
                    run.retry(make_rows, on_rows)
            with progress_bar(
                "Solving", total, run.rows_kept, lambda: running_rates(run), shown=shown
            ) as on_rows:
                run.finish(make_rows, on_rows)

    def _how_to_go_on(self, run: Run) -> str:
        if not (self.outputs.out and run.tally.deals):
            return ""
        how = "with --resume in place of --overwrite" if self.outputs.overwrite else "with --resume"
        again = "again" if self.outputs.resumes else how
        return f" The rows so far are in {self.outputs.out}: to go on, run this command {again}."

    def _save(self, run: Run) -> None:
        if path := self.outputs.summary:
            write_summary(path, _summaries(run), run.plan)
        if path := self.outputs.plot:
            with replacing(path) as stream:
                stream.write(plot(_summaries(run), run.plan, path.suffix))

    def _fields(self, run: Run, *, complete: bool) -> dict[str, object]:
        each_draw = [_json_fields(summary, run.plan) for summary in _summaries(run)]
        fields = each_draw[0] if len(each_draw) == 1 else {"draws": each_draw}
        return {**fields, "complete": complete}


def _check_games_in_play(deals: DealFile, variants: Sequence[Rules]) -> None:
    """A saved game can be illegal under the chosen rules. Say so now, not hours into the batch."""
    for index, deal in enumerate(deals if deals.has_games_in_play else (), 1):
        for rules in variants:
            try:
                deal.position(rules)
            except (IllegalMoveError, InputError) as error:
                raise InputError(
                    f"deal {index} does not fit the rules, with draw {rules.draw}: {error}"
                ) from None


def _summaries(run: Run) -> list[Summary]:
    return run.tally.summaries(optimized=run.plan.question.optimize != "none")


def _json_fields(summary: Summary, plan: Plan) -> dict[str, object]:
    fields = summary_fields(summary, plan)
    if plan.question.optimize != "none":
        fields["scores"] = summary.scores.counts if summary.scores else {}
        fields["move_counts"] = summary.lengths.counts if summary.lengths else {}
    return fields


session_options = bundle(
    "session",
    Session,
    optimize_option(None, "none; under Vegas, score"),
    partial_option,
    limit_options,
    output_options,
    worker_options,
    click.option(
        "--progress/--no-progress", default=None, help="Show a bar.  [default: on a terminal]"
    ),
    json_option,
)
"""Goes below `deals_options` and the rule options, whose values it takes in."""
