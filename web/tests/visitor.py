"""What a user does in the app."""

import os
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl

from playwright.sync_api import expect

from klondike_solver import ask
from tools.build.site import server_of

PATIENCE = 120_000
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
OLD_RECORDS = Path(__file__).parents[2] / "tests" / "storage" / "records-version-1.sqlite3"
SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
SIZES = {"phone": (375, 720), "small": (320, 568), "side": (568, 320), "desktop": (1280, 800)}
OUT_OF_SIGHT = """() => [...document.querySelectorAll("nav a, .tools > button, .picker button")]
    .filter((control) => {
        const { left, top, right, bottom } = control.getBoundingClientRect();
        const isCut = control.scrollWidth > control.clientWidth + 1;
        return isCut || left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    })
    .map((control) => control.textContent)"""

# The last move throws away a certain win, which any player must call a mistake.
BLUNDER = "\n".join(
    [
        "Stock: 9C TC JC QC KC",
        "Foundations: 8C KD KH KS",
        *(f"{column}:" for column in range(1, 8)),
        "Draw: 1",
        "Passes allowed: 1",
        "Played: draw draw",
    ]
)

WATCH_THE_HEAP = """window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data.done && (window.heap = data.heapBytes));
    }
}"""


@contextmanager
def serving(folder):
    """The site in `folder`, two levels below the root of a loopback server."""
    with server_of(folder.parents[1], 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def cards_that_show(said, deal, rules):
    """In the real deal, once the coach's advice has been followed."""
    played = said["moves"][: len(said["moves"]) - said["take_back"]] + said["line"]
    before, after = (deal.after(moves).position(rules) for moves in (played[:-1], played))
    drawn = len(after.waste) - len(before.waste) if played[-1] == "draw" else 0
    return [str(card) for card in after.on_show(drawn) if str(card) in said["unseen_cards"]]


class Visitor:
    def __init__(self, context, site):
        self.context, self.site, self.faults = context, site, []
        expect.set_options(timeout=PATIENCE)
        context.set_default_timeout(PATIENCE)
        context.on("request", self._check_host)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._check_policy)
        context.add_init_script(WATCH_THE_HEAP)
        self.page = context.new_page()

    def _check_host(self, request):
        if not request.url.removeprefix("blob:").startswith(self.site.split("/any")[0]):
            self.faults.append(request.url)

    def _check_policy(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, address=""):
        self.page.goto(self.site + address)

    def open_another_tab(self, address=""):
        earlier, self.page = self.page, self.context.new_page()
        self.open(address)
        return earlier

    def lose_the_network(self, server):
        """Once the app has kept its copy."""
        self.page.wait_for_function("() => navigator.serviceWorker.controller")
        server.shutdown()
        server.server_close()
        self.context.set_offline(True)

    @property
    def link(self):
        return dict(parse_qsl(self.page.evaluate("location.hash").partition("?")[2]))

    @property
    def heap_mib(self):
        """The engine's memory, which never shrinks, when it last ended some work."""
        return self.page.wait_for_function("() => window.heap").json_value() / 2**20

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self._wait_for_the_coach()
            self.button(name).last.click()

    def go_to(self, screen):
        self.page.locator("nav").get_by_text(screen).click()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def name_cards(self, cards):
        """Two taps each."""
        for card in map(str, cards):
            self.press(card[0].replace("T", "10"), SUITS[card[1]])

    def type_cards(self, cards):
        self.page.keyboard.type("".join(map(str, cards)).lower())

    def card(self, name):
        return self.page.locator(f'.card[data-card="{name}"]')

    def has_played(self, count):
        expect(self.page.locator(".figures dd").nth(1)).to_have_text(str(count))

    def follow_the_coach(self, deal, rules, until=lambda said: False):
        """To the end. The commands' coach says what the advice must be."""
        while True:
            expect(self.page.locator('.screen[aria-busy="false"]')).to_be_visible()
            said = ask("coach", deal=(game := self.link["deal"]))
            if said["question"] is None or until(said):
                return said
            self.sees(said["question"])
            if said["line"]:
                expect(self.page.locator(f'[data-move="{said["line"][0]}"]')).to_be_attached()
            self.type_cards(cards_that_show(said, deal, rules))
            self.page.wait_for_function(
                "(game) => new URLSearchParams(location.hash.split('?')[1]).get('deal') !== game",
                arg=game,
            )

    def download(self, *names):
        with self.page.expect_download() as download:
            self.press(*names)
        return download.value.path()

    def inspect(self, name):
        """axe in both themes, and the controls at each size. KLONDIKE_SHOTS keeps pictures."""
        page, shots = self.page, os.environ.get("KLONDIKE_SHOTS")
        self._wait_for_the_coach()
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert not serious, [(each["id"], each["nodes"][0]) for each in serious]
            for size in ("phone", "desktop") if shots and theme == "dark" else ():
                self._resize(size)
                page.screenshot(path=f"{shots}/{name}-{size}-dark.png")
        for size in reversed(SIZES):
            self._resize(size)
            if shots:
                page.screenshot(path=f"{shots}/{name}-{size}-light.png")
            assert page.evaluate(OUT_OF_SIGHT) == [], size

    def _wait_for_the_coach(self):
        expect(self.page.locator('[aria-busy="true"]')).to_have_count(0)

    def _resize(self, size):
        width, height = SIZES[size]
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.wait_for_function(f"() => innerWidth === {width} && innerHeight === {height}")
        self.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
