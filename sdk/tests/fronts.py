"""The C library, the JavaScript package and Python, each asked alike and answering alike."""

import json
import re
import subprocess
import sys

from klondike_solver import Deal, Limits, Move, hint, odds, solve
from klondike_solver.engine.machine import this_platform
from klondike_solver.game.cards import SUITS, UNKNOWN
from klondike_solver.solver.difficulty import grade_deal
from tools.build.library import ROOT
from tools.build.sdk import C_OPTIONS, SDK_PLATFORMS

TESTS = ROOT / "sdk" / "tests"
FIELDS = {
    "solve": ("verdict", "stoppedBy", "nodes", "moves"),
    "hint": ("verdict", "stoppedBy", "best", "line"),
    "grade": ("verdict", "stoppedBy", "difficulty", "grade"),
    "odds": ("chance", "exact", "best", "line"),
}


def compiled(sdk, source, platform=None, library="libklondike.a"):
    """A program that uses the library, for this machine or another."""
    folder = sdk / "c" / (platform or this_platform())
    program = sdk / f"{source.stem}-{folder.name}{'.exe' if 'windows' in folder.name else ''}"
    machine = SDK_PLATFORMS[folder.name].zig_target.replace("-none", "-musl")
    words = ["cc", "-target", machine.replace("-android", "-musl"), *C_OPTIONS, f"-I{sdk / 'c'}"]
    words += [source, folder / library, "-o", program]
    subprocess.run([sys.executable, "-m", "ziglang", *words], check=True)
    return program


def example_in(language, folder):
    """The manual's, as a file."""
    page = (ROOT / "docs" / "embed.md").read_text("utf-8")
    ((name, code),) = re.findall(rf'^```{language} title="(.*?)"\n(.*?)^```', page, re.M | re.S)
    (folder / name).write_text(code, "utf-8")
    return folder / name


def printed_by(example):
    """Each line that prints has a comment that says what."""
    return "".join(
        re.findall(r"(?:console\.log|puts)\(.*\); // (.*\n)", example.read_text("utf-8"))
    )


def as_object(position):
    fields = position.to_dict()
    columns = [{"faceDown": c["face_down"], "faceUp": c["face_up"]} for c in fields["columns"]]
    names = ("stock", "waste", "foundations", "recycles")
    return {"columns": columns} | {name: fields[name] for name in names}


def code_of(card):
    """A number stands for itself, so that a test can send what is no card."""
    if isinstance(card, int):
        return card
    return 0 if card == UNKNOWN else 16 * SUITS.index(card.suit) + card.rank


class Program:
    def __init__(self, *words):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([*map(str, words)], **pipes, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._process.__exit__(*failure)
        assert failure[0] or self._process.returncode == 0

    def reply(self, line):
        print(line, file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, f"it ended with status {self._process.wait()}, when asked: {line}"
        return json.loads(answer)


class C(Program):
    def __init__(self, sdk, mebibytes=32, *, platform=None, emulator=(), networks=None):
        program = compiled(sdk, TESTS / "ask.c", platform)
        super().__init__(*emulator, program, networks or sdk / "c" / "networks", mebibytes)

    def deal(self, seed):
        return self.reply(f"deal {seed}")

    def _call(self, word, position, rules, *last):
        numbers = []
        for pile in [*(p for column in position.columns for p in column), *position[1:3]]:
            numbers += [len(pile), *map(code_of, pile[:24])]
        numbers += [*position.foundations, position.recycles, rules.draw, rules.passes or 0]
        numbers += [int(rules.worry_back), int(rules.spaces == "any"), *last]
        return self.reply(" ".join([word, *map(str, numbers)]))

    def play(self, position, move, rules):
        return self._call("play", position, rules, code_of(move[0]), *move[1:])

    def network_file(self, position, rules):
        return self._call("network", position, rules)

    def ask(self, question, position, rules, nodes=0, slice_nodes=0):
        found = self._call(question, position, rules, nodes, slice_nodes)
        if "error" in found:
            return found
        self.slices, self.longest_slice, moves = found["slices"], found["longest"], found["moves"]
        found |= {"line": moves, "best": moves[0] if moves else None}
        found["exact"] = found["verdict"] != "unknown"
        found["difficulty"] = found["grade"] and found["difficulty"]
        return {name: found[name] for name in FIELDS[question]}


class JavaScript(Program):
    def __init__(self, sdk, mebibytes=32):
        super().__init__("node", TESTS / "ask.mjs", sdk / "js", mebibytes)

    def call(self, *values):
        return self.reply(json.dumps(values))

    def deal(self, seed):
        return self.call("deal", str(seed))

    def _rules(self, rules):
        same = {name: getattr(rules, name) for name in ("draw", "passes", "spaces")}
        return same | {"worryBack": rules.worry_back}

    def play(self, position, move, rules):
        return self.call("play", as_object(position), str(Move(*move)), self._rules(rules))

    def ask(self, question, position, rules, nodes=0):
        limits = {"maxNodes": nodes} if nodes else {}
        found = self.call(question, as_object(position), self._rules(rules), limits)
        return found if "error" in found else {name: found[name] for name in FIELDS[question]}


def pythons_answer(question, position, rules, nodes, mebibytes):
    """A position with a `?` in it is asked as a typed board is, and any other as a deal."""
    if question == "odds":
        deal = Deal(position, stock_seen=position.has_unknown_cards)
        fields = odds(deal, rules, every_move=False).to_dict()
        return {name: fields[name] for name in FIELDS[question]}
    deal = Deal(position.with_last_card_inferred())
    limits = Limits(seconds=None, nodes=nodes, memory_mib=mebibytes)
    if question == "hint":
        fields = hint(deal, rules, limits).to_dict()
    else:
        fields = solve(deal, rules, optimize="none", limits=limits).to_dict()
    fields |= {"stoppedBy": fields["stopped_by"], "difficulty": None, "grade": None}
    if question == "grade" and fields["verdict"] == "winnable":
        fields |= grade_deal(deal, rules)._asdict()
    return {name: fields[name] for name in FIELDS[question]}
