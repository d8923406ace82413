"""Breaks each cut on purpose, in a copy of the project, and checks that a test goes red.

    python -m tests.mutations [NAME ... | --todays-share | --certify]

With --certify, it checks that a batch certifies none of the false losses of a broken cut.
Each one builds the kernel again, and takes about a minute. So CI runs --todays-share, which comes
to every one in the course of a week. The status is 1 if a broken cut goes unnoticed.
"""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from klondike_solver import solve

ROOT = Path(__file__).parents[1]
SEARCH = "tests/kernel/test_search.py"
KNOTS = "tests/kernel/test_knots.py"
TRAPS = "tests/kernel/test_traps.py"
FRESH = "tests/solver/test_fresh_starts.py"
LAZY = "tests/kernel/test_lazy.py"
RESTARTS = "tests/kernel/test_restarts.py"
DETOUR = "tests/kernel/test_detour.py"
SLEEP = "tests/kernel/test_sleep.py"
UNPRUNED = "tests/solver/test_against_unpruned.py"
OPTIONS = "tests/solver/test_rule_options.py"
POINTS = "tests/solver/test_points.py::test_rare_games_agree_with_the_unpruned_search"

# A file of the kernel, some of its text, what replaces that, and the tests that should notice.
MUTATIONS = {
    "safe cards": (
        "prune/safe_cards.py",
        "_above_only(ready & _above_only(ready))",
        "ready",
        SEARCH,
    ),
    "forced stock": ("prune/safe_cards.py", "is_stock_open(game, state)", "True", SEARCH),
    "table": ("prune/visits.py", "score >= other >> 16 and ", "", SEARCH),
    "relaxation": (
        "prune/relaxation.py",
        "reach | uncovered_by(reach, loose, slots)",
        "reach",
        KNOTS,
    ),
    "twins at once": ("prune/relaxation.py", "KINGS | folded(", "KINGS & folded(", KNOTS),
    "knots": ("prune/knots.py", "extras == 0 and", "facts.certain == other.certain and", KNOTS),
    "forgetting": ("prune/relaxation.py", "reach |= last_of(slots)", "pass", TRAPS),
    "traps' slack": ("prune/traps.py", "return slack_to_keep(", "return 0 * slack_to_keep(", TRAPS),
    "traps' recycles": ("prune/traps.py", "recycles - facts.recycles,", "0,", TRAPS),
    "traps' landings": ("prune/traps.py", "extras |= facts.shown", "extras |= 0", TRAPS),
    "traps' reach": ("prune/traps.py", " | facts.reach & ~wide.reach", "", TRAPS),
    "detour": ("prove/detour.py", "return 1 if search", "return 2 if search", DETOUR),
    "stubborn borrowing": ("lazy/stubborn.py", "lent = taken &", "lent = 0 &", LAZY),
    "stubborn spaces": ("lazy/stubborn.py", "landings |= KINGS & can_land", "pass", LAZY),
    "outlook": ("lazy/outlook.py", "last_of(drawn & ~loose)", "last_of(drawn)", LAZY),
    "failures' recycles": ("lazy/failures.py", "if extra >= 1", "if extra >= 0", LAZY),
    "failures' slack": ("lazy/failures.py", " and failure.slack >= slack", "", LAZY),
    "failures' way": ("lazy/failures.py", " and _leads_to(game, earlier, state)", "", LAZY),
    "wanted room": (
        "lazy/search.py",
        "outlook.wanted |= state.locked",
        "outlook.wanted |= 0",
        LAZY,
    ),
    "backjumps' rhythm": ("lazy/frames.py", "recycles_left > 0", "recycles_left > 1", LAZY),
    "backjumps' points": ("lazy/frames.py", "(is_costly or wanted", "(wanted", LAZY),
    "backjumps' stock room": (
        "lazy/frames.py",
        "    return not (is_costly or",
        "    if card & frame.state.stock:\n"
        "        return not is_costly\n"
        "    return not (is_costly or",
        "tests/solver/test_backjumps.py",
    ),
    "fresh starts' waste": ("prove/starts.py", "rules.draw == 1 and", "rules.draw < 8 and", FRESH),
    "fresh starts' recycles": (
        "prove/starts.py",
        "recycles < state.recycles",
        "recycles < 0",
        FRESH,
    ),
    "fresh starts' resets": ("prove/starts.py", "|= 1 << EARLY_RECYCLE if", "|= 0 if", FRESH),
    "the first fresh start": ("prove/starts.py", "= not game.start.waste", "= True", FRESH),
    "screening": ("prove/screening.py", "= unscored.rules.recycles", "= 1", FRESH),
    "fresh starts' order": ("prove/starts.py", "level <= floor", "level <= floor + 5", FRESH),
    "fresh starts' moves": ("prove/starts.py", "after.stock == state.stock", "kind > 0", FRESH),
    "restarts": (
        "prove/search.py",
        "            search.run, search.depth =",
        "            if search.depth >= 0:\n"
        "                _leave(game, search, memory, Nogood(0, 0, 0))\n"
        "            search.run, search.depth =",
        RESTARTS,
    ),
    "restarts' tag": (
        "prove/search.py",
        "search.run if _may_circle(",
        "0 if _may_circle(",
        RESTARTS,
    ),
    "circles": ("prove/search.py", "bool(frame.points >= points)", "True", OPTIONS),
    "early recycles": ("prune/bounds.py", "1 << EARLY_RECYCLE if may_pay else 0", "0", POINTS),
    "spaces": (
        "board/state.py",
        "count(short_of_one) + count(short_of_two) >> 1",
        "count(short_of_one | short_of_two)",
        OPTIONS,
    ),
    "unknown stock cards": (
        "prune/bounds.py",
        "facts.face_up | cards_in(game, facts.reach)",
        "facts.face_up",
        "tests/solver/test_unknown_cards.py",
    ),
    "richer visits": ("shortest/layer.py", "points >= other.points and ", "", UNPRUNED),
    "plain bound": ("prune/irregular.py", "if rules.least_points != NO_LINE:", "if False:", POINTS),
    "earning recycles": ("board/moves.py", " and game.rules.recycle_points <= 0", "", POINTS),
    "resets' forfeit": (
        "prune/bounds.py",
        "min(game.rules.landing_points, -game.rules.recycle_points)",
        "5",
        POINTS,
    ),
    "excused landings": (
        "shortest/bound.py",
        "spare // game.rules.landing_points",
        "spare // 5",
        POINTS,
    ),
    "length bound": ("shortest/columns.py", "~may_go_home >> card & 1", "1", UNPRUNED),
    "sleep's order": ("shortest/sleep.py", "state.stock | -bit", "-1", SLEEP),
    "sleeping children": ("shortest/sleep.py", " | children_of(places)", "", SLEEP),
    "sleeping parents": ("shortest/sleep.py", " | parents_of(pair)", "", SLEEP),
}


@contextmanager
def broken_copy(file, old, new):
    """Gives a function that runs a Python module there."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("klondike_solver", "tests", "tools", "benchmarks"):
            shutil.copytree(ROOT / name, Path(folder, name))
        shutil.copy(ROOT / "pyproject.toml", folder)
        path = Path(folder, "klondike_solver", "kernel", file)
        source = path.read_text()
        assert old in source, f"{file} has changed"
        path.write_text(source.replace(old, new))
        settings = os.environ | {"PYTHONPATH": folder}

        def run(*words):
            command = [sys.executable, "-m", *map(str, words)]
            return subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)

        run("tools.build", "library").check_returncode()
        yield run


def is_noticed(file, old, new, tests):
    with broken_copy(file, old, new) as run:
        lines = run("pytest", "-xq", "-n0", "--tb=no", tests).stdout.splitlines()
    return next((line.split()[1] for line in lines if line.startswith("FAILED")), None)


def false_losses_are_caught(name):
    with broken_copy(*MUTATIONS[name][:3]) as run, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows.csv")
        options = "--seeds 1..20 --time-limit 2 --jobs 1 --certify --out"
        run("klondike_solver", "batch", *options.split(), file).check_returncode()
        rows = list(csv.DictReader(file.read_text().splitlines()))
    lost = [row for row in rows if row["verdict"] == "unwinnable"]
    false = [row for row in lost if solve(int(row["seed"]), optimize="none").verdict == "winnable"]
    passed, disputed = (
        sum(row[column] == "true" for row in false) for column in ("certified", "disputed")
    )
    print(f"{name}: {len(false)} false losses, {passed} certified, {disputed} disputed", flush=True)
    return bool(false) and not passed


def main(names):
    if names == ["--certify"]:
        return false_losses_are_caught("relaxation")
    if names == ["--todays-share"]:
        names = [*MUTATIONS][date.today().weekday() :: 7]
    missed = 0
    for name in names or MUTATIONS:
        test = is_noticed(*MUTATIONS[name])
        print(f"{name}: {test or 'NOT NOTICED'}", flush=True)
        missed += test is None
    return not missed


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
