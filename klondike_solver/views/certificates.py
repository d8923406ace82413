"""What is said of a certificate."""

from ..game.deal import Deal
from ..game.rules import Rules
from ..solver.limits import Limits
from ..solver.result import Stop
from .layout import describe_heading
from .text import in_colour_of, paragraph, sections
from .verdict import describe_stop
from .words import counted


def describe_check(deal: Deal, rules: Rules, claims: int, objection: str | None) -> str:
    loss = "the game cannot be won" if rules.target == "win" else "the target cannot be met"
    if objection is None:
        outcome = f"{in_colour_of('unwinnable', 'Proved')}: {loss}. "
        outcome += f"The certificate has {counted(claims, 'claim')}."
    else:
        outcome = f"{in_colour_of('unknown', 'Not proved')}. " + paragraph(
            f"The certificate does not show that {loss}:"
        )
        outcome += f"\n{paragraph(f'{objection}.')}"
    return sections(describe_heading(deal, rules), outcome)


def describe_missing_certificate(stopped_by: Stop | None, limits: Limits) -> str:
    why = describe_stop(stopped_by, limits) or "None was found that is small enough to check."
    return f"No certificate was written, so the verdict is unchecked. {why}"
