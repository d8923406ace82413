"""The four jobs in Firefox, offline. Playwright cannot drive Debian's, so Selenium does."""

import re
import shutil
from urllib.parse import parse_qsl

import pytest
from selenium.common import TimeoutException
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.support.wait import WebDriverWait

from klondike_solver import Deal, Rules, ask, parse_deal, solve, write_deal
from tests.pictures.examples import OPENING, scene_of
from web.tests.visitor import BLUNDER, PATIENCE, cards_that_show, serving

DEAL, RULES = Deal.from_seed(42), Rules(draw=3)


class Tab:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, address):
        self.driver.get(self.site + address)

    def open_file(self, folder, text):
        (file := folder / "game.txt").write_text(text)
        self.finds("document.querySelector('input[type=file]')").send_keys(str(file))

    def until(self, condition):
        try:
            return WebDriverWait(self.driver, PATIENCE / 1000, 0.03).until(lambda _: condition())
        except TimeoutException:
            pytest.fail(self.driver.execute_script("return document.body.innerText"))

    def finds(self, script):
        return self.until(lambda: self.driver.execute_script(f"return {script}"))

    def sees(self, words):
        self.finds(f"document.body.textContent.includes({words!r})")

    def press(self, name):
        buttons = "[...document.querySelectorAll('button')]"
        self.finds(f"{buttons}.find((each) => each.textContent === {name!r})").click()

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    @property
    def link(self):
        return dict(parse_qsl(self.driver.current_url.partition("?")[2]))

    def change_the_game(self, keys):
        before = self.link
        self.type(keys)
        self.until(lambda: self.link != before)


@pytest.fixture(scope="module")
def tab(folder):
    """It has visited the site once, and then the server has gone."""
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    geckodriver = shutil.which("geckodriver")
    assert None not in (firefox, geckodriver), ".ci/web installs Firefox and geckodriver"
    options = FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("--headless")
    # So that it calls no service of its own.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    with Firefox(options, FirefoxService(geckodriver)) as driver:
        driver.set_window_size(375, 800)
        with serving(folder) as server:
            tab = Tab(driver, f"http://127.0.0.1:{server.server_port}/any/path/")
            tab.open("")
            tab.finds("navigator.serviceWorker.controller !== null")
        yield tab


def test_a_game_is_coached_to_its_end_and_reviewed(tab):
    tab.open("#/coach?new=yes&draw=1")  # Its network has not been asked for yet.
    tab.sees("Which card is face up in column 1?")
    tab.type("".join(map(str, DEAL.start.on_show(0))))
    while tab.finds("document.querySelector('[aria-busy=false]')"):
        said = ask("coach", deal=tab.link["deal"])
        if said["question"] is None:
            break
        tab.sees(said["question"])
        tab.change_the_game("".join(cards_that_show(said, DEAL, Rules(draw=1))))
    tab.press("Review")
    tab.sees("Luck:")


def test_a_screenshot_is_read(tab, tmp_path):
    scene_of(OPENING).image.save(file := tmp_path / "game.png")
    tab.open("#/coach?new=yes")
    tab.sees("Screenshot")
    tab.finds("document.querySelector('input[type=file]')").send_keys(str(file))
    tab.sees("Is this your game?")
    tab.finds("document.querySelector('[aria-busy=false]')")
    tab.press("It is right")
    tab.sees("Chance of winning")
    assert parse_deal(tab.link["deal"]).start == OPENING.position


def test_a_deal_is_solved_from_a_number_and_a_file(tab, tmp_path):
    tab.open("#/solve")
    tab.finds("document.querySelector('input[inputmode]')").send_keys("42")
    tab.press("Solve this number")
    tab.sees(f"Score {solve(DEAL, RULES).score}: proved the best.")
    tab.type(Keys.END)
    tab.sees("Won!")
    tab.open("#/solve")
    tab.open_file(tmp_path, write_deal(DEAL) + "\nDraw: 1")
    tab.sees("Winnable with draw 1")


def test_a_game_is_played_to_a_win_across_a_closed_tab(tab):
    tab.open("#/play?seed=42")
    tab.sees("Tap a card")
    six, seven = (tab.finds(f"document.querySelector('[data-card=\"{c}\"]')") for c in ("6D", "7C"))
    ActionChains(tab.driver).drag_and_drop(six, seven).perform()
    tab.until(lambda: tab.link.get("after") == "6D:4-1")
    tab.driver.get("about:blank")
    tab.open("#/play")
    tab.until(lambda: tab.link.get("after") == "6D:4-1")
    tab.sees("Undo")
    tab.change_the_game("u")
    moves = solve(DEAL, RULES).moves
    for move in map(str, moves):
        if len(tab.link.get("after", "").split()) == len(moves):
            break  # The last cards have gone home by themselves.
        tab.change_the_game("".join(re.split("[:-]", move)[1:]) or "d")
    tab.sees("You won!")
    tab.open("#/review")
    tab.sees("Won 1 of 1 game.")


def test_a_review_shows_a_mistake_and_lets_it_be_played_again(tab, tmp_path):
    tab.open("#/review")
    tab.sees("Your games")
    tab.open_file(tmp_path, BLUNDER)
    tab.finds("document.querySelector('.mistakes button')").click()
    tab.sees("Better: 9♣")
    tab.press("Try again")
    tab.sees("Undo")
    tab.change_the_game("wf")
    assert tab.link["after"].startswith("draw 9C:W-F")
