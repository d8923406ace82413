"""`klondike solve`: the verdict, then the solution."""

import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import click

from ..formats.outputs import check_writable, replacing
from ..game.deal import Deal
from ..game.errors import InputError
from ..game.rules import Rules
from ..solver.blockage import find_blockage
from ..solver.limits import Limits
from ..solver.result import Goal, Result
from ..solver.solve import default_goal, solve
from ..solver.warmup import parts_for
from ..views.layout import describe_table
from ..views.loss import describe_loss
from ..views.solution import describe_progress, describe_solution
from ..views.verdict import describe_verdict
from ..views.words import describe_deal
from . import options
from .console import json_after, note, show, show_section
from .progress import StatusLine, ensure_compiled
from .status import status_of

# An aside must not keep the player waiting.
_WORRY_BACK_CHECK = Limits(seconds=2, nodes=200_000, memory_mib=64)


@click.command("solve", epilog=options.DEAL_HELP)
@options.deal_options
@options.rule_options
@options.optimize_option(None, "score; with a target, none")
@options.partial_option
@options.limit_options
@click.option("--html", metavar="FILE", help="Also write a page that replays the solution.")
@options.json_option
def command(
    game: options.DealChoice,
    rule_choice: options.RuleChoice,
    optimize: Goal | None,
    partial: bool,
    limits: Limits,
    html: str | None,
    as_json: bool,
) -> None:
    """Say whether DEAL can be won, and show the best way to win it.

    The solver sees the face-down cards too. At a limit, or on Ctrl-C, it gives the best line found
    so far, and says what is proved of it.
    """
    deal, rules = game.load(rule_choice)
    optimize = optimize or default_goal(rules)
    if html is not None:
        _check_page_path(html, game)
    ensure_compiled(*parts_for(optimize, deal.start))
    if as_json:
        with StatusLine() as status:
            result = solve(
                deal,
                rules,
                optimize=optimize,
                partial=partial,
                limits=limits,
                on_progress=lambda so_far: status.update(describe_progress(so_far)),
            )
    else:
        result = _solve_aloud(deal, rules, optimize, partial, limits)
    with json_after(result.to_dict()) if as_json else nullcontext():
        if html is not None:
            _write_page(result, html, game)
    sys.exit(status_of(result.verdict, result.stopped_by))


def _solve_aloud(deal: Deal, rules: Rules, optimize: Goal, partial: bool, limits: Limits) -> Result:
    """Show the table at once, the verdict as soon as it is known, and the line at the end."""
    position = deal.position(rules)
    show(describe_table(deal, rules))
    has_verdict = False

    def announce(so_far: Result) -> None:
        nonlocal has_verdict
        if not has_verdict:
            status.clear()
            show_section(describe_verdict(so_far.verdict, position, rules))
            has_verdict = True

    def report(so_far: Result) -> None:
        if so_far.verdict != "unknown":
            announce(so_far)
        status.update(describe_progress(so_far))

    with StatusLine() as status:
        result = solve(
            deal, rules, optimize=optimize, partial=partial, limits=limits, on_progress=report
        )
    announce(result)
    if result.verdict == "unwinnable":
        rescued = result.stopped_by is None and _is_won_with_worry_back(deal, rules, limits)
        blockage = find_blockage(position, rules)
        show_section(describe_loss(position, blockage, is_won_with_worry_back=rescued))
    show_section(describe_solution(result, limits))
    return result


def _is_won_with_worry_back(deal: Deal, rules: Rules, limits: Limits) -> bool:
    """Does a short search find that worry-back alone would save this lost game?"""
    if rules.worry_back:
        return False
    result = solve(
        deal,
        replace(rules, worry_back=True),
        optimize="none",
        limits=replace(
            _WORRY_BACK_CHECK, memory_mib=min(_WORRY_BACK_CHECK.memory_mib, limits.memory_mib)
        ),
    )
    if result.stopped_by == "interrupt":
        raise KeyboardInterrupt
    return result.verdict == "winnable"


def _check_page_path(path: str, game: options.DealChoice) -> None:
    """Refuse now, and not after a minute's search."""
    page = Path(path)
    if path == "-" or page.is_dir():
        raise InputError(f"--html needs the name of a file, not {path!r}")
    if page.is_file() or not page.exists():
        check_writable(page)
    if game.file is not None and page.exists() and page.samefile(game.file):
        raise InputError(f"--html would overwrite the deal in {path}")


def _write_page(result: Result, path: str, game: options.DealChoice) -> None:
    from ..views.html import replay_page

    title = describe_deal(result.deal) if game.file is None else game.file.name
    with replacing(Path(path)) as page:
        page.write(replay_page(result, title).encode(errors="replace"))
    note(f"Wrote {path}")
