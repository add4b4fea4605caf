"""People who play together, at real browsers."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.pages import MARKUP, PHONE, at, click_a_move, reach
from web.serving import Server, play

import rulekit

HERE = Path(__file__).parent
AT_ONE_SCREEN = [{"kind": "human", "sits": "here", "name": name} for name in ("Ann", "Ben")]
TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True}
HOLD_TIMERS = """() => {
  const [real, held] = [setTimeout, []];
  window.setTimeout = (...timer) => void held.push(timer);
  window.releaseTimers = () => {
    window.setTimeout = real;
    for (const timer of held) real(...timer);
  };
}"""
WITH_AN_OPTION = """\
rulekit: 1
name: Laps
players: 2
options:
  goal: {default: 2, from: 1..9}
variables:
  laps: 0
actions:
  run: {do: add 1 to laps}
turns: |
  take turns until laps >= goal:
    ask player to run
"""


@pytest.fixture(scope="module")
def racing(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("racing"), HERE / "race.yaml", "--pace", "0.2") as running:
        yield running


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


@contextmanager
def within_a_double_tap(page, name):
    """Taps a button and gives the spot. The page's timers wait, however slow the machine is."""
    button = page.get_by_role("button", name=name, exact=True).first
    button.click(trial=True)
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate(HOLD_TIMERS)
    page.mouse.click(*spot)
    yield spot
    page.evaluate("releaseTimers()")


def tables_kept(server):
    return len(list((server.folder / "tables").glob("*.links.json")))


def test_a_guest_is_invited_a_move_taken_back_and_both_play_again(server, visit):
    host, before = visit(server), tables_kept(server)
    host.locator('[data-game="tic-tac-toe"]').click()
    host.get_by_label("Name of P1").fill("Ann")
    host.get_by_label("Who sits at P2").select_option(label="A guest")
    host.get_by_role("button", name="Open the table").dblclick()
    invitation = host.get_by_label("Invitation", exact=True).input_value()
    expect(host.locator("img.code")).not_to_have_js_property("naturalWidth", 0)
    assert tables_kept(server) == before + 1

    guest = visit(server, **PHONE)
    guest.goto(invitation)
    guest.get_by_label("Your name").fill(MARKUP[:24])
    guest.get_by_role("button", name="Sit here").dblclick()
    expect(host.locator('[data-seat="1"]')).to_contain_text(MARKUP[:24])
    expect(host.locator("dialog.box")).to_have_count(0)

    click_a_move(host, 0)
    press(host, "Take back")
    expect(guest.locator("#notices")).to_contain_text("Ann asks to take back the last move")
    press(guest, "Allow it")
    expect(host.locator("#notices")).to_contain_text("Ann took back 1 move")
    expect(guest.locator("body")).to_have_attribute("data-at", "0")

    press(guest, "Players")
    press(guest, "Resign")
    guest.get_by_role("dialog", name="Resign?").get_by_role("button", name="Resign").click()
    expect(host.locator("#result")).to_contain_text("Ann wins")
    expect(host.locator("#result")).to_contain_text("resigned")
    old = host.url, guest.url
    press(host, "Play again")
    expect(guest.locator("#notices")).to_contain_text("Ann wants to play again")
    press(guest, "Play again")
    for page, address in zip((host, guest), old, strict=True):
        expect(page).not_to_have_url(address)
    click_a_move(host, 0)
    reach(guest, 1)
    assert tables_kept(server) == before + 2

    for page in (host, guest):
        page.goto(server.address)
    expect(guest.locator("#tables .standing")).to_have_text(["Your move.", "Ann won."])
    press(host, "Close")
    press(host, "Close the table")
    expect(guest.locator("#tables .standing").first).to_contain_text("closed")


def test_one_screen_is_covered_between_two_hands_and_a_sealed_move_is_changed(server, visit):
    table = server.table("goofspiel", AT_ONE_SCREEN, clock=600)
    page = visit(server, table["links"][0], **PHONE)
    expect(page.locator("#clock")).to_be_visible()
    with within_a_double_tap(page, "I am Ann") as spot:
        expect(page.locator("#cover")).to_be_hidden()
        assert page.evaluate("at => document.elementFromPoint(...at).matches('#shields *')", spot)
    click_a_move(page, 0)
    expect(page.locator("#cover")).to_contain_text("Pass the screen to Ben")
    expect(page.locator("#felt")).to_be_hidden()
    press(page, "I am Ann")
    press(page, "Change")
    expect(page.get_by_role("button", name="Keep my move")).to_be_visible()
    page.locator("#felt .can").last.click()
    press(page, "Pass to Ben")
    press(page, "I am Ben")
    click_a_move(page, 1)
    moves = re.findall(r'"move": "(.*?)"', server.record(table).read_text())
    assert moves[0] != moves[1] == "bid 1"


def test_parent_and_child_take_turns_at_one_tablet_with_nothing_in_between(server, visit):
    page = visit(server, server.table("zahlen-zauber", AT_ONE_SCREEN)["links"][0], **TABLET)
    for made in range(6):
        click_a_move(page, made)
    assert at(page) == 6
    expect(page.locator("#cover")).to_be_hidden()


def test_two_fingers_at_once_both_count_in_a_race_at_one_screen(racing, visit):
    table = racing.table("race", AT_ONE_SCREEN)
    page, fingers = visit(racing, table["links"][0], **TABLET), []
    for seat, name in enumerate(("Ann", "Ben")):
        card = page.frame_locator(f'[title="{name}"]').locator("#felt .can").nth(seat)
        card.tap(trial=True)
        box = card.bounding_box()
        fingers.append({"id": seat, "x": box["x"] + 9, "y": box["y"] + box["height"] / 2})
    screen = page.context.new_cdp_session(page)
    for kind, down in (("Start", fingers[:1]), ("Start", fingers), ("End", [])):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": down})
    racing.sit(table["watch"]).catch_up(2)
    seats = re.findall(r'"seat": (\d), "move"', racing.record(table).read_text())
    assert sorted(seats) == ["0", "1"]


def test_a_countdown_takes_the_rules_away_from_one_who_reads_while_waiting(racing, visit):
    table = racing.table("race")
    page = visit(racing, table["links"][0], **PHONE)
    expect(page.locator("#notices")).to_contain_text("The race waits for P2")
    press(page, "How to play")
    press(page, "Close")
    expect(page.locator("#how")).to_be_hidden()
    press(page, "How to play")
    expect(page.locator("#how")).to_be_visible()
    racing.sit(table["links"][1])
    expect(page.locator("#how")).to_be_hidden()


def test_a_bot_stands_in_until_the_seat_is_taken_back_and_the_clock_is_in_sight(server, visit):
    table = server.table("goofspiel", clock=600)
    page, _ = visit(server, table["links"][0], **PHONE), server.sit(table["links"][1])
    expect(page.locator("#clock")).to_be_in_viewport(ratio=1)
    expect(page.locator('[data-seat="1"]')).to_contain_text(re.compile(r"\d:\d\d"))
    press(page, "Players")
    with within_a_double_tap(page, "Let a bot play") as spot:
        expect(page.get_by_role("dialog")).to_contain_text("Take the seat back")
        page.mouse.click(*spot)
    press(page, "Close")
    reach(page, 1)
    expect(page.locator("#notices")).to_contain_text("A bot plays for P1")
    press(page, "Take the seat back")
    expect(page.get_by_role("button", name="Change")).to_be_visible()


def test_a_closed_table_is_said_in_sight_and_asks_for_no_move(server, visit):
    table = server.table("tschak")
    page = visit(server, table["links"][0], **PHONE)
    expect(page.locator("body")).to_have_attribute("data-asked", "true")
    server.request(f"/api/tables/{table['host']}", "DELETE")
    expect(page.get_by_text("closed by its host")).to_be_in_viewport(ratio=1)
    expect(page.locator("#status")).to_be_empty()
    expect(page.locator("#felt .can")).to_have_count(0)


def test_a_mended_file_clears_its_error_and_a_narrowed_option_asks_again(tmp_path, visit):
    path = tmp_path / "laps.yaml"
    path.write_text(WITH_AN_OPTION + "setup: set laps = 1 / laps\n")
    with Server(tmp_path, path) as server:
        page = visit(server)
        page.get_by_role("spinbutton").fill("8")
        press(page, "Open the table")
        expect(page.locator("#message")).to_contain_text("error")
        path.write_text(WITH_AN_OPTION.replace("1..9", "1..5"))
        expect(page.locator("#setup")).to_contain_text("may now be 1 to 5, and no longer 8")
        expect(page.locator("#setup")).not_to_contain_text("error")
        page.get_by_role("spinbutton").fill("5")
        press(page, "Open the table")
        expect(page.locator("#chosen")).to_contain_text("goal: 5")

        path.write_text(WITH_AN_OPTION.replace("1..9", "1..3"))
        press(page, "New game under the new rules")
        expect(page.get_by_role("dialog")).to_contain_text("may now be 1 to 3, and no longer 5")
        page.get_by_role("spinbutton").fill("3")
        press(page, "Open the table")
        expect(page.locator("#chosen")).to_contain_text("goal: 3")


def test_a_saved_record_is_opened_from_the_first_page(server, visit, tmp_path):
    table = server.table("tic-tac-toe", [{"kind": "human", "name": "Ann"}, "human"])
    play(server.seated(table), "mark a1", "mark b1", "mark a2", "mark b2", "mark a3")
    rulekit.resume(server.record(table)).save(tmp_path / "match.jsonl")
    (tmp_path / "notes.txt").write_text("Milk, eggs")
    page = visit(server)
    page.locator("#record").set_input_files(tmp_path / "notes.txt")
    expect(page.get_by_role("dialog")).to_contain_text("this is not a record")
    press(page, "Close")
    page.locator("#record").set_input_files(tmp_path / "match.jsonl")
    expect(page.locator("#result")).to_contain_text("Ann wins")
    page.get_by_label("Whose view").select_option(label="As Ann")
    expect(page.locator(".own")).to_contain_text("Ann")
    press(page, "Previous move")
    expect(page.locator("#step")).to_have_text("Move 4 of 5")
