"""Boards of any shape, and cards with texts and hints, as people click them."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.pages import MARKUP, PHONE, at, reach, thing
from web.serving import Server, play

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = (HERE / "arrows.yaml", HERE / "errands.yaml", "hanabi")
    with Server(tmp_path_factory.mktemp("forms"), *games) as running:
        yield running


@pytest.fixture
def sit(server, visit):
    """Opens a table. Gives the first seat's page, and each seat's socket."""

    def open_table(game, *variants, **settings):
        table = server.table(game, variants=variants)
        page = visit(server, table["links"][0], **settings)
        reach(page, 0)
        return page, server.seated(table)

    return open_table


def made(seats, count):
    """The text of that move."""
    events = seats[0].catch_up(count)["events"]
    return next(event["text"] for event in events if event["kind"] == "play")


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, x, y):
    """What has only just appeared takes no tap."""
    expect(page.locator("#shields > *")).to_have_count(0)
    page.touchscreen.tap(x, y)


def marked(page, kind):
    return set(page.locator(kind).evaluate_all("all => all.map(one => one.dataset.id)"))


def button(page, name):
    return page.locator("#choices").get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize(("site", "drawn"), [("b2-e", ".road"), ("b2:ne", ".building")])
def test_a_finger_that_just_misses_an_edge_or_a_corner_builds_there(sit, site, drawn):
    page, seats = sit("arrows", "island", **PHONE)
    x, y = centre(thing(page, site))
    tap(page, x - 16, y + 9)
    assert made(seats, 1) == f"P1: lay {site}"
    expect(thing(page, site).locator(drawn)).to_be_visible()


def test_a_link_shows_its_length_and_is_told_from_its_twin(sit):
    page, seats = sit("arrows", "map", **PHONE)
    assert sorted(page.locator(".town").all_inner_texts()) == [MARKUP, "Ash", "Elm"]
    assert not page.locator("#planted").count()
    expect(thing(page, "Ash-Elm").locator(".sign")).to_have_text("3")
    expect(thing(page, "Ash-Elm-2").locator(".way i")).to_have_count(2)
    tap(page, *centre(thing(page, "Ash-Elm-2")))
    assert made(seats, 1) == "P1: lay Ash-Elm-2"
    expect(thing(page, "Ash-Elm-2").locator(".road")).to_be_visible()


def test_edges_and_corners_are_reached_from_the_keyboard(sit):
    page, seats = sit("arrows", "island")
    visited = []
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
        visited.append(page.evaluate("document.activeElement.dataset.id"))
    assert {"-" in site for site in visited} == {True, False}
    page.keyboard.press("Enter")
    assert made(seats, 1) == f"P1: lay {visited[-1]}"


def test_a_large_board_is_cropped_to_what_is_in_use_and_a_piece_turns(sit):
    page, _ = sit("arrows")
    expect(page.locator(".cell")).to_have_count(81)
    assert marked(page, ".cell.can") == {"s20", "u20", "t19", "t21"}
    thing(page, "u20").click()
    expect(thing(page, "u20").locator(".piece")).to_have_css("rotate", "90deg")
    expect(thing(page, "t20").locator(".piece")).to_have_css("rotate", "0deg")


def test_a_shape_is_laid_in_any_order_and_one_square_waits_to_be_confirmed(sit):
    page, seats = sit("errands")
    expect(page.locator('[data-seat="1"] .cell')).to_have_count(9)
    thing(page, "P1.mat.b2").click()
    thing(page, "P1.mat.a1").click()
    assert marked(page, ".cell.can") == {"P1.mat.a2", "P1.mat.b1"}
    assert at(page) == 0
    thing(page, "P1.mat.b1").click()
    assert made(seats, 1).replace("P1.mat.", "") == "P1: dig a1 b1 b2"
    page.locator('.can[data-id="P1.mat.c3"]').click()
    button(page, "Poke c3").click()
    assert made(seats, 2).replace("P1.mat.", "") == "P1: poke c3"


def test_an_inline_ask_shows_its_prompt_and_takes_a_card_or_a_skip(sit):
    page, seats = sit("errands")
    ropes = thing(page, "shop[Rope]")
    expect(ropes.locator(".card")).to_have_count(1)
    expect(ropes.locator(".count")).to_have_text("4")
    button(page, "Browse").click()
    expect(page.locator("#status")).to_contain_text("Anything for")
    thing(page, "shop[Torch]").locator(".card").click()
    assert made(seats, 2) == "P1: buy Torch"
    expect(thing(page, "shop[Torch]").locator(".slot")).to_have_text("Torch")
    seats[1].catch_up(2)
    play(seats, "skip")
    button(page, "Browse").click()
    button(page, "Skip").click()
    assert made(seats, 5) == "P1: skip"
    expect(ropes.locator(".count")).to_have_text("4")


def test_holding_a_card_shows_it_large_and_does_not_play_it(sit):
    page, seats = sit("errands", **PHONE)
    play(seats, "browse")
    card = page.locator('[data-id="shop[Rope]"] .card.can')
    card.scroll_into_view_if_needed()
    card.dispatch_event("pointerdown", {"pointerType": "touch"})
    expect(page.locator("#closeup .text")).to_have_text(f"Ties {MARKUP} up.")
    assert not page.locator("#planted").count()
    for event in ("pointerup", "click"):
        card.dispatch_event(event)
    expect(page.locator("#closeup")).to_be_hidden()
    button(page, "Skip").tap()
    assert made(seats, 2) == "P1: skip"


def test_one_of_many_numbers_is_dialled_and_a_team_wins_by_it(sit):
    page, seats = sit("errands")
    button(page, "Bid…").click()
    field = page.get_by_role("spinbutton")
    field.fill("31")
    expect(page.locator(".dial .choice")).to_be_disabled()
    field.fill("30")
    button(page, "More").click()
    button(page, "Bid 32").click()
    expect(page.get_by_label("Team early")).to_contain_text("Purse 32")
    button(page, "Bid…").click()
    page.get_by_role("slider").press("End")
    field.press("Enter")
    assert made(seats, 2) == "P1: bid 100"
    expect(page.locator("#result h2")).to_contain_text("team early")


def test_a_hint_is_drawn_on_the_back_for_its_holder_and_on_the_face_for_the_giver(server, visit):
    table = server.table("hanabi")
    giver, holder = (visit(server, link) for link in table["links"])
    zones = server.sit(table["links"][0]).state["view"]["zones"]
    hand = next(zone["pieces"] for zone in zones if zone["id"] == "P2.hand")
    numbers = [card["attributes"]["number"] for card in hand]
    for name in ("Hint number…", "P2", str(numbers[0])):
        button(giver, name).click()
    told = [f"{'' if number == numbers[0] else 'not '}{numbers[0]}" for number in numbers]
    expect(holder.locator(".own .card.down .known")).to_have_text(told)
    expect(giver.locator(".others .card:not(.down) .known")).to_have_text(told)
    expect(holder.locator(".own .hinted")).to_have_count(numbers.count(numbers[0]))
