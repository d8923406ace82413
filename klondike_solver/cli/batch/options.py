"""The options of the commands that take many deals: which deals, and which workers."""

from dataclasses import dataclass

import click

from ...app.seeds import SEEDS, SEEDS_FROM, load_seeds
from ...formats.deals import DeckOrder
from ...formats.seeds.ranges import Seeds
from ...game.errors import InputError
from ...study.inputs.deal_files import DealFile
from ...study.workers.pool import Workers
from ..console import note
from ..options import bundle, dealer_option, deck_order_option, option_of, show_notes

DEALS_HELP = (
    "DEALS is --seeds 1..10000, --seeds-from FILE, a file of deals, or - for standard input."
)


@dataclass(frozen=True, kw_only=True)
class DealsChoice:
    """DEALS, as typed."""

    source: str | None = None
    seeds: str | None = None
    seeds_from: str | None = None
    dealer: str | None = None
    deck_order: DeckOrder | None = None

    def load(self) -> Seeds | DealFile:
        """Either kind has a `count`, and can be iterated for its deals, more than once."""
        typed = {"--seeds": self.seeds, "--seeds-from": self.seeds_from}
        typed[repr(self.source)] = self.source
        given = [name for name, value in typed.items() if value is not None]
        if len(given) > 1:
            raise InputError(f"give either {given[0]} or {given[1]}, not both")
        if not given:
            raise InputError("name some deals: --seeds 1..1000, --seeds-from FILE, or a file")
        if self.source is None:
            notes: list[str] = []
            seeds = load_seeds(self.seeds, self.seeds_from, self.dealer, self.deck_order, notes)
            for remark in notes:
                note(remark)
            return seeds
        if self.dealer is not None:
            raise InputError("--dealer goes with seeds: a file of deals already names its cards")
        deals = DealFile(self.source, self.deck_order)
        show_notes(deals.notes)
        return deals


deals_options = bundle(
    "deals_choice",
    DealsChoice,
    click.argument("source", metavar="[DEALS]", required=False),
    option_of("seeds", SEEDS),
    option_of("seeds_from", SEEDS_FROM),
    dealer_option,
    deck_order_option,
)
worker_options = bundle(
    "workers",
    Workers,
    click.option("--jobs", type=int, metavar="N", help="Worker processes.  [default: one a core]"),
    click.option("--scheduler", metavar="ADDRESS", help="Solve on this Dask cluster instead."),
)
