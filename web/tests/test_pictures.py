"""From a made-up screenshot to the coach and the solver."""

from base64 import b64encode

from PIL import Image
from playwright.sync_api import expect

from klondike_solver import ask, parse_deal
from tests.pictures.examples import OPENING, UNDER_WAY, claiming_size, saved, scene_of, smudged

HAND_OVER = """([how, contents]) => {
    const data = new DataTransfer();
    const bytes = Uint8Array.from(atob(contents), (character) => character.charCodeAt(0));
    data.items.add(new File([bytes], "game.png", { type: "image/png" }));
    const usual = { bubbles: true, cancelable: true };
    const event = how === "paste"
        ? new ClipboardEvent(how, { ...usual, clipboardData: data })
        : new DragEvent(how, { ...usual, dataTransfer: data });
    return !document.querySelector("main").dispatchEvent(event);
}"""


def choose(user, contents):
    file = {"name": "game.png", "mimeType": "image/png", "buffer": contents}
    user.page.locator("input[type=file]").set_input_files(file)


def hand_over(user, how, image):
    expect(user.page.locator("main")).to_be_visible()
    assert user.page.evaluate(HAND_OVER, [how, b64encode(saved(image)).decode()])


def test_a_picture_is_corrected_and_leads_to_the_coachs_first_advice(user):
    requests = []
    user.context.on("request", lambda request: requests.append(request))
    user.open("#/coach?draw=1")
    user.page.wait_for_function("() => window.heap")
    assert not any("pictures" in request.url for request in requests)
    choose(user, saved(smudged(UNDER_WAY, 7)))
    user.sees("Check the piles in yellow")
    expect(user.page.get_by_role("img", name="Your screenshot")).to_be_visible()
    expect(user.button("Column 7, to check")).to_be_visible()
    user.inspect("picture")

    expect(user.button("It is right")).to_be_disabled()
    user.press("Column 7, to check", "Erase")
    user.name_cards(["9D"])
    user.page.get_by_role("group", name="Face down").get_by_text("5").click()
    user.press("Done")
    user.sees("Is this your game?")

    user.card("6C").click()
    user.name_cards(["KH"])
    user.inspect("picture-correcting")
    user.press("Done")
    user.sees("K♥ in two places")
    expect(user.button("It is right")).to_be_disabled()
    user.press("Column 2")
    user.name_cards(["6S"])
    user.press("Make it 6♣\ufe0e", "Done", "It is right", "I cannot tell")

    user.sees("Chance of winning")
    assert parse_deal(user.link["deal"]).start == UNDER_WAY.position
    said = ask("coach", deal=user.link["deal"])
    assert parse_deal(user.link["deal"]).stated_rules["draw"] == 1
    expect(user.page.locator(f'[data-move="{said["line"][0]}"]')).to_be_attached()
    assert {request.method for request in requests} == {"GET"}


def test_a_picture_is_pasted_and_dropped_with_no_network(visit, server):
    user = visit(service_workers="allow")
    user.open("#/solve")
    user.lose_the_network(server)
    user.open_another_tab("#/solve").close()
    for how, screen, outcome in (("paste", "Solve", "not seen"), ("drop", "Coach", "Chance of")):
        user.go_to(screen)
        hand_over(user, how, scene_of(OPENING).image)
        user.sees("Is this your game?")
        user.press("It is right")
        user.sees(outcome)
        assert parse_deal(user.link["deal"]).start == OPENING.position


def test_a_picture_that_cannot_be_used_is_refused(user):
    user.open("#/solve")
    for contents, reason in [
        (saved(Image.radial_gradient("L")), "I see no game of Klondike"),
        (saved(scene_of(OPENING).image)[:3000], "the file is damaged"),
        (claiming_size(6400), "limit of 40 million pixels"),
        (b"Stock: 7H", "the file is damaged"),
    ]:
        choose(user, contents)
        expect(user.page.get_by_role("alert")).to_contain_text(reason)
    user.inspect("picture-refused")
