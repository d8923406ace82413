"""The worker's Python, with no browser. web/tests drives the app itself."""

import json
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from klondike_solver import Deal, Rules, parse_deal, solve, write_deal
from klondike_solver.app.wording.words import card_name, clock_time
from klondike_solver.game.view import view_of
from klondike_solver.solver.budget import Budget
from klondike_solver.solver.limits import Limits
from klondike_solver.web.desk import Task, limit_memory
from klondike_solver.web.links import game_of, link_of

GAME = Deal.from_seed(42).after("6D:4-1 draw")
TESTS = Path(__file__).parents[1]
STORED = json.loads((TESTS / "web" / "stored-0.5.json").read_bytes())["games"]
(ROW,) = (game["record"] for game in STORED if game["standing"].startswith("Unfinished"))


def last_view(method, **params):
    """Or the error."""
    task, view = Task(method, json.dumps(params)), None
    while "done" not in (message := json.loads(task.step() or "{}")):
        view = message.get("view", view)
    return message.get("error") or view


@pytest.mark.parametrize(
    "rules", [Rules(), Rules.vegas(draw=1), Rules(scoring="vegas", passes=None, worry_back=True)]
)
@pytest.mark.parametrize("form", ["seed", "deck", "board"])
def test_a_link_and_an_export_hold_the_whole_game(form, rules):
    deal = GAME if form == "seed" else parse_deal(write_deal(GAME.up_to(0), form))
    deal = deal.up_to(0).after(GAME.history)
    link, notes = link_of(deal, rules), []
    linked, linked_rules = game_of(link).load(notes)
    exported = parse_deal(b64decode(last_view("export_game", link=link)["contents"]))
    assert (linked_rules, exported.default_rules(), notes) == (rules, rules, [])
    for game in (linked, exported):
        assert game.position(rules) == deal.position(rules)
        assert view_of(game, rules) == view_of(deal, rules)


def test_the_rules_of_a_file_win_over_the_remembered_ones():
    file = b64encode(f"{write_deal(GAME.up_to(0))}\r\nDraw: 1".encode("utf-16")).decode()
    link = last_view("read", link={"draw": "3", "spaces": "any"}, file=file)["link"]
    assert (link["draw"], link["spaces"]) == ("1", "any")


def test_a_bare_list_of_cards_may_go_by_columns():
    start = GAME.start
    cards = [card for down, up in start.columns for card in down + up] + list(start.stock)
    text = " ".join(map(str, cards))
    assert game_of(last_view("read", link={}, text=text)["link"]).load([])[0].start != start
    link = last_view("read", link={"deck-order": "columns"}, text=text)["link"]
    assert game_of(link).load([])[0].start == start


def test_a_link_cannot_name_a_file():
    assert "not known here" in last_view("solve", link={"source": "deal.txt"})


def test_a_stored_game_goes_on_and_names_no_hidden_card():
    view = last_view("play", link={}, record=ROW, others=[{"damaged": True}])
    assert view["figures"] == {"Score": "5", "Moves": "2", "Time": clock_time(ROW["seconds"])}
    assert view["saved"]["record"] | {"rules": ROW["rules"]} == ROW
    assert view["lastMove"] == f"Move 2: Draw. {card_name(GAME.start.stock[2])} shows."
    assert set(view["scene"]["position"]["stock"]) == {"?"}
    assert (
        last_view("act", gesture={"pile": "2", "card": "KD"})["message"] == "K♦ has nowhere to go."
    )
    left = last_view("act", action="restart")["left"]["saved"]
    assert left["record"]["outcome"] == "lost"


def test_a_damaged_game_is_refused_and_the_rest_still_count():
    assert "damaged" in last_view("play", link={}, record={"moves": 1}, others=[])
    text = last_view("standings", rows=[{}, ROW | {"outcome": "won"}])["text"]
    assert [text[0]["text"], text[-1]["text"]] == [
        " Won 1 of 1 game.",
        "Left out as damaged: 1 game.",
    ]


def test_a_search_at_its_limit_names_no_option():
    view = last_view("solve", link={"seed": "1", "optimize": "moves", "max-nodes": "1"})
    assert view["text"][-1] == {"text": "The search stopped at its limit of 1 node."}


def test_a_gesture_on_the_coachs_table_is_the_players_own_move():
    last_view("coach", link={"seed": "42"})
    assert "7♣" in last_view("tell_coach", gesture={"pile": "1", "card": "7C", "to": "2"})
    view = last_view("tell_coach", gesture={"pile": "4", "card": "6D"})
    assert (view["fields"]["moves"], view["question"]) == (
        ["6D:4-1"],
        "What turned up in column 4?",
    )


def test_a_link_to_a_game_that_someone_has_won_adds_no_win_to_the_records():
    deal = GAME.up_to(0)
    link = link_of(deal.after(solve(deal, optimize="none").moves), Rules())
    task = Task("play", json.dumps({"link": link, "record": None, "others": []}))
    view = json.loads(task.step())["view"]
    task.close()
    assert (view["won"], view["saved"]) == (True, None)


def test_a_search_that_is_stopped_keeps_its_best_line():
    link = {"seed": "1", "draw": "1", "optimize": "moves", "worry-back": "yes"}
    task, view = Task("solve", json.dumps({"link": link})), {"text": []}
    while "done" not in (message := json.loads(task.step(bool(view["text"])) or "{}")):
        view = message.get("view", view)
    assert view["text"][-1] == {"text": "The search was interrupted."}
    assert view["frames"][-1]["words"].endswith("Won!")


def test_a_mistake_in_a_coached_game_is_tried_again_with_the_coach():
    # With one pass, a second draw buries the 9♣ under the 10♣, which has nowhere to go.
    columns = ["1: (?) KD", "2: (? ?) KH", *(f"{number}:" for number in range(3, 8))]
    facts = ["Stock: 9C TC JC QC KC", "Foundations: 8C QD QH TS", "Draw: 1", "Passes allowed: 1"]
    board = "\n".join([*facts, *columns, "Played: draw draw"])
    mistake, *_ = last_view("review", link={"deal": board})["mistakes"]
    assert (mistake["number"], mistake["again"]["screen"]) == (2, "coach")
    assert last_view("coach", link=mistake["again"]["link"])["fields"]["moves"] == ["draw"]


def test_every_step_of_the_advice_has_a_reason():
    view, deal, longest = last_view("coach", link={"seed": "42"}), GAME.up_to(0), 0
    for _ in range(12):
        said, (steps,) = view["fields"], (b["items"] for b in view["advice"] if "items" in b)
        assert len(view["reasons"]) == len(steps)
        assert all(view["reasons"])
        assert all(reason in " ".join(view["reasons"]) for reason in said["reasons"])
        longest = max(longest, len(steps))
        now = deal.after(said["moves"] + said["line"]).position(Rules())
        shown = [str(card) for card in now.on_show(3) if str(card) in view["unseen"]]
        view = last_view("tell_coach", line=" ".join(shown))
    assert longest > 1


def test_joining_names_the_answer_at_fault_and_passes_over_a_waste_that_cannot_be():
    columns = ["0 KC", *["none"] * 6]
    assert last_view("join", link={}, answers=[*columns, "KC KD KH KS"]) == {
        "refused": 7,
        "error": "That would put K♣ in two places.",
    }
    assert last_view("join", link={}, answers=[*columns, "QC KD KH KS", "2S"])["refused"] == 8
    assert "link" in last_view("join", link={}, answers=[*columns, "QC KD KH KS", "none"])


def test_records_are_imported_once_and_a_game_that_went_on_elsewhere_again():
    file = b64encode((TESTS / "storage" / "records-version-1.sqlite3").read_bytes()).decode()
    rows = [game["record"] for game in last_view("import_records", file=file, rows=[])["games"]]
    assert len(rows) > 1
    assert last_view("import_records", file=file, rows=rows)["games"] == []
    rows[0]["last_played"] = "2000-01-01T00:00:00+00:00"
    assert len(last_view("import_records", file=file, rows=rows)["games"]) == 1
    assert "not a records file" in last_view("import_records", file=file[:4000], rows=[])


def test_no_search_in_the_worker_takes_the_memory_that_a_command_would(monkeypatch):
    monkeypatch.setattr(Budget, "most_memory", Budget.most_memory)
    assert Budget(Limits()).memory == 1024 << 20
    limit_memory()
    assert Budget(Limits()).memory == 48 << 20


@pytest.mark.parametrize(
    ("size", "decoded"), [((1290, 2796), [1290, 2796]), ((8000, 2000), [4000, 1000])]
)
def test_a_picture_larger_than_a_phones_screen_is_scaled_down(size, decoded):
    assert last_view("size_picture", width=size[0], height=size[1]) == {"size": decoded}
