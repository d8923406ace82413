"""A batch's statistics as terminal text."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil

from ..._version import __version__
from ...app.wording.layout import printable
from ...app.wording.words import counted, describe_score
from ...formats.seeds.ranges import Seeds
from ...game.rules import Rules, describe_rules
from ...solver.difficulty import GRADES
from ...solver.result import Goal
from ...study.batch import Solving, Variant
from ...study.players.playing import Playing
from ...study.results.intervals import Interval
from ...study.results.rows import Plan
from ...study.results.statistics import Distribution, Pairing, Summary

CEILING = (
    "The solver sees every card, face-down ones too, so these are ceilings for a player who cannot."
)
BLIND = "A player sees only what a person would, and every game was replayed under the rules."
SCORE_UNIT = 5
_MOST_BINS = 12
_LONGEST_BAR = 40
_MOST_SPANS_TO_NAME = 3

_TableRow = tuple[str, str, str]
"""A label, a figure, and a remark on it."""


def summary_text(summaries: Sequence[Summary], plan: Plan) -> str:
    paragraphs, question = [[describe_deals(plan, summaries[0].deals)]], plan.question
    if (versions := sorted({v for each in summaries for v in each.versions})) != [__version__]:
        paragraphs[0].append(f"Rows from version{'s' * (len(versions) > 1)} {', '.join(versions)}")
    for summary in summaries:
        if isinstance(question, Solving):
            paragraphs += [_verdicts(summary, question), *_distributions(summary, question)]
        else:
            paragraphs.append(_games(summary))
    paragraphs += [_comparison(each.pairing, each.variant) for each in summaries if each.pairing]
    return "\n\n".join("\n".join(lines) for lines in [*paragraphs, [caveat(plan)]])


def caveat(plan: Plan) -> str:
    question = plan.question
    if not isinstance(question, Playing):
        return CEILING
    manners = [question.manner(rules, str(player)) for rules, player in plan.variants]
    is_for_score = any(manner["play_for"] == "score" for manner in manners)
    remarks = [
        "Ours played for the score."
        * (is_for_score and not plan.variants[0].rules.system.is_money),
        "A draw showed only its top card." * (question.shows == "top"),
    ]
    return "\n".join(filter(None, [BLIND, *remarks]))


def describe_deals(plan: Plan, deals: int) -> str:
    """`1,000 deals: native seeds 1..1000`, or `The first 20 of 1,000 deals`."""
    source, total = plan.deals, counted(plan.deals.count, "deal")
    amount = total if deals == source.count else f"The first {deals:,} of {total}"
    if not isinstance(source, Seeds):
        return amount
    if len(source.spans) > _MOST_SPANS_TO_NAME:
        return f"{amount}: {source.dealer} seeds"
    spans = [f"{first}..{last}" if first < last else str(first) for first, last in source.spans]
    return f"{amount}: {source.dealer} seed{'s' * (source.count > 1)} {','.join(spans)}"


def percent(rate: float, deals: int) -> str:
    """With no more digits than a sample of this size can bear."""
    return f"{rate:.{_decimals(deals)}%}"


def _decimals(deals: int) -> int:
    return 1 if deals <= 1000 else 2 if deals < 100_000 else 3


def _within(interval: Interval | None, write: Callable[[float], str]) -> str:
    return f"(95% interval {write(interval.low)} to {write(interval.high)})" if interval else ""


def _verdicts(summary: Summary, question: Solving) -> list[str]:
    rules, counts = summary.variant.rules, summary.verdicts
    can, cannot = ("Winnable", "Unwinnable") if rules.target == "win" else ("Can be met", "Cannot")
    doubt = "(the interval allows for their going either way)" if counts["unknown"] else ""
    rows = [
        _rate(summary),
        (can, f"{counts['winnable']:,}", ""),
        (cannot, f"{counts['unwinnable']:,}", ""),
        *(_certificates(summary) if question.certify else []),
        ("Undecided", f"{counts['unknown']:,}".rjust(len(f"{summary.deals:,}")), doubt),
    ]
    heading = describe_rules(rules)
    return [heading[0].upper() + heading[1:], *_table(rows)]


def _certificates(summary: Summary) -> list[_TableRow]:
    certified = summary.count(lambda each: each.certified)
    disputed = summary.count(lambda each: each.disputed)
    rows = [("  certified", f"{certified:,}", "(a separate checker accepted each proof)")]
    if others := summary.verdicts["unwinnable"] - certified - disputed:
        rows.append(("  not certified", f"{others:,}", "(no proof within the limits)"))
    if disputed:
        alarm = "(a second search seems to win these: do not trust them, and report the fault)"
        rows.append(("  DISPUTED", f"{disputed:,}", alarm))
    return rows


def _games(summary: Summary) -> list[str]:
    (rules, player), scores = summary.variant, summary.scores
    assert scores
    write = _mean_writer(rules)
    met, missed = ("Won", "Lost") if rules.target == "win" else ("Met", "Missed")
    rows = [_rate(summary), (met, f"{summary.verdicts['winnable']:,}", "")]
    rows.append((missed, f"{summary.verdicts['unwinnable']:,}", ""))
    if summary.first_error:
        place, error = summary.first_error
        rows.append(("  by an error", f"{summary.errors:,}", f"(first in deal {place:,}: {error})"))
    rows.append(("Mean score", write(scores.mean), _within(scores.mean_interval, write)))
    rows.append(("Mean cards home", f"{summary.mean_cards_home:.1f}", ""))
    return [f"Player {player}: {describe_rules(rules)}", *_table(rows)]


def _rate(summary: Summary) -> _TableRow:
    label = "Win rate" if summary.variant.rules.target == "win" else "Success rate"
    interval = _within(summary.interval, lambda end: percent(end, summary.deals))
    return label, percent(summary.win_rate, summary.deals), interval


def _table(
    rows: Sequence[_TableRow], pad: Callable[[str, int], str] = str.ljust, gap: str = "  "
) -> list[str]:
    label_width, figure_width, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        f"  {pad(label, label_width)}  {figure:>{figure_width}}{gap}{printable(remark)}".rstrip()
        for label, figure, remark in rows
    ]


def _distributions(summary: Summary, question: Solving) -> Iterator[list[str]]:
    if question.grade and (wins := summary.verdicts["winnable"]):
        counts = {grade.capitalize(): summary.graded(grade) for grade in GRADES}
        counts |= {"Not graded": summary.graded(None)} if summary.graded(None) else {}
        yield [f"  Grades of {counted(wins, 'deal')}", *_bars(counts)]
    if question.optimize != "none" and (scores := summary.scores):
        yield _scores(summary, scores, "score" in question.optimize)
    if question.optimize != "none" and (lengths := summary.lengths):
        yield _lengths(summary, lengths, question.optimize)


def _scores(summary: Summary, scores: Distribution, optimized: bool) -> list[str]:
    rules, undecided = summary.variant.rules, summary.verdicts["unknown"]
    write_whole = partial(describe_score, rules=rules)
    centre = _centre(scores, _mean_writer(rules), write_whole)
    deals = counted(scores.deals, "deal")
    if scores.deals == summary.verdicts["winnable"]:
        deals = _wins(scores.deals, rules)
    if undecided and scores.deals == summary.deals - undecided:
        deals = counted(scores.deals, "decided deal")
    if not optimized:
        return [f"  Scores of {deals}, not optimised", centre]
    lines = [f"  Best scores of {deals}, {_proved(scores)}", centre]
    points = rules.score_table
    if (rules.target == "win" and points.is_regular) or rules.system.is_money:
        label = "A profit" if rules.system.is_money else f"A perfect {points.perfect_score}"
        share = percent(summary.good_scores / summary.deals, summary.deals)
        lines.append(f"    {label} in {counted(summary.good_scores, 'deal')}, {share} of all")
    return lines + _histogram(scores, SCORE_UNIT, write_whole)


def _wins(count: int, rules: Rules) -> str:
    return (
        counted(count, "win") if rules.target == "win" else counted(count, "way") + " to the target"
    )


def _lengths(summary: Summary, lengths: Distribution, goal: Goal) -> list[str]:
    wins = _wins(lengths.deals, summary.variant.rules)
    centre = _centre(lengths, "{:.1f}".format, str)
    if "moves" not in goal:
        return [f"  Moves in {wins}, not optimised", centre]
    among = " at the best score" if "score" in goal else ""
    heading = f"  Fewest moves{among} in {wins}, {_proved(lengths)}"
    return [heading, centre, *_histogram(lengths, 1, str)]


def _proved(spread: Distribution) -> str:
    if spread.proved == spread.deals:
        return "all proved"
    return f"{spread.proved:,} proved and {spread.deals - spread.proved:,} the best found"


def _mean_writer(rules: Rules, plus: str = "") -> Callable[[float], str]:
    figure = "${:.2f}" if rules.system.is_money else "{:.1f}"
    return lambda score: ("-" if score < 0 else plus) + figure.format(abs(score))


def _centre(
    spread: Distribution, write: Callable[[float], str], write_whole: Callable[[int], str]
) -> str:
    interval = f" {_within(spread.mean_interval, write)}" if spread.mean_interval else ""
    median = write_whole(int(spread.median)) if spread.median.is_integer() else write(spread.median)
    return (
        f"    Mean {write(spread.mean)}{interval}, median {median}, "
        f"from {write_whole(min(spread.counts))} to {write_whole(max(spread.counts))}"
    )


def _histogram(spread: Distribution, unit: int, write: Callable[[int], str]) -> list[str]:
    counts = {}
    for low, high, deals in spread.bins(unit, _MOST_BINS):
        low = max(low, min(spread.counts))
        counts[f"{write(low)} to {write(high)}" if low < high else write(high)] = deals
    return _bars(counts)


def _bars(counts: dict[str, int]) -> list[str]:
    most = max(counts.values())
    rows = [
        (f"  {name}", f"{n:,}", "#" * ceil(n * _LONGEST_BAR / most)) for name, n in counts.items()
    ]
    return _table(rows, str.rjust)


def _comparison(pairing: Pairing, variant: Variant) -> list[str]:
    if variant.player == pairing.versus.player:
        first, second = f"draw {pairing.versus.rules.draw}", f"draw {variant.rules.draw}"
        by, heading = "under", second.capitalize()
    else:
        first, second = str(pairing.versus.player), str(variant.player)
        by, heading = "by", f"Player {second}"
    won = "Won" if variant.rules.target == "win" else "Met"
    counts, decimals = pairing.counts, _decimals(pairing.counts.total())
    rows = [
        (f"{won} {by} both", f"{counts['winnable', 'winnable']:,}", ""),
        (f"Only {by} {first}", f"{counts['winnable', 'unwinnable']:,}", ""),
        (f"Only {by} {second}", f"{counts['unwinnable', 'winnable']:,}", ""),
        (f"{by.capitalize()} neither", f"{counts['unwinnable', 'unwinnable']:,}", ""),
    ]
    if pairing.undecided:
        rows.append(("Either undecided", f"{pairing.undecided:,}", ""))

    def points(difference: float) -> str:
        return f"{100 * difference:+.{decimals}f}"

    remark = f"percentage points {_within(pairing.interval, points)}"
    rows.append(("Difference", points(pairing.difference), remark))
    if gains := Distribution.of(pairing.score_gains):
        write = _mean_writer(variant.rules, "+")
        rows.append(("In mean score", write(gains.mean), _within(gains.mean_interval, write)))
    return [f"{heading} against {first}, on the same deals", *_table(rows, gap=" ")]
