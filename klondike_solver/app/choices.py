"""The params that requests share: the game, its rules, some moves and the limits.

The readers of deals and moves are imported where they are used, since a seed needs neither.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, get_args

from ..formats.names import DECK_ORDERS, MOVE_FORMATS, DeckOrder
from ..formats.text import PictureError, read_text, source_name
from ..game.deal import Deal
from ..game.dealers import DEALERS, parse_seed, seed_warning
from ..game.errors import IllegalMoveError, InputError
from ..game.moves import Move
from ..game.rules import Rules
from ..game.schema import RULE_OPTIONS, RuleOption
from ..solver.limits import Limits
from ..solver.result import Goal
from .params import Group, Param, group_of

Notes = list[str]
"""What was skipped or assumed in reading the params is added to it, a sentence each."""


@dataclass(frozen=True)
class RuleChoice:
    """The rule options that were given."""

    given: dict[str, Any] = field(default_factory=dict)

    def rules(self, deal: Deal | None = None, *, draw: int | None = None) -> Rules:
        """An option wins over the deal's file, and that over the default. `draw` wins over all."""
        chosen = (deal.stated_rules if deal else {}) | self.given
        return Rules(**chosen if draw is None else chosen | {"draw": draw})


def _rule_choice(**typed: str | bool) -> RuleChoice:
    given = {}
    for option in RULE_OPTIONS:
        if option.name in typed:
            try:
                given[option.name] = option.read(str(typed[option.name]))
            except InputError as error:
                raise InputError(f"--{option.label}: {error}") from None
    return RuleChoice(given)


def _rule_param(option: RuleOption) -> Param:
    null_means = option.write(None) if None in option.words.values() else None
    return Param(option.help, option.metavar, has_opposite=True, null_means=null_means)


def _limits(
    time_limit: float | None = Limits.seconds,
    max_nodes: int | None = None,
    memory: int = Limits.memory_mib,
) -> Limits:
    return Limits(seconds=time_limit, nodes=max_nodes, memory_mib=memory)


RULES = Group(_rule_choice, {option.name: _rule_param(option) for option in RULE_OPTIONS})
_TIME_HELP = f"Time for each deal; 0 lifts the limit.  [default: {Limits.seconds:g}]"
LIMITS = Group(
    _limits,
    {
        "time_limit": Param(_TIME_HELP, "SECONDS", float),
        "max_nodes": Param("Positions to search for each deal.  [default: no limit]", "N", int),
        "memory": Param(f"Memory for each worker.  [default: {Limits.memory_mib}]", "MIB", int),
    },
)
DEALER = Param(
    f"Whose deal numbers: {', '.join(DEALERS)}.  [default: native]", "NAME", choices=DEALERS
)
DECK_ORDER = Param(
    "How a bare list of 52 cards was dealt.  [default: rows]", "rows|columns", choices=DECK_ORDERS
)
PARTIAL = Param("Find the best score of a lost deal too. Vegas implies it.")
_SOURCE = Param("A file, - for standard input, or a link.", "[DEAL]", is_local=True)
_AFTER = Param('Play these moves first: "draw AS:W-F 7H:3-5".', "MOVES", separator=" ")
_MOVES = Param('The moves: "draw AS:W-F 7H:3-5".', "MOVES", separator=" ")
_MOVES_FROM = Param("Read the moves from a file, or from -.", "FILE", is_local=True)
_MOVES_FORMAT = Param(
    f"The notation of moves, where it is ambiguous: {', '.join(MOVE_FORMATS)}.",
    "NAME",
    choices=MOVE_FORMATS,
)


@dataclass(frozen=True, kw_only=True)
class GameChoice:
    """A deal, the moves played on it, and the rules."""

    source: Annotated[str | None, _SOURCE] = None
    deal: Annotated[str | Deal | None, Param("The text of a deal.", "TEXT")] = None
    seed: Annotated[str | None, Param("A numbered deal.", "N")] = None
    dealer: Annotated[str | None, DEALER] = None
    deck_order: Annotated[DeckOrder | None, DECK_ORDER] = None
    after: Annotated[str | None, _AFTER] = None
    moves_format: Annotated[str | None, _MOVES_FORMAT] = None
    rule_choice: Annotated[RuleChoice, RULES] = field(default_factory=RuleChoice)

    @property
    def names_a_deal(self) -> bool:
        return (self.source, self.deal, self.seed) != (None, None, None)

    @property
    def has_only_rules(self) -> bool:
        return self == GameChoice(rule_choice=self.rule_choice, moves_format=self.moves_format)

    @property
    def file(self) -> str | None:
        if self.source is None or self.source == "-":
            return None
        from ..formats.deals import is_link

        return None if is_link(self.source) else self.source

    def load(self, notes: Notes) -> tuple[Deal, Rules]:
        """The deal with `after` played, and its rules. Every move so far is legal."""
        deal = self._read(notes)
        rules = self.rule_choice.rules(deal)
        deal = deal.scored_by(rules)
        notes += as_notes(deal.notes)
        try:
            deal.position(rules)
        except IllegalMoveError as error:
            raise InputError(f"the saved game does not fit these rules: {error}") from None
        if self.after is not None:
            try:
                deal = deal.after(self.moves_in(self.after, deal, rules, notes))
            except (IllegalMoveError, InputError) as error:
                raise InputError(f"--after: {error}") from None
        return replace(deal, notes=()) if deal.notes else deal, rules

    def load_if_named(self, notes: Notes) -> tuple[Deal, Rules] | None:
        if not (self.names_a_deal or self.has_only_rules):
            raise InputError("--dealer and --after need a deal: --seed N, or a file")
        return self.load(notes) if self.names_a_deal else None

    def moves_in(self, text: str, deal: Deal, rules: Rules, notes: Notes) -> list[Move]:
        """The moves that a text plays from where the deal stands."""
        from ..formats.moves import read_moves

        moves, skipped = read_moves(text, deal, rules, self.moves_format)
        notes += as_notes(skipped)
        return moves

    def _read(self, notes: Notes) -> Deal:
        if isinstance(self.deal, Deal):
            return self.deal
        if self.deal is None and self.source is None:
            if self.seed is None:
                raise InputError("name a deal: --seed N, a file, or - for standard input")
            if self.deck_order is not None:
                raise InputError("--deck-order goes with a list of 52 cards, not with --seed")
            dealer = self.dealer or "native"
            seed = parse_seed(self.seed, dealer)
            notes += as_notes([seed_warning(seed, dealer)], "Warning")
            return Deal.from_seed(seed, dealer)
        from ..formats.deals import is_link, parse_deal

        if self.source is None:
            if (self.seed, self.dealer) != (None, None):
                raise InputError("a deal's text already names its cards: give no seed or dealer")
            return parse_deal(self.deal or "", deck_order=self.deck_order)
        if self.seed is not None:
            raise InputError(f"give either --seed or {self.source!r}, not both")
        if self.dealer is not None:
            raise InputError("--dealer goes with --seed: a file or link already names its cards")
        if is_link(self.source):
            return parse_deal(self.source)
        if self.source.lower().startswith(("http://", "https://")):
            raise InputError("the only links understood are Green Felt's: save the deal to a file")
        try:
            text = read_text(self.source)
        except PictureError as picture:
            from ..formats.pictures.files import read_picture
            from .pictures import deal_if_sure

            return deal_if_sure(read_picture(picture), notes)
        return parse_deal(text, deck_order=self.deck_order)


@dataclass(frozen=True, kw_only=True)
class MovesChoice:
    moves: Annotated[str | None, _MOVES] = None
    moves_from: Annotated[str | None, _MOVES_FROM] = None

    def text(self, game: GameChoice) -> str | None:
        """The moves as they were written, or None if neither param was given."""
        if self.moves_from is None:
            return self.moves
        if self.moves is not None:
            raise InputError("give either --moves or --moves-from, not both")
        if self.moves_from == game.source == "-":
            raise InputError("the deal and the moves cannot both come from standard input")
        text = read_text(self.moves_from)
        if not text.strip():
            raise InputError(f"{source_name(self.moves_from)} is empty: it holds no moves")
        return text


GAME = group_of(GameChoice)
MOVES = group_of(MovesChoice)


def goal_param(default: str) -> Param:
    goals = "none (any win), score, moves (fewest), or score,moves (fewest among the top scores)."
    return Param(f"{goals}  [default: {default}]", "GOAL", choices=get_args(Goal))


def as_notes(remarks: Iterable[str | None], kind: str = "Note") -> Notes:
    return [f"{kind}: {remark}." for remark in remarks if remark]
