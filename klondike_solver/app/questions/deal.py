"""Deals, written in any format: all of them, the winnable ones, or those of some grades."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import Annotated, NamedTuple, Protocol

from ...formats.deals import FORMATS, DeckOrder, caveat, left_out, parse_deals, write_deal
from ...formats.deals.board import stated_rules
from ...formats.seeds.ranges import Seeds
from ...formats.text import PictureError
from ...game.cards import deck_line
from ...game.deal import Deal
from ...game.errors import InputError
from ...game.rules import Rules, describe_rules
from ...solver.difficulty import GRADES, Grade
from ...solver.limits import Limits
from ...solver.selection import Candidate, Judgement, Selection
from ...solver.slices import Sliced
from ..choices import LIMITS, Notes, as_notes
from ..params import Param
from ..request import Answer, Outcome, Progress, Request
from ..seeds import SEEDS, SEEDS_FROM, grades_in, load_seeds
from ..wording.words import counted, listed

MOST_DEALS_IN_AN_ANSWER = 10_000
_SEEDS_TO_TRY = "1..1000000"
_DEALS_BETWEEN_REPORTS = 32
_FORMAT = Param(
    f"{', '.join(FORMATS)}.  [default: board; with --winnable, seeds or deck lines]",
    "NAME",
    choices=FORMATS,
)
_DIFFICULTY = Param(
    f"Print only the winnable deals of these grades: {', '.join(GRADES)}.", "GRADES", separator=","
)


class ManyDeals(Protocol):
    @property
    def count(self) -> int: ...

    def __iter__(self) -> Iterator[Deal]: ...


class Bulk(NamedTuple):
    """What a command lends the request, so that it can take any number of deals."""

    open_file: Callable[[str, DeckOrder | None], ManyDeals]
    judge_all: Callable[[Selection, Iterable[Candidate]], Generator[Judgement | None, None, None]]
    """As `Selection.judge_in_slices`, on its workers."""
    streams: bool
    """The deals go to `Progress.lines` as they are found, and not into the answer."""


@dataclass(frozen=True, kw_only=True)
class Question(Request):
    """Show a DEAL or DEALS, convert them for another program, or select the winnable ones.

    With --count and no DEALS, --winnable and --difficulty try the seeds from 1 to a million.
    """

    seeds: Annotated[str | None, SEEDS] = None
    seeds_from: Annotated[str | None, SEEDS_FROM] = None
    format: Annotated[str | None, _FORMAT] = None
    winnable: Annotated[bool, Param("Print only the deals that can be won.")] = False
    difficulty: Annotated[str | None, _DIFFICULTY] = None
    count: Annotated[int | None, Param("Stop after N deals.", "N", int)] = None
    limits: Annotated[Limits, LIMITS] = field(default_factory=Limits)
    bulk: Bulk | None = None

    @property
    def selects(self) -> bool:
        return self.winnable or self.difficulty is not None

    def _answer(self, progress: Progress) -> Sliced[Answer]:
        if self.count is not None and self.count < 1:
            raise InputError(f"--count must be 1 or more, not {self.count}")
        try:
            deals = self._seeds(progress.notes) or self._named_deals(progress.notes)
        except PictureError as picture:
            return (yield from self._show_picture(picture, progress))
        available = len(deals) if isinstance(deals, list) else deals.count
        if not self.bulk and min(self.count or available, available) > MOST_DEALS_IN_AN_ANSWER:
            most = f"{MOST_DEALS_IN_AN_ANSWER:,} deals"
            raise InputError(f"an answer holds at most {most}: give a lower count")
        is_single = available == 1 and not isinstance(deals, Seeds)
        listing = _Listing(self, progress, is_single)
        if self.selects:
            return (yield from self._select(deals, listing, progress))
        for deal in deals:
            listing.add(deal)
            yield
            if listing.count == self.count:
                break
        listing.end()
        entries = listing.entries
        return Answer(entries[0] if is_single and entries else {"deals": entries}, list)

    def _show_picture(self, picture: PictureError, progress: Progress) -> Sliced[Answer]:
        """Only a board can mark what is doubtful, so anything else needs a sure reading."""
        from ...formats.pictures.files import read_picture
        from ..pictures import deal_if_sure, how_to_correct

        reading = read_picture(picture)
        if reading.doubtful and self.format in (None, "board") and not self.selects:
            rules = self.game.rule_choice.rules()
            stated = stated_rules(rules, {"draw"} & {*self.game.rule_choice.given})
            text = "\n".join([*reading.board(), *stated])
            if self.bulk and self.bulk.streams:
                progress.lines.append(text)
            progress.notes += as_notes([how_to_correct(reading)], "Warning")
            fields = {"deck": None, "dealer": None, "seed": None, **rules.to_dict(), "text": text}
            return Answer(fields | reading.to_dict(), list, "unknown")
        game = replace(self.game, source=None, deal=deal_if_sure(reading, []))
        answer = yield from replace(self, game=game)._answer(progress)
        answer.fields |= reading.to_dict()
        return answer

    def _seeds(self, notes: Notes) -> Seeds | None:
        game = self.game
        sources = {
            "--seeds": self.seeds,
            "--seeds-from": self.seeds_from,
            "--seed": game.seed,
            "a deal": game.deal if game.source is None else game.source,
        }
        given = [name for name, value in sources.items() if value is not None]
        if self.seeds is None and self.seeds_from is None and given:
            return None
        if not given and not (self.selects and self.count):
            raise InputError("name a deal or deals: --seed N, --seeds 1..100, a file, or -")
        if len(given) > 1:
            raise InputError(f"give either {given[0]} or {given[1]}, not both")
        if game.after is not None:
            raise InputError("--after goes with a single deal, not with many seeds")
        ranges = _SEEDS_TO_TRY if self.seeds is None else self.seeds
        return load_seeds(ranges, self.seeds_from, game.dealer, game.deck_order, notes)

    def _named_deals(self, notes: Notes) -> ManyDeals | list[Deal]:
        game = self.game
        if (game.seed, game.dealer, game.after) == (None, None, None):
            if isinstance(game.deal, str):
                return list(parse_deals(game.deal, deck_order=game.deck_order))
            if self.bulk and game.source and (game.file or game.source == "-"):
                return self.bulk.open_file(game.source, game.deck_order)
        return [game.load(notes)[0]]

    def _select(
        self, deals: Iterable[Deal], listing: "_Listing", progress: Progress
    ) -> Sliced[Answer]:
        verdicts, each_rules = Counter[str | None](), list[Rules]()
        grades = grades_in(self.difficulty)
        kind = listed(grades or ["winnable"], "or")
        outcome: Outcome = "answered"
        try:
            with closing(self._judgements(deals, grades, listing.is_single)) as judgements:
                for each in judgements:
                    if each:
                        verdicts[each.verdict] += 1
                        if each.rules not in each_rules:
                            each_rules.append(each.rules)
                        if each.deal:
                            listing.add(each.deal, **each.grading._asdict() if each.grading else {})
                        elif not each.verdict and verdicts[None] % _DEALS_BETWEEN_REPORTS:
                            continue  # A report takes almost as long as such a deal.
                    progress.status = f"{listing.count:,} {kind} of {verdicts.total():,} so far."
                    yield
                    if listing.count == self.count:
                        break
        except KeyboardInterrupt:
            progress.notes.append("Interrupted.")
            outcome = "interrupted"
        listing.end()
        if verdicts:
            others = f"{verdicts[None]:,} of other grades (not solved), "
            summary = (
                f"{listing.count:,} {kind} of {counted(verdicts.total(), 'deal')} "
                f"({'; '.join(map(describe_rules, each_rules))}). "
                f"Skipped {others if self.difficulty else ''}"
                f"{verdicts['unwinnable']:,} unwinnable and {verdicts['unknown']:,} undecided."
            )
            if self.count and listing.count < self.count and outcome != "interrupted":
                summary += f" The deals ran out before {self.count:,} were found."
            progress.notes.append(summary)
        fields: dict[str, object] = {"deals": listing.entries}
        fields |= {name: verdicts[name] for name in ("winnable", "unwinnable", "unknown")}
        fields |= {"other_grades": verdicts[None]} if grades else {}
        if outcome == "interrupted":
            fields["stopped_by"] = "interrupt"
        elif listing.is_single and verdicts["unknown"]:
            outcome = "unknown"
        return Answer(fields, list, outcome)

    def _judgements(
        self, deals: Iterable[Deal], grades: tuple[Grade, ...], is_single: bool
    ) -> Generator[Judgement | None, None, None]:
        rules_of, dealer = self.game.rule_choice.rules, "native"
        candidates: Iterable[Candidate] = ((deal, rules_of(deal)) for deal in deals)
        if isinstance(deals, Seeds):
            candidates, dealer = zip(deals.numbers(), repeat(rules_of())), deals.dealer
        judge = self.bulk.judge_all if self.bulk and not is_single else Selection.judge_in_slices
        return judge(Selection(grades, self.limits, dealer), candidates)


class _Listing:
    """Writes each deal, into `entries` or as lines of output."""

    def __init__(self, request: Question, progress: Progress, is_single: bool) -> None:
        self.entries: list[dict[str, object]] = []
        self.count = 0
        self.is_single = is_single
        self._request = request
        self._progress = progress
        self._streams = request.bulk is not None and request.bulk.streams
        has_several = not is_single and request.count != 1
        self._is_json_list = self._streams and request.format == "solvitaire" and has_several
        self._previous = ""
        self._noted: set[str] = set()

    def add(self, deal: Deal, **fields: object) -> None:
        """`fields` join its entry."""
        rules = self._request.game.rule_choice.rules(deal)
        text = self._text(deal, rules)
        self._note("Note", *deal.scored_by(rules).notes)
        if not self._streams:
            deck, seed = deal.start.deck, None if deal.seed is None else str(deal.seed)
            origin = {"deck": deck and deck_line(deck), "dealer": deal.dealer, "seed": seed}
            self.entries.append({**origin, **rules.to_dict(), "text": text, **fields})
        elif self._is_json_list:  # Each is held back until it is known to need a comma.
            self._progress.lines.append(f"{self._previous}," if self._previous else "[")
            self._note(
                "Warning", "Solvitaire reads one deal from a file, and this is a list of them"
            )
        else:
            needs_gap = self._previous and "\n" in self._previous + text
            self._progress.lines.append(f"\n{text}" if needs_gap else text)
        self._previous = text
        self.count += 1

    def end(self) -> None:
        if self._is_json_list:
            self._progress.lines.append(f"{self._previous or '['}\n]")

    def _text(self, deal: Deal, rules: Rules) -> str:
        game, name = self._request.game, self._request.format
        if name is None and self._request.selects:  # The shortest form that loses nothing.
            if game.source is None and game.deal is None and not deal.history:
                return str(deal.seed)
            name = "deck" if deal.start.deck and not left_out(deal, "deck", rules) else None
        name = name or "board"
        is_draw_given = "draw" in game.rule_choice.given
        text = write_deal(deal.stating(draw=rules.draw) if is_draw_given else deal, name, rules)
        if lost := left_out(deal, name, rules):
            self._note("Warning", f"the {name} format leaves out {listed(lost)}")
        self._note("Warning", caveat(deal, name, rules))
        return text

    def _note(self, kind: str, *remarks: str | None) -> None:
        for note in as_notes(remarks, kind):
            if note not in self._noted:
                self._noted.add(note)
                self._progress.notes.append(note)
