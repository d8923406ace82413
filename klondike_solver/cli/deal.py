"""`klondike deal`: show deals, convert them, or pick out the winnable ones."""

import sys
from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from itertools import groupby, islice

import click

from ..formats.deals import FORMATS, caveat, is_link, left_out, write_deal
from ..formats.seeds.ranges import Seeds
from ..game.cards import deck_line
from ..game.deal import Deal
from ..game.errors import InputError
from ..game.rules import Rules, describe_rules
from ..solver.limits import Limits
from ..solver.result import Result
from ..study.batch import solve_many
from ..study.inputs.deal_files import DealFile
from ..study.workers.pool import Workers
from ..views.words import counted, listed
from .batch.options import DEALS_HELP, DealsChoice, seeds_from_option, seeds_option, worker_options
from .console import note, show, show_json
from .options import (
    DEAL_HELP,
    DealChoice,
    RuleChoice,
    deal_options,
    json_option,
    limit_options,
    remarks_on,
    rule_options,
)
from .progress import StatusLine, ensure_compiled
from .status import Status

_Deals = Seeds | DealFile | list[Deal]
# How --winnable lists a deal by default. One that these cannot describe gets a board.
_SEED = "seed"
_DECK_IF_ENOUGH = "deck if enough"


@click.command(epilog=f"{DEAL_HELP}\n\n{DEALS_HELP}")
@deal_options
@seeds_option
@seeds_from_option
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS, case_sensitive=False),
    metavar="NAME",
    help=f"{', '.join(FORMATS)}.  [default: board; with --winnable, seeds or deck lines]",
)
@click.option("--winnable", is_flag=True, help="Print only the deals that can be won.")
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="Stop after N deals.")
@rule_options
@limit_options
@worker_options
@json_option
def command(
    game: DealChoice,
    seeds: str | None,
    seeds_from: str | None,
    format_name: str | None,
    winnable: bool,
    count: int | None,
    rule_choice: RuleChoice,
    limits: Limits,
    workers: Workers,
    as_json: bool,
) -> None:
    """Show a DEAL or DEALS, convert them for another program, or select the winnable ones."""
    deals = _load(game, DealsChoice(seeds=seeds, seeds_from=seeds_from), rule_choice)
    is_single = isinstance(deals, list) or (isinstance(deals, DealFile) and deals.count == 1)
    shortest = _SEED if game.source is None else _DECK_IF_ENOUGH
    printer = _Printer(format_name or (shortest if winnable else "board"), rule_choice, as_json)
    printer.is_list = format_name == "solvitaire" and not (is_single or as_json or count == 1)
    if winnable:
        workers = Workers(jobs=1) if is_single else workers
        status = _print_winnable(_solved(deals, rule_choice, limits, workers), count, printer)
        sys.exit(Status.ANSWERED if status == Status.UNKNOWN and not is_single else status)
    for deal in islice(deals, count and min(count, sys.maxsize)):
        printer.add(deal)
    printer.finish()
    if as_json:
        show_json(printer.entries[0] if is_single else {"deals": printer.entries})


def _load(game: DealChoice, many: DealsChoice, rule_choice: RuleChoice) -> _Deals:
    has_seeds = many.seeds is not None or many.seeds_from is not None
    if has_seeds and game.seed is not None:
        raise InputError("give either --seed or many seeds, not both")
    if has_seeds and game.after is not None:
        raise InputError("--after goes with a single deal, not with many seeds")
    if not has_seeds and not game.is_given:
        raise InputError("name a deal or deals: --seed N, --seeds 1..100, a file, or -")
    is_file = game.source is not None and not is_link(game.source)
    if has_seeds or (is_file and game.seed is None and game.after is None):
        return replace(many, source=game.source, dealer=game.dealer).load()
    return [replace(game.load(rule_choice)[0], notes=())]


class _Printer:
    """Prints each deal as it comes or, for JSON, keeps it in `entries`."""

    def __init__(self, format_name: str, rule_choice: RuleChoice, as_json: bool) -> None:
        self.format_name = format_name
        self.rule_choice = rule_choice
        self.as_json = as_json
        self.entries: list[dict[str, object]] = []
        self.is_list = False
        """The deals are JSON, so that together they need brackets and commas."""
        self._previous = ""
        self._warnings: set[str] = set()

    def add(self, deal: Deal) -> None:
        rules = self.rule_choice.rules(deal)
        text = self._text(deal, rules)
        for remark in remarks_on(deal, rules):
            self._warn(remark)
        if self.as_json:
            self.entries.append(_json_entry(deal, rules, text))
            return
        if self.is_list:
            show(f"{self._previous}," if self._previous else "[")
            self._warn("Solvitaire reads one deal from a file, and this is a list of them")
        else:
            needs_gap = self._previous and "\n" in self._previous + text
            show(f"\n{text}" if needs_gap else text)
        self._previous = text

    def finish(self) -> None:
        if self.is_list:
            show(f"{self._previous or '['}\n]")

    def _text(self, deal: Deal, rules: Rules) -> str:
        name = self.format_name
        if name == _SEED and not deal.history:
            return str(deal.seed)
        if name not in FORMATS:
            name = "deck" if deal.start.deck and not left_out(deal, "deck", rules) else "board"
        text = write_deal(
            replace(deal, draw=self.rule_choice.given.get("draw", deal.draw)), name, rules
        )
        if lost := left_out(deal, name, rules):
            self._warn(f"the {name} format leaves out {listed(lost)}")
        if warning := caveat(deal, name, rules):
            self._warn(warning)
        return text

    def _warn(self, warning: str) -> None:
        if warning not in self._warnings:
            self._warnings.add(warning)
            note(f"Warning: {warning}.")


def _json_entry(deal: Deal, rules: Rules, text: str) -> dict[str, object]:
    deck = deal.start.deck
    return {
        "deck": deck and deck_line(deck),
        "dealer": deal.dealer,
        "seed": None if deal.seed is None else str(deal.seed),
        **rules.to_dict(),
        "text": text,
    }


def _solved(
    deals: _Deals, rule_choice: RuleChoice, limits: Limits, workers: Workers
) -> Generator[Result, None, None]:
    groups: Iterable[tuple[Rules, Iterable[Deal]]] = groupby(deals, key=rule_choice.rules)
    if isinstance(deals, Seeds):
        groups = [(rule_choice.rules(), deals)]
    elif isinstance(deals, DealFile) and len(set(map(rule_choice.rules, deals.samples))) > 1:
        workers = Workers(jobs=1)  # Workers would be started afresh at each change of rules.
    if workers.needs_search_here():
        ensure_compiled()
    for rules, group in groups:
        yield from solve_many(
            group,
            rules,
            optimize="none",
            limits=limits,
            jobs=workers.jobs,
            scheduler=workers.scheduler,
        )


def _print_winnable(
    results: Generator[Result, None, None], count: int | None, printer: _Printer
) -> Status:
    verdicts: Counter[str] = Counter()
    rules_used: dict[Rules, None] = {}
    status = Status.ANSWERED
    try:
        with closing(results), StatusLine() as progress:
            for result in results:
                verdicts[result.verdict] += 1
                rules_used[result.rules] = None
                if result.verdict == "winnable":
                    progress.clear()
                    printer.add(result.deal)
                if verdicts["winnable"] == count:
                    break
                progress.update(f"{verdicts['winnable']:,} winnable of {verdicts.total():,} so far")
    except KeyboardInterrupt:
        note("Interrupted.")
        status = Status.INTERRUPTED
    printer.finish()
    if printer.as_json:
        tally = {verdict: verdicts[verdict] for verdict in ("winnable", "unwinnable", "unknown")}
        show_json({"deals": printer.entries, **tally})
    if verdicts:
        note(_summary(verdicts, rules_used, None if status else count))
    return status or (Status.UNKNOWN if verdicts["unknown"] else Status.ANSWERED)


def _summary(verdicts: Counter[str], rules_used: Iterable[Rules], wanted: int | None) -> str:
    text = (
        f"{verdicts['winnable']:,} winnable of {counted(verdicts.total(), 'deal')} "
        f"({'; '.join(map(describe_rules, rules_used))}). "
        f"Skipped {verdicts['unwinnable']:,} unwinnable and {verdicts['unknown']:,} undecided."
    )
    if wanted and verdicts["winnable"] < wanted:
        text += f" The deals ran out before {wanted:,} were found."
    return text
