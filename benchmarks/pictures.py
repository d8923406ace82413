"""How well, and how fast, a folder of labelled screenshots is read.

python -m benchmarks.pictures FOLDER [--only PREFIX ...] [--skip PREFIX ...] [--verbose]

FOLDER/labels.json maps each file's name to its `columns`, `waste` and `foundations`, as
`deal --json` gives them. `Kr` and `Kb` are a red and a black king whose suit does not show, and a
picture with `"sure": false` is left out. One with `"columns": null` shows no game of Klondike.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from klondike_solver.formats.pictures.files import decoded
from klondike_solver.formats.pictures.reader import read_pixels
from klondike_solver.formats.pictures.reading import PILES
from klondike_solver.game.errors import InputError
from klondike_solver.study.results.intervals import wilson

_NOTHING = {"columns": [[]] * 7, "waste": [], "foundations": [], "doubtful": PILES}


class Trial(NamedTuple):
    name: str
    cards: int
    right_cards: int
    wrong: dict[str, str]
    """For each pile with an error, what was read and what is there."""
    doubtful: list[str]
    refusal: str | None
    seconds: float

    @property
    def is_misleading(self) -> bool:
        return bool(set(self.wrong) - set(self.doubtful))


def _matches(read: str | None, label: str | None) -> bool:
    suits = {"r": "DH", "b": "CS"}
    if read and label and label[-1] in suits:
        return read[0] == label[0] and read[-1] in suits[label[-1]]
    return read == label


def _piles(fields: dict[str, Any]) -> list[list[str | None]]:
    by_suit = {card[1]: card for card in fields["foundations"]}
    return [*fields["columns"], fields["waste"][-1:], [by_suit.get(suit) for suit in "CDHS"]]


def trials(folder: Path, labels: dict[str, Any]) -> Iterator[Trial]:
    for name, label in labels.items():
        started = time.process_time()
        try:
            read, refusal = read_pixels(decoded((folder / name).read_bytes())).to_dict(), None
        except InputError as error:
            read, refusal = _NOTHING, str(error)
        seconds = time.process_time() - started
        cards, wrong = Counter[bool](), {}
        labelled = _piles(label if label["columns"] else _NOTHING)
        for pile, ours, theirs in zip(PILES, _piles(read), labelled, strict=True):
            pairs = list(zip_longest(ours[::-1], theirs[::-1]))
            cards.update(_matches(*pair) for pair in pairs if pair[1] not in (None, "?"))
            if not all(_matches(*pair) for pair in pairs):
                wrong[pile] = " for ".join(" ".join(filter(None, p)) or "-" for p in (ours, theirs))
        yield Trial(name, cards.total(), cards[True], wrong, [*read["doubtful"]], refusal, seconds)


def _share(name: str, count: int, total: int) -> None:
    if total:
        low, high = wilson(count, total)
        print(f"{name:36} {count:5} of {total:<5} {count / total:6.1%}  ({low:.1%} to {high:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", default=[""], metavar="PREFIX")
    parser.add_argument("--skip", nargs="+", default=[], metavar="PREFIX")
    parser.add_argument("--verbose", action="store_true", help="List each error and doubt.")
    options = parser.parse_args()
    labels = {
        name: label
        for name, label in json.loads((options.folder / "labels.json").read_text()).items()
        if name.startswith(tuple(options.only)) and not name.startswith(tuple(options.skip))
        if label.get("sure", True)
    }
    tried = list(trials(options.folder, labels))
    games = [trial for trial in tried if labels[trial.name]["columns"]]
    others = [trial for trial in tried if trial not in games]
    for trial in tried if options.verbose else ():
        if trial.wrong or trial.doubtful:
            outcome = trial.refusal or f"doubts {trial.doubtful}, wrong {trial.wrong}"
            print(f"{'!' if trial.is_misleading else ' '} {trial.name}: {outcome}")
    _share("Face-up cards right", sum(t.right_cards for t in games), sum(t.cards for t in games))
    _share("Pictures with no error", sum(not t.wrong for t in games), len(games))
    _share("With an error that is not marked", sum(t.is_misleading for t in games), len(games))
    _share(
        "Right, with nothing marked", sum(not (t.wrong or t.doubtful) for t in games), len(games)
    )
    _share("Other things refused", sum(bool(t.refusal) for t in others), len(others))
    _share("Other things taken without doubt", sum(not t.doubtful for t in others), len(others))
    seconds = [trial.seconds for trial in tried]
    print(f"Processor time: median {median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
