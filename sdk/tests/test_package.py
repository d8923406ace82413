"""The package as a game maker gets it: packed, installed into an empty project, and bundled."""

import gzip
import shutil
import socket
import subprocess
import threading
from collections import Counter

import pytest
from playwright.sync_api import sync_playwright

from klondike_solver import Deal, Rules, __version__
from tests.study.support import wait_until
from tools.build.library import ROOT
from tools.build.sdk import build_sdk
from tools.build.site import server_of

from .fronts import TESTS, example_in, printed_by, pythons_answer

TOOLS = ROOT / "node_modules" / ".bin"
VITE = "vite@8.4.6"


def run(project, *words):
    return subprocess.check_output(words, cwd=project, text=True)


@pytest.fixture(scope="module")
def project(sdk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "package.json").write_text('{"type": "module"}')
    archive = run(folder, "npm", "pack", "--silent", sdk / "js").strip()
    assert archive == f"klondike-solver-{__version__}.tgz"
    run(folder, "npm", "install", "--offline", "--no-audit", "--no-fund", archive)
    assert [path.name for path in folder.glob("node_modules/[!.]*")] == ["klondike-solver"]
    return shutil.copytree(TESTS / "page", folder, dirs_exist_ok=True)


def script(project, code):
    start = 'import assert from "node:assert/strict"; import { load } from "klondike-solver";'
    return run(project, "node", "--input-type=module", "--eval", start + code)


def test_it_is_at_most_100_kb_compressed(project):
    files = [
        path for path in (project / "node_modules/klondike-solver").iterdir() if path.is_file()
    ]
    assert 50_000 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 100_000


def test_the_manuals_example_prints_what_it_says_and_its_types_hold(project):
    source = example_in("js", project)
    assert run(project, "node", source) == printed_by(source)
    typed = source.read_text().replace("error.message", "error")
    typed = typed.replace("hint.best, rules", "hint.best!, rules")
    typed += '// @ts-expect-error\nengine.solve(position, { draw: "3" });\n'
    (project / "example.ts").write_text(typed)
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    run(project, TOOLS / "tsc", *options, "example.ts")


def test_a_task_survives_a_move_but_not_another_question(project):
    script(
        project,
        """
        const [engine, other] = [await load(), await load()];
        const [position, limits] = [engine.deal(8880914), { maxNodes: 20000 }];
        const task = engine.start("solve", position, { worryBack: true }, limits);
        assert.equal(task.advance(0), undefined);
        engine.play(engine.deal(1), "draw");
        other.solve(other.deal(42));
        assert.equal(task.advance(Infinity).nodes, 20000);
        const ended = engine.start("solve", position, { worryBack: true }, limits);
        engine.hint(engine.deal(42));
        assert.throws(() => ended.advance(), /a later question has ended this task/);
        assert.equal(task.advance().stoppedBy, "max-nodes");

        await engine.loadNetwork({ draw: 1 });
        const odds = engine.start("odds", position, { draw: 1 }).advance(Infinity);
        const games = [{ draw: 1 }, { draw: 3 }, { draw: 1 }];
        const together = await Promise.all(games.map((rules) => engine.odds(position, rules)));
        assert.deepEqual(together, [odds, await other.odds(position), odds]);
        """,
    )


def test_it_takes_32_mib_and_no_more(project):
    script(
        project,
        """
        let memory;
        const { instantiate } = WebAssembly;
        WebAssembly.instantiate = async (...values) => {
            const instance = await instantiate(...values);
            memory ??= instance.exports.memory;
            return instance;
        };
        const engine = await load();
        WebAssembly.instantiate = instantiate;
        const hard = engine.solve(engine.deal(8880914), { worryBack: true }, { maxNodes: 5e5 });
        assert.equal(hard.stoppedBy, "max-nodes");
        await engine.odds(engine.deal(42));
        assert.equal(memory.buffer.byteLength, 32 << 20);
        await assert.rejects(load({ memoryMib: 1 }), /memoryMib must be a whole number from 12/);
        """,
    )


def test_a_build_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "js").mkdir()
    (tmp_path / "js" / "game.js").write_text("mine")
    with pytest.raises(SystemExit, match="holds other files"):
        build_sdk(tmp_path, [])
    assert (tmp_path / "js" / "game.js").read_text() == "mine"


@pytest.fixture(scope="module")
def vite(project):
    run(project, "npm", "install", "--no-audit", "--no-fund", VITE)
    return project / "node_modules" / ".bin" / "vite"


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        yield browser.new_page()
        browser.close()


def visit(page, address):
    page.goto(address)
    page.wait_for_function("() => window.answers")


def check_answers(answers):
    for question in ("solve", "grade", "odds"):
        pythons = pythons_answer(question, Deal.from_seed(42).start, Rules(), None, 32)
        assert {name: answers[question][name] for name in pythons} == pythons


@pytest.fixture(scope="module")
def bundle(project, vite):
    run(project, vite, "build", "--base=./", "--outDir=host/any/path", "--logLevel=warn")
    with server_of(project / "host", 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/any/path/"
        server.shutdown()


def test_vites_bundle_answers_in_a_page_in_frames_and_in_a_worker(bundle, page):
    fetched = Counter()
    page.on("request", lambda request: fetched.update([request.url.rpartition(".")[2]]))
    visit(page, bundle)
    slow = page.evaluate("inFrames(8880914, 100000)")
    assert (slow["stoppedBy"], slow["nodes"]) == ("max-nodes", 100_000)
    assert slow["frames"] > 5
    assert (fetched["wasm"], fetched["bin"]) == (1, 0)
    check_answers(page.evaluate("answers()"))
    assert (fetched["wasm"], fetched["bin"]) == (1, 1)
    check_answers(page.evaluate("inWorker()"))


def test_a_network_that_fails_to_come_is_named_and_asked_for_again(bundle, page):
    visit(page, bundle)
    for failure in ({"status": 503}, {"body": "<!doctype html>"}):
        page.route("**/*.bin", lambda route, _, failure=failure: route.fulfill(**failure))
        code, message = page.evaluate("answers().catch((error) => [error.code, error.message])")
        assert code == "file"
        assert message.startswith(f"cannot load {bundle}assets/draw-3")
    page.unroute("**/*.bin")
    check_answers(page.evaluate("answers()"))


def test_vites_development_server_serves_it(project, vite, page):
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    log = project / "vite.log"
    words = [vite, "--host", "127.0.0.1", "--port", str(port), "--strictPort"]
    with log.open("w") as output, subprocess.Popen(words, cwd=project, stdout=output) as server:
        try:
            wait_until(lambda: "ready" in log.read_text())
            visit(page, f"http://127.0.0.1:{port}/")
            check_answers(page.evaluate("answers()"))
            check_answers(page.evaluate("inWorker()"))
        finally:
            server.terminate()
