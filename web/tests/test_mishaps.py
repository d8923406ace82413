"""Nothing is lost, and every fault has a message and a way on."""

import json
import shutil

from playwright.sync_api import expect

from klondike_solver import Deal
from tools.build.library import ROOT
from web.tests.visitor import OLD_RECORDS

SEVEN = Deal.from_seed(42).start.on_show(0)
DEAF = "BroadcastChannel.prototype.postMessage = () => {}"
FILL_STORAGE = """async ({ settings, games }) => {
    Object.assign(localStorage, settings);
    const opening = indexedDB.open("klondike", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("games", { keyPath: "id" });
        games.forEach((game) => store.add(game));
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
}"""
HOLD_STORAGE = """async () => {
    const opening = indexedDB.open("klondike", 1);
    await new Promise((done) => (opening.onsuccess = done));
    const store = opening.result.transaction("games", "readwrite").objectStore("games");
    const keepBusy = () => window.isReleased || (store.count().onsuccess = keepBusy);
    keepBusy();
}"""


def test_a_game_survives_a_reload_a_second_tab_and_a_closed_one(user):
    user.open("#/play?seed=42&draw=1")
    user.has_played(0)
    user.page.keyboard.press("d")
    user.has_played(1)
    user.page.reload()
    user.has_played(1)
    first = user.open_another_tab("#/play")
    user.has_played(1)
    user.page.keyboard.press("d")
    user.has_played(2)
    second, user.page = user.page, first
    second.close()
    user.has_played(2)
    user.go_to("Review")
    expect(user.page.locator(".games li")).to_have_count(1)


def test_no_move_is_lost_when_two_windows_have_not_heard_from_each_other(user):
    user.context.add_init_script(DEAF)
    user.open("#/play?seed=42&draw=1")
    user.has_played(0)
    user.page.keyboard.press("d")
    user.has_played(1)
    first = user.open_another_tab("#/play")
    user.has_played(1)
    user.page.keyboard.press("d")
    user.has_played(2)
    user.go_to("Review")
    second, user.page = user.page, first
    user.has_played(2)  # Its clock went on being saved, and met the move.

    user.page = second
    user.go_to("Play")
    user.has_played(2)
    first.keyboard.press("d")
    second.keyboard.type("41")
    for user.page in (first, second):
        user.has_played(3)
    user.open_another_tab("#/review")
    links = user.page.get_by_role("link", name="Go on")
    expect(links).to_have_count(2)
    games = {link.get_attribute("href").partition("after=")[2] for link in links.all()}
    assert games == {"draw+draw+draw", "draw+draw+6D:4-1"}


def test_what_the_first_release_stored_opens_whole(user):
    stored = json.loads((ROOT / "tests" / "web" / "stored-0.5.json").read_bytes())
    user.open("icon.svg")
    user.page.evaluate(FILL_STORAGE, stored)
    user.open("#/review")
    expect(user.page.locator(".games li")).to_have_count(3)
    user.sees("Won 1 of 1 game.")
    user.go_to("Play")
    user.has_played(2)
    user.go_to("Coach")
    expect(user.card("6D")).to_have_attribute("data-pile", "1")
    user.press("More", "New game")
    user.sees("Rules: draw 1")
    expect(user.card("7H")).to_be_visible()


def test_the_engine_is_under_the_pages_policy(user):
    user.open("#/solve?seed=42")
    user.sees("Winnable")
    reach = "(url) => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"
    assert user.page.workers[0].evaluate(reach, user.site)
    # To a browser, the test's own server under another name is another host.
    assert not user.page.workers[0].evaluate(reach, user.site.replace("127.0.0.1", "localhost"))
    user.faults[:] = [fault for fault in user.faults if "//localhost:" not in fault]


def test_a_game_goes_on_when_storage_is_full(user):
    quota = {"origin": user.site.removesuffix("/any/path/"), "quotaSize": 1}
    user.context.new_cdp_session(user.page).send("Storage.overrideQuotaForOrigin", quota)
    user.open("#/play?seed=42&draw=1")
    user.has_played(0)
    user.page.keyboard.type("dd")
    user.sees("games are not being saved")
    user.has_played(2)
    user.inspect("storage-full")
    user.page.reload()  # The address still has the game.
    user.has_played(2)


def test_an_import_is_called_done_only_once_it_is_stored(user):
    user.open("#/review")
    user.sees("Your games")
    user.page.evaluate(HOLD_STORAGE)
    user.page.get_by_label("Import records").set_input_files(OLD_RECORDS)
    expect(user.button("Export records")).to_be_enabled()
    assert "Imported" not in user.page.locator("main").inner_text()
    user.page.evaluate("window.isReleased = true")
    user.sees("Imported")
    user.page.reload()
    expect(user.button("Export records")).to_be_enabled()


def test_cards_are_entered_and_kept_while_the_download_fails(user):
    user.context.route("**/pyodide.asm.wasm", lambda route: route.abort())
    user.open()
    user.sees("The solver could not be downloaded.")
    user.name_cards(SEVEN[:3])
    cut_short = {"body": b"\0asm\1\0\0\0\1", "content_type": "application/wasm"}
    user.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(**cut_short))
    user.page.reload()
    user.sees("The solver stopped unexpectedly")
    user.name_cards(SEVEN[3:])
    user.inspect("failed")
    user.context.unroute("**/pyodide.asm.wasm")
    user.context.route("**/draw-3.zip", lambda route: route.fulfill(status=503), times=1)
    user.press("Try again")
    user.sees("The solver could not be downloaded.")
    user.press("Try again")
    user.sees("Chance of winning")
    user.go_to("Solve")
    user.go_to("Coach")
    expect(user.card(SEVEN[0])).to_be_visible()


def test_a_game_goes_on_with_no_storage_and_after_a_crash(user):
    user.page.add_init_script(
        "for (const name of ['localStorage', 'indexedDB'])"
        "    Object.defineProperty(window, name, { get() { throw new DOMException('no') } })"
    )
    user.open("#/play?seed=42&draw=1")
    user.has_played(0)
    user.page.keyboard.press("d")
    user.sees("games are not being saved")
    user.has_played(1)
    user.page.workers[0].evaluate("setTimeout(() => { throw new Error('a mock crash') })")
    user.sees("has crashed")
    user.press("Try again")
    user.has_played(1)
    user.page.keyboard.press("d")
    user.has_played(2)
    user.go_to("Review")
    user.page.get_by_label("Import records").set_input_files(OLD_RECORDS)
    user.sees("They could not be saved")
    user.faults[:] = [fault for fault in user.faults if "a mock crash" not in fault]


def test_a_bad_link_says_what_is_wrong(user):
    for address, message in {
        "#/nowhere": "a screen that the app does not have",
        "#/solve?seed=<b>x</b>": "<b>x</b>",
        "#/solve?seed=1&colour=red": "not known here, 'colour'",
        "#/play?seed=1&draw=9": "the draw count must be 1 to 7",
        "#/review?seed=1&after=recycle": "illegal",
        "#/coach?say=7H+7H": "twice",
    }.items():
        user.open(address)
        expect(user.page.get_by_role("alert")).to_contain_text(message)
    user.page.get_by_text("Choose another").click()
    user.sees("Which card is face up in column 1?")


def test_a_game_survives_an_update_of_the_app(visit, folder):
    site = shutil.copytree(folder, folder.with_name("updated"))
    user = visit(service_workers="allow")
    user.site = user.site.replace("/path/", "/updated/")
    user.open("#/play?seed=42&draw=1")
    user.has_played(0)
    user.page.keyboard.press("d")
    user.has_played(1)
    user.page.wait_for_function("() => navigator.serviceWorker.controller")

    (old,) = site.glob("app-*")
    old.rename(site / "app-new")
    for file in (site / "index.html", site / "offline.js"):
        file.write_text(file.read_text("utf-8").replace(old.name, "app-new"), "utf-8")
    user.page.reload()  # The old version goes on, though the host no longer has it.
    user.has_played(1)
    find = "async (site) => { window.kept = await navigator.serviceWorker.getRegistration(site) }"
    user.page.evaluate(find, user.site)
    user.page.evaluate("async () => { await kept.update() }")
    user.page.wait_for_function("() => kept.waiting")
    user.page.keyboard.type("dt")  # The hint needs a file that the old tab has yet to ask for.
    user.sees("Fair hint:")

    # The new version takes over some time after the last tab has left.
    user.page.goto(user.site.removesuffix("updated/"))
    user.page.evaluate(find, user.site)
    user.page.wait_for_function("() => !kept.waiting && kept.active.state === 'activated'")
    user.open("#/play")
    user.has_played(2)
    expect(user.page.locator('script[src^="app-new/"]')).to_be_attached()
