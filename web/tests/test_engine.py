"""The engine in the browser is the commands' engine, and is small enough to download."""

import gzip
import json

from klondike_solver import ask

RULES = [
    {"draw": "3"},
    {"draw": "1"},
    {"draw": "3", "scoring": "vegas"},
    {"draw": "1", "passes": "3", "worry-back": "yes"},
    {"draw": "2", "spaces": "any", "scoring": "windows"},
]
DEALERS = ["native", "pysolfc", "kpat", "microsoft", "solvitaire", "greenfelt", "shootme"]
GOALS = ["none", "score", "moves"]
ASK_ALL = """async (questions) => {
    const script = document.querySelector("script[src]").src;
    const worker = new Worker(new URL("worker.js", script), { type: "module", name: script });
    const answers = [];
    for (const [method, link] of questions) {
        answers.push(await new Promise((resolve) => {
            let fields;
            worker.onmessage = ({ data }) => {
                fields = data.view?.fields ?? fields;
                if (data.done || data.fault) resolve(fields ?? data);
            };
            worker.postMessage({ id: 1, method, params: { link } });
        }));
    }
    return JSON.stringify(answers);
}"""


def questions():
    for n in range(1, 201):
        link = {"seed": str(n), "dealer": DEALERS[n % 7], **RULES[n % 5]}
        if n <= 140:
            yield "solve", link | {"optimize": GOALS[n % 3], "max-nodes": "5000"}
        elif n <= 195:
            yield "coach", link | {"after": "draw " * (n % 4 + 1)}
        else:
            yield "review", link | {"after": "draw draw", "fair": "yes"}


def test_200_answers_equal_the_commands(user):
    user.open("#/solve")
    asked = list(questions())
    answers = json.loads(user.page.evaluate(ASK_ALL, asked))
    for (name, link), answer in zip(asked, answers, strict=True):
        params = {k.replace("-", "_"): True if v == "yes" else v for k, v in link.items()}
        expected = json.loads(json.dumps(ask(name, **params)))
        for varying in ("seconds", "notes"):  # The coach's screen has no notes.
            expected.pop(varying, None), answer.pop(varying, None)
        assert answer == expected, (name, link)


def test_the_downloads_are_small(user, folder):
    fetched = set()
    user.context.on("request", lambda request: fetched.add(request.url.removeprefix(user.site)))
    user.open("#/coach?seed=42")
    user.sees("Chance of winning")

    def size(names):
        return sum(len(gzip.compress((folder / name).read_bytes(), 6)) for name in names)

    names = {name.partition("#")[0] or "index.html" for name in fetched if "blob:" not in name}
    first_screen = [name for name in names if "/" not in name or "/main." in name]
    assert any(name.endswith("pyodide.asm.wasm") for name in names)
    assert size(first_screen) <= 150_000
    assert size(names) <= 9_000_000
