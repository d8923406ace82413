"""What a file states beside the cards: the rules, the score, the pass and the seed."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from ...game.deal import Deal
from ...game.dealers import DEALERS, parse_seed
from ...game.errors import InputError
from ...game.rules import Rules
from ..lines import quoted
from ..statements import RULES
from .fields import Field, Fields

_MOST_COUNTED = 999_999


def with_facts(deal: Deal, fields: Fields) -> Deal:
    """The deal with all that these fields state, none of which may contradict it."""
    if "passes" in fields:
        raise fields["passes"].line.error(
            f"{quoted(fields['passes'].line.text)} could count those used or those allowed: "
            "write 'Passes used' or 'Passes allowed'"
        )
    if "seed" in fields:
        deal = _numbered(deal, fields["seed"])
    for label, field in fields.items():
        if label in RULES:
            name, value = RULES[label].name, field.rule()
            if deal.stated_rules.get(name, value) != value:
                raise field.line.error(f"the deal that follows says otherwise of {label!r}")
            deal = deal.stating(**{name: value})
    for name, (field, count) in _counts(fields).items():
        if deal.history or getattr(deal.start, name) not in (0, count):
            raise field.line.error(f"the deal that follows has its own {field.label!r}")
        deal = replace(deal, start=deal.start._replace(**{name: count}))  # type: ignore[arg-type]
    return replace(deal, score_typed=True) if "score" in fields else deal


def with_number(deal: Deal, number: str, dealers: tuple[str, ...]) -> Deal | None:
    """The deal with this number, if one of these dealers gives its cards for it."""
    for dealer in dealers:
        with suppress(InputError):
            seed = parse_seed(number, dealer)
            if Deal.from_seed(seed, dealer).start.deck == deal.start._replace(recycles=0).deck:
                return replace(deal, dealer=dealer, seed=seed, stock_seen=False)
    return None


@cache
def rules_worth_stating(rules: Rules) -> frozenset[str]:
    """The options that a reader would not assume, given the others."""

    def goes_without_saying(name: str) -> bool:
        with suppress(InputError):  # Without it, the points may have a circle.
            return Rules(**{k: v for k, v in values.items() if k != name}) == rules
        return False

    values = rules.to_dict()
    return frozenset(name for name in values if not goes_without_saying(name))


def _numbered(deal: Deal, field: Field) -> Deal:
    number, *dealer = field.value.split()
    if numbered := with_number(deal, number, tuple(dealer) or DEALERS):
        return numbered
    raise field.line.error(
        f"the cards are not the opening of seed {number}: give a seed with --seed, "
        "or start the line with # to make it a comment"
    )


def _counts(fields: Fields) -> dict[str, tuple[Field, int]]:
    """The recycles, score and moves that the fields give, keyed by their names in `Position`."""
    counts = {
        name: (fields[label], fields[label].number(least, _MOST_COUNTED))
        for name, label, least in (
            ("recycles", "passes used", 0),
            ("score", "score", -_MOST_COUNTED),
            ("move_count", "moves", 0),
        )
        if label in fields and fields[label].value
    }
    if field := fields.get("pass"):
        current = field.number(1, _MOST_COUNTED)
        _, used = counts.setdefault("recycles", (field, current - 1))
        if current != used + 1:
            raise field.line.error(f"with {used} used, this is pass {used + 1}, not {current}")
    return counts
