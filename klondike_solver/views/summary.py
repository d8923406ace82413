"""A batch's statistics as terminal text."""

from collections.abc import Callable, Sequence

from ..formats.seeds.ranges import Seeds
from ..game.rules import Rules, describe_rules
from ..game.scoring import PERFECT_SCORE
from ..solver.result import Goal
from ..study.results.intervals import Interval
from ..study.results.rows import Plan
from ..study.results.statistics import Distribution, Pairing, Summary
from .words import counted, describe_score

CEILING = (
    "The solver sees every card, face-down ones too, so these are ceilings for a player who cannot."
)
SCORE_UNIT = 5
_MOST_BINS = 12
_LONGEST_BAR = 40
_MOST_SPANS_TO_NAME = 3


def summary_text(summaries: Sequence[Summary], plan: Plan) -> str:
    paragraphs = [[describe_deals(plan, summaries[0].deals)]]
    for summary in summaries:
        paragraphs.append(_verdicts(summary))
        paragraphs += _distributions(summary, plan.question.optimize)
    paragraphs += [_comparison(each.pairing, each.rules) for each in summaries if each.pairing]
    return "\n\n".join("\n".join(lines) for lines in [*paragraphs, [CEILING]])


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


def _within(interval: Interval, write: Callable[[float], str]) -> str:
    return f"(95% interval {write(interval.low)} to {write(interval.high)})"


def _verdicts(summary: Summary) -> list[str]:
    rules = describe_rules(summary.rules)
    rate = percent(summary.win_rate, summary.deals)
    width = max(len(rate), len(f"{summary.deals:,}"))
    interval = _within(summary.interval, lambda end: percent(end, summary.deals))
    doubt = "  (the interval allows for their going either way)" if summary.unknown else ""
    return [
        rules[0].upper() + rules[1:],
        f"  Win rate    {rate:>{width}}  {interval}",
        f"  Winnable    {summary.winnable:>{width},}",
        f"  Unwinnable  {summary.unwinnable:>{width},}",
        f"  Undecided   {summary.unknown:>{width},}{doubt}",
    ]


def _distributions(summary: Summary, goal: Goal) -> list[list[str]]:
    paragraphs = []
    if summary.scores:
        paragraphs.append(_scores(summary, summary.scores, "score" in goal))
    if summary.lengths:
        paragraphs.append(_lengths(summary.lengths, goal))
    return paragraphs


def _scores(summary: Summary, scores: Distribution, optimized: bool) -> list[str]:
    is_money = summary.rules.system.is_money

    def write(score: float) -> str:
        return _dollars(score) if is_money else f"{score:.1f}"

    def write_whole(score: int) -> str:
        return describe_score(score, summary.rules)

    deals = counted(scores.deals, "win" if scores.deals == summary.winnable else "deal")
    if summary.unknown and scores.deals == summary.winnable + summary.unwinnable:
        deals = counted(scores.deals, "decided deal")
    if not optimized:
        return [f"  Scores of {deals}, not optimised", _centre(scores, write, write_whole)]
    if is_money:
        label, count = "A profit", sum(n for score, n in scores.counts.items() if score > 0)
    else:
        label, count = f"A perfect {PERFECT_SCORE}", scores.counts.get(PERFECT_SCORE, 0)
    share = percent(count / summary.deals, summary.deals)
    return [
        f"  Best scores of {deals}, {_proved(scores)}",
        _centre(scores, write, write_whole),
        f"    {label} in {counted(count, 'deal')}, {share} of all",
        *_histogram(scores, SCORE_UNIT, write_whole),
    ]


def _lengths(lengths: Distribution, goal: Goal) -> list[str]:
    wins = counted(lengths.deals, "win")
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


def _dollars(amount: float) -> str:
    return f"{'-' * (amount < 0)}${abs(amount):.2f}"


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
    bins = spread.bins(unit, _MOST_BINS)
    tallest = max(each.deals for each in bins)
    least = min(spread.counts)
    rows = []
    for low, high, deals in bins:
        low = max(low, least)
        label = f"{write(low)} to {write(high)}" if low < high else write(high)
        rows.append([label, f"{deals:,}"])
    bars = ["#" * -(-each.deals * _LONGEST_BAR // tallest) for each in bins]
    return [f"    {row}  {bar}".rstrip() for row, bar in zip(_aligned(rows), bars, strict=True)]


def _comparison(pairing: Pairing, rules: Rules) -> list[str]:
    first, second = f"draw {pairing.versus.draw}", f"draw {rules.draw}"
    counts, decimals = pairing.counts, _decimals(pairing.counts.total())
    rows = [
        ["Won under both", f"{counts['winnable', 'winnable']:,}"],
        [f"Only under {first}", f"{counts['winnable', 'unwinnable']:,}"],
        [f"Only under {second}", f"{counts['unwinnable', 'winnable']:,}"],
        ["Under neither", f"{counts['unwinnable', 'unwinnable']:,}"],
    ]
    if pairing.undecided:
        rows.append(["Either undecided", f"{pairing.undecided:,}"])

    def points(difference: float) -> str:
        return f"{100 * difference:+.{decimals}f}"

    rows.append(["Difference", points(pairing.difference)])
    *table, difference = [f"  {row}" for row in _aligned(rows, str.ljust)]
    return [
        f"{second.capitalize()} against {first}, on the same deals",
        *table,
        f"{difference} percentage points {_within(pairing.interval, points)}",
    ]


def _aligned(rows: list[list[str]], pad: Callable[[str, int], str] = str.rjust) -> list[str]:
    """Labels and figures, in two columns."""
    label_width, figure_width = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [f"{pad(label, label_width)}  {figure:>{figure_width}}" for label, figure in rows]
