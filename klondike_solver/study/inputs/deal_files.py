"""A file of many deals, checked in full before any is solved."""

import os
from collections.abc import Iterator

from ...formats.deals import read_deals
from ...formats.text import source_name
from ...game.deal import Deal
from ...game.errors import InputError

_MOST_NOTES = 10


class DealFile:
    """Can be iterated again and again. Only a pipe's deals are held in memory.

    `samples` has the first deal for each set of default rules that the file names. `notes` has
    each thing that was assumed in reading it, once.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self._held = None if path != "-" and os.path.isfile(path) else list(read_deals(path))
        self.count = 0
        self.has_games_in_play = False
        self.first_with_unknown_cards: int | None = None
        self.notes: dict[str, None] = {}
        samples: dict[object, Deal] = {}
        for deal in self:
            self.count += 1
            self.has_games_in_play |= bool(deal.history or deal.start.recycles)
            if not self.first_with_unknown_cards and deal.start.has_unknown_cards:
                self.first_with_unknown_cards = self.count
            if len(self.notes) < _MOST_NOTES:
                self.notes |= dict.fromkeys(deal.notes)
            samples.setdefault(tuple(deal.stated_rules.items()), deal)
        if not self.count:
            raise InputError(f"{source_name(path)} has no deals in it")
        self.samples = tuple(samples.values())

    def __iter__(self) -> Iterator[Deal]:
        return iter(read_deals(self.path) if self._held is None else self._held)
