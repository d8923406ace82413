"""Each of the four jobs, whole. No test depends on which move the blind player chooses."""

import re

from playwright.sync_api import expect

from klondike_solver import Deal, Rules, ask, parse_deal, solve, write_deal
from klondike_solver.storage.records import RecordsFile
from tools.build.library import ROOT
from web.tests.visitor import BLUNDER, OLD_RECORDS

DEAL = Deal.from_seed(42)


def test_a_game_is_coached_to_its_end_and_reviewed(user):
    user.open()
    user.press("Rules: draw 3")
    user.page.get_by_label("Cards in a draw").select_option("Draw 1")
    user.inspect("rules")
    user.press("Done")
    *six, seventh = DEAL.start.on_show(0)
    user.name_cards(six)
    user.press(str(six[0])[0].replace("T", "10"))
    expect(user.page.locator(f".suit.{six[0].suit}")).to_be_disabled()
    user.press("Erase")
    user.inspect("coach-start")
    wrong = DEAL.start.stock[-1]
    user.name_cards([wrong])
    user.sees("Chance of winning:")
    user.press("Fix a card")
    user.name_cards([wrong, seventh])
    expect(user.card(seventh)).to_be_visible()
    reason = ask("coach", deal=user.link["deal"])["reasons"][0]
    expect(user.page.locator(".steps .current")).to_contain_text(reason)
    user.inspect("coach")

    user.press("My move", "Draw")
    user.sees("You played: Draw.")
    user.press("Undo")
    user.sees("Undone.")
    user.press("More", "Explore: my game has undo")
    user.sees("still unseen")
    user.press("Undo")
    user.sees("Chance of winning")

    ending = user.follow_the_coach(DEAL, Rules(draw=1))
    user.sees(re.compile("No guesses are left|Won" if ending["won"] else "It ends with"))
    user.inspect("coach-end")
    exported = parse_deal(user.download("More", "Export the game").read_text())
    assert list(map(str, exported.history)) == ending["moves"] + ending["line"]
    user.press("Review")
    user.sees("Luck:")
    user.open("#/solve?seed=42&draw=1")
    user.sees("proved the best")
    assert user.heap_mib < 100  # The tab itself takes about 130 more.


def test_the_coach_joins_a_game_under_way_whose_cards_are_entered_before_it_loads(user):
    held = []
    user.context.route("**/core.zip", lambda route: held.append(route))
    user.open()
    user.press("Game under way")
    stray = DEAL.start.stock[-1]
    for number, (_, up) in enumerate(DEAL.start.columns, 1):
        user.sees(f"Face up in column {number}")
        user.name_cards([*up, stray] if number == 2 else up)
        if number == 5:
            user.page.get_by_role("group").get_by_text("3").click()
            user.inspect("join")
        user.press("Next")
    user.sees("top of each foundation")
    held[0].continue_()
    user.sees("cannot lie face up on")
    user.press("Erase", *["Next"] * 6)
    user.press("It is empty")
    user.sees("That leaves 25 cards")
    user.press("Back", "Back", "Back")
    user.page.get_by_role("group").get_by_text("4").click()
    user.press("Next", "Next", "Next", "It is empty")
    user.sees("on the waste")
    user.name_cards(DEAL.start.stock[:3])
    user.press("Next")
    user.page.get_by_label("left in the stock").fill("99")
    user.press("Next")
    user.sees("I need a number from 0 to 21")
    user.inspect("join-stock")
    user.page.get_by_label("left in the stock").fill("21")
    user.page.keyboard.press("Enter")
    user.sees("Chance of winning")
    joined = parse_deal(user.link["deal"]).start
    assert (joined.waste, len(joined.stock)) == (DEAL.start.stock[:3], 21)


def test_the_coach_fits_the_game_that_is_being_played(user):
    user.open()
    user.press("Rules: draw 3")
    user.page.get_by_label("A draw shows").select_option("Only the top card")
    user.page.get_by_label("sends home by itself").select_option("Aces")
    user.page.get_by_label("The goal", exact=False).last.select_option("Send certain cards home")
    user.page.get_by_label("Card 2").select_option("QH")
    user.inspect("rules-target")
    user.press("Done")
    user.page.reload()
    user.sees("Rules: draw 3 +3")
    user.name_cards(["AS", "3H", "5H", "7H", "9H", "JH", "KD"])
    user.sees("A♠ goes home by itself")
    game = parse_deal(user.link["deal"])
    assert (game.shows, game.default_rules().target) == ("top", "cards:KS,QH")
    user.press("My move", "Draw")
    user.sees("Which card is on top of the waste?")
    user.name_cards(["2D"])
    expect(user.card("2D")).to_be_visible()
    user.inspect("coach-top")


def test_exploring_takes_moves_back(user):
    rules = Rules(draw=3, passes=1)
    user.open("#/coach?seed=42&draw=3&passes=1&explore=yes")
    user.sees("still unseen")
    said = user.follow_the_coach(DEAL, rules, until=lambda said: said["take_back"])
    user.sees("without going back")
    assert said["take_back"]
    user.inspect("coach-take-back")
    ending = user.follow_the_coach(DEAL, rules)
    assert ending["won"] == (solve(DEAL, rules, optimize="none").verdict == "winnable")
    user.sees("No guesses are left" if ending["won"] else "Proved:")


def test_deals_are_solved_from_a_number_a_text_a_file_and_by_hand(user, tmp_path):
    best = solve(DEAL)
    user.open("#/solve")
    user.page.get_by_label("Deal number").fill("42")
    user.inspect("solve-start")
    user.press("Solve this number")
    user.sees(f"Score {best.score}: proved the best.")
    user.press("Step forward")
    user.inspect("solve")
    user.page.get_by_role("slider").press("End")
    user.sees("Won!")

    user.go_to("Solve")
    user.page.get_by_label("Or paste").fill("<img src=x onerror=alert(1)>")
    user.press("Solve this text")
    expect(user.page.get_by_role("alert")).to_contain_text("<img src=x")
    user.press("OK")
    lost = next(n for n in range(1, 99) if ask("solve", seed=n, optimize="none")["blocking_cards"])
    user.page.get_by_label("Or paste").fill(write_deal(Deal.from_seed(lost), "solvitaire"))
    user.press("Solve this text")
    user.sees("At fault, and outlined in red")
    expect(user.page.locator(".card.bad")).to_have_count(
        len(ask("solve", seed=lost)["blocking_cards"])
    )
    user.inspect("solve-lost")

    user.go_to("Solve")
    (file := tmp_path / "deal.txt").write_text(write_deal(DEAL) + "\nDraw: 1", "utf-16")
    user.page.get_by_label("Open a file").set_input_files(file)
    user.sees("Winnable with draw 1")

    user.go_to("Solve")
    user.press("Place cards by hand")
    user.type_cards(card for down, up in DEAL.start.columns for card in down + up)
    user.inspect("by-hand")
    user.type_cards(DEAL.start.stock)
    user.press("Solve")
    user.sees(f"Score {best.score}: proved the best.")


def test_a_long_search_is_stopped_and_unseen_cards_are_not_guessed(user):
    # Ten million nodes do not decide this.
    user.open("#/solve?seed=14619&target=score:645&optimize=none")
    user.sees("Searching:")
    user.press("More", "Show the face-down cards")
    expect(user.page.locator(".card.down")).to_have_count(45)
    user.press("Stop")
    user.sees("The search was interrupted.")

    user.go_to("Solve")
    board = "\n".join(f"{n}: {'? ' * (n - 1)}{c}" for n, c in enumerate(DEAL.start.on_show(0), 1))
    user.page.get_by_label("Or paste").fill(board)
    user.press("Solve this text")
    user.sees("The outcome depends on cards that you have not seen.")


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["width"] / 6


def test_a_game_is_played_to_a_win_with_no_network(visit, server, tmp_path):
    user = visit(service_workers="allow")
    user.open("#/play")
    user.inspect("play-start")
    user.lose_the_network(server)
    user.open_another_tab("#/play?seed=42&draw=3").close()

    best = solve(DEAL)
    page, moves = user.page, list(map(str, best.moves))
    user.has_played(0)
    user.press("Help", "Can I still win?")
    user.sees("Yes, this game can still be won.")
    user.press("Help", "Show the chance as I play")
    user.sees(re.compile(r"Chance[<>]?\d+%"))
    user.press("Help", "Hide the chance", "Help", "Fair hint, from what you can see")
    user.sees("Fair hint:")
    user.inspect("play")
    page.touchscreen.tap(*middle_of(page.locator('.card[data-pile="stock"]').first))
    user.has_played(1)
    user.press("Undo")
    user.has_played(0)

    for number, move in enumerate(moves, 1):
        if user.button("Finish").is_visible():
            user.press("Finish")
            break
        if ":" not in move:
            page.keyboard.press("d")
        else:
            card, _, target = re.split("[:-]", move)
            slots = page.locator(".slot")  # Stock, waste, four foundations, seven columns.
            page.mouse.move(*middle_of(user.card(card)))
            page.mouse.down()
            page.mouse.move(*middle_of(slots.nth(3 if target == "F" else 5 + int(target))))
            page.mouse.up()
        page.wait_for_function(
            "(count) => location.hash.split('after=')[1]?.split('+').length >= count", arg=number
        )
        if len(user.link["after"].split()) > number:
            break
    user.sees("You won!")
    expect(page.get_by_role("row").nth(1).get_by_role("cell").last).to_have_text(str(best.score))
    user.inspect("play-end")

    user.go_to("Review")
    user.sees("Won 1 of 1 game.")
    user.inspect("games")
    (record,) = RecordsFile(file := user.download("Export records")).games()
    assert (record.outcome, record.seed, record.optimal_score) == ("won", "42", best.score)
    user.page.get_by_label("Import records").set_input_files(file)
    user.sees("Imported 0 games. Already here: 1.")


def test_deals_are_chosen_by_grade_and_by_day_and_played_by_keyboard(user):
    user.open("#/play")
    user.page.get_by_role("radiogroup").get_by_text("Hard").click()
    user.press("Winnable deal")
    user.has_played(0)
    assert ask("solve", seed=user.link["seed"], optimize="none", grade=True)["grade"] == "hard"
    user.page.keyboard.press("h")
    user.sees("Hint:")
    user.button("Moves").press("Enter")
    user.page.keyboard.press("Tab")
    user.page.keyboard.press("Enter")
    user.has_played(1)

    user.open("#/play?day=2027-01-31&draw=3")
    user.sees("Seed 20270131")
    user.go_to("Review")
    user.sees("Unfinished")


def test_a_review_shows_a_mistake_and_lets_it_be_played_again(user):
    user.open("#/review")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": BLUNDER.encode()}
    user.page.get_by_label("Open a file").set_input_files(file)
    user.sees("1 mistake, at move 2.")
    user.press(re.compile("^Move 2: drawing"))
    user.sees("Better: 9♣")
    expect(user.page.locator(".chart line.mistake")).to_have_count(1)
    user.inspect("review")
    user.press("Try again")
    user.has_played(1)
    user.card("9C").tap()
    user.has_played(2)


def test_the_commands_records_are_imported_and_the_licences_are_linked(user):
    records = RecordsFile(OLD_RECORDS)
    user.open("#/review")
    user.page.get_by_label("Import records").set_input_files(ROOT / "README.md")
    user.sees("That is not a records file")
    user.page.get_by_label("Import records").set_input_files(records.path)
    user.sees(f"Imported {len(records.games())} games.")
    user.page.reload()
    exported = RecordsFile(user.download("Export records")).games()
    assert [game.to_dict() for game in exported] == [game.to_dict() for game in records.games()]
    user.inspect("games-imported")

    user.page.get_by_role("link", name="Licences").click()
    for owner in ("NumPy Developers", "Python Software Foundation", "Jason Miller", "Mozilla"):
        expect(user.page.locator("body")).to_contain_text(owner)
