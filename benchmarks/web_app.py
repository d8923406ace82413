"""The web app in Chromium at a phone's size: python -m benchmarks.web_app"""

import gzip
import shutil
import statistics
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from klondike_solver import Deal, Rules, ask
from tools.build.site import build_site, server_of
from web.tests.visitor import Visitor, cards_that_show

SEEDS, SECOND_VISITS = (1, 2, 3), 3
HARD = "#/solve?seed=14619&target=score:645&optimize=none&max-nodes=8000000"
WATCH_THE_PAGE = """
    window.longest = 0;
    new PerformanceObserver((tasks) => {
        longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
"""
# The page types for itself, since the driver's own probes would count as its memory.
TYPE_EACH_TURN = """async (turns) => {
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    const replies = [];
    for (const keys of turns) {
        const before = location.hash;
        let asked;
        for (const key of keys) {
            await pause(30);
            asked = performance.now();
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }
        while (location.hash === before || document.querySelector("[aria-busy=true]")) {
            await pause(4);
        }
        replies.push(performance.now() - asked);
    }
    return replies;
}"""


def downloads(user, folder):
    names = set()
    user.page.on("request", lambda request: names.add(request.url.removeprefix(user.site)))
    show(user, "#/coach?seed=42", "Chance of winning")
    sizes = {
        name: len(gzip.compress((folder / (name or "index.html")).read_bytes(), 6))
        for name in {name.partition("#")[0] for name in names if "blob:" not in name}
    }
    first = sum(size for name, size in sizes.items() if "/" not in name or "/main." in name)
    print(f"First screen: {first / 1e3:.0f} KB. First advice: {sum(sizes.values()) / 1e6:.2f} MB.")
    user.page.wait_for_function("() => navigator.serviceWorker.controller")


def second_visits(user):
    for address, answer in [("#/solve?seed=42", "Winnable"), ("#/coach?seed=42", "Chance of")]:
        seconds = []
        for _ in range(SECOND_VISITS):
            user.page.close()
            user.page, started = user.context.new_page(), time.perf_counter()
            show(user, address, answer)
            seconds.append(time.perf_counter() - started)
        print(f"Second visit to {address}: {statistics.median(seconds):.2f} s.")


def turns_of(seed, draw):
    """The cards that a player who follows the coach names."""
    deal, rules = Deal.from_seed(seed), Rules(draw=draw)
    said = ask("coach", seed=seed, draw=draw)
    while said["question"]:
        yield "".join(cards := cards_that_show(said, deal, rules))
        said = ask("coach", deal=said["game"], say=" ".join(cards))


def show(user, address, words):
    user.open(address)
    user.page.wait_for_function(f"() => document.body.textContent.includes({words!r})", polling=50)


def coached_game(user, seed, draw):
    user.open(f"#/coach?seed={seed}&draw={draw}")
    user.page.wait_for_function("() => location.hash.includes('deal=')", polling=50)
    return user.page.evaluate(TYPE_EACH_TURN, list(turns_of(seed, draw)))


def private_mib():
    """Of the largest tab's process: the pages that it shares with no other."""
    tabs = [p for p in psutil.Process().children(True) if "--type=renderer" in str(p.cmdline())]
    return max(tab.memory_full_info().uss for tab in tabs) / 2**20


def first_visit(user, folder):
    samples, has_ended = [0], threading.Event()

    def sample():
        while not has_ended.wait(0.25):
            with suppress(psutil.Error):  # A process has just ended.
                samples.append(private_mib())

    def report(deed):
        print(f"{deed}: at most {max(samples):.0f} MiB, {user.heap_mib:.0f} in the engine.")

    threading.Thread(target=sample, daemon=True).start()
    downloads(user, folder)
    replies = coached_game(user, SEEDS[0], 3)
    show(user, "#/solve?seed=42", "proved the best")
    report("A first visit, a coached game and a best score")
    for draw, seed in [(3, seed) for seed in SEEDS[1:]] + [(1, seed) for seed in SEEDS]:
        replies += coached_game(user, seed, draw)
    report("Five more games")
    show(user, HARD, "The search stopped")
    report("A search that fills its memory")
    has_ended.set()
    print(
        f"{len(replies)} replies, from key to screen: median {statistics.median(replies):.0f} ms, "
        f"longest {max(replies):.0f} ms, {sum(each > 500 for each in replies)} over 500 ms."
    )
    print(f"The page's longest task over 50 ms: {user.page.evaluate('longest'):.0f} ms.")


def main():
    with TemporaryDirectory() as host, sync_playwright() as playwright:
        build_site(folder := Path(host, "any"))
        server = server_of(Path(host), 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        context = browser.new_context(viewport={"width": 375, "height": 720})
        context.add_init_script(WATCH_THE_PAGE)
        user = Visitor(context, f"http://127.0.0.1:{server.server_port}/any/")
        first_visit(user, folder)
        second_visits(user)


if __name__ == "__main__":
    main()
