"""Do C and JavaScript answer as Python does? python -m sdk.tests.agreement --help"""

import json
from collections import Counter
from pathlib import Path

import click

from klondike_solver import Move
from klondike_solver.game.referee import replay

from .fronts import FIELDS, C, JavaScript, pythons_answer
from .games import played

NODES = 50_000
MEBIBYTES = 96
"""So much that no search, nor the player, runs short, which would change its course."""
_ROUNDING = 1.1e-6


def differs(question, position, rules, ours, pythons):
    """Every field must be equal, but where the two do different work."""
    if "error" in ours:
        return True
    excused = ()
    if pythons.get("stoppedBy") == "unknown-cards":
        # Python's way to an unknown card is the blind player's, which needs a network.
        moves = map(Move.parse, ours.get("moves", ours.get("line", ())))
        end = replay(position, moves, rules)
        if question != "grade" and not end.shows_unknown_card:
            return True
        excused = ("moves", "best", "line")
        # Its table of states starts smaller, so it may forget one, and visit that again.
        if 0 < pythons.get("nodes", 0) - ours.get("nodes", 0) <= ours.get("nodes", 0) / 100:
            excused += ("nodes",)
    elif question == "hint" and "max-nodes" in (ours["stoppedBy"], pythons["stoppedBy"]):
        # Python judges every move, and its limit is for each search, not for them all.
        excused = ("stoppedBy", "best", "line") if ours["stoppedBy"] else ("stoppedBy",)
    elif question == "odds" and position.shows_unknown_card:
        # A mean may fall halfway between two millionths, and Python's is of floats.
        excused = ("chance",) * (abs(ours["chance"] - pythons["chance"]) < _ROUNDING)
    return any(ours[name] != pythons[name] for name in ours if name not in excused)


def compare(number, c, javascript):
    """What the position was like, and any answers that differ."""
    position, rules = played(number)
    kinds, faults = [], []
    for question in FIELDS:
        pythons = pythons_answer(question, position, rules, NODES, MEBIBYTES)
        ours = c.ask(question, position, rules, NODES)
        theirs = javascript.ask(question, position, rules, NODES)
        if ours != theirs or differs(question, position, rules, ours, pythons):
            faults.append({"question": question, "c": ours, "js": theirs, "python": pythons})
        elif question == "odds":
            kinds += [f"odds: {'exact' if ours['exact'] else 'an estimate'}"]
            kinds += ["odds: a millionth apart"] * (ours["chance"] != pythons["chance"])
        else:
            kinds += [f"{question}: {ours['stoppedBy'] or ours.get('grade') or ours['verdict']}"]
    return {"number": number, "kinds": kinds, "faults": faults}


@click.command()
@click.argument("sdk", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--positions", default=10_000, show_default=True)
@click.option("--log", type=click.Path(path_type=Path), help="Keep the results here, and resume.")
def main(sdk, positions, log):
    """Ask every question of positions from real play, with what `tools.build sdk` made in SDK."""
    lines = log.read_text().split("\n")[:-1] if log and log.exists() else []
    rows = [*map(json.loads, lines)]
    with C(sdk, MEBIBYTES) as c, JavaScript(sdk, MEBIBYTES) as javascript:
        for number in range(len(rows), positions):
            rows.append(compare(number, c, javascript))
            if log:
                with log.open("a") as stream:
                    stream.write(json.dumps(rows[-1]) + "\n")
    rows = rows[:positions]
    for kind, count in sorted(Counter(kind for row in rows for kind in row["kinds"]).items()):
        print(f"{count:7,} {kind}")
    faulty = [row for row in rows if row["faults"]]
    for row in faulty[:10]:
        print(row["number"], *row["faults"], sep="\n")
    print(f"{len(faulty):,} of {len(rows):,} positions differ.")
    raise SystemExit(bool(faulty))


if __name__ == "__main__":
    main()
