"""People at real browsers. Every move here is made with the pointer or the keyboard."""

import json
import random
import re
from pathlib import Path

import pytest
from bundled import sampled_games
from playwright.sync_api import expect
from web.pages import MARKUP, PHONE, at, click_a_move, reach, thing
from web.serving import Server, play

import rulekit

HERE = Path(__file__).parent


def click_through(page, move):
    before = at(page)
    for argument in move.arguments:
        if argument.targets:
            target = thing(page, argument.targets[0])
            picked = "picked" in target.get_attribute("class")
            # The second of two dice that show the same is its twin.
            twin = f'.die.can[title="{target.get_attribute("title")}"]'
            (page.locator(twin).first if picked else target).click()
        else:
            page.locator("#choices").get_by_role("button", name=argument.text).click()
    if not move.arguments:
        page.locator("#choices").get_by_role("button", name=move.action).click()
    reach(page, before + 1)


def test_tschak_is_played_to_the_end_from_two_browsers(server, visit, tmp_path):
    table = server.table("tschak", [{"kind": "human", "name": name} for name in ("North", "South")])
    north, south = (visit(server, link) for link in table["links"])

    expect(north.locator(".own .hand .card:not(.down)")).to_have_count(10)
    expect(north.locator(".others .card:not(.down)")).to_have_count(0)
    click_a_move(north, 0)
    expect(south.locator('[data-seat="0"]')).to_contain_text("sealed")
    # Four keeps, each with six sealed choices by two players.
    for made in range(1, 48):
        click_a_move((north, south)[made % 2], made)
    expect(north.locator("#story .move", has_text="South").last).not_to_contain_text("hidden")

    with north.expect_download() as download:
        north.get_by_role("link", name="Download").click()
    result = rulekit.resume(download.value.path()).result
    for page in (north, south):
        expect(page.locator("#result .total td")).to_have_text(list(map(str, result.scores)))
    north.get_by_role("button", name="First move").click()
    expect(north.locator(".own .hand .card")).to_have_count(10)
    north.get_by_role("button", name="Next move").click()
    expect(north.locator("#step")).to_have_text(f"Move 1 of {result.move_count}")
    expect(north.locator("#status")).to_contain_text("North has sealed a move.")


def test_each_pause_of_a_move_fills_the_bar_with_its_own_words(server, visit):
    table = server.table("tschak")
    seats = server.seated(table)
    play(seats, *[None] * 11)
    page = visit(server, table["links"][0], pauses="tap", **PHONE)
    reach(page, 11)
    play(seats, None)
    expect(page.locator("#pause")).to_contain_text("wins the")
    page.keyboard.press("Escape")
    expect(page.locator("#pause")).to_contain_text("Round 1 is over")
    assert "wins the" not in page.locator("#pause").inner_text()


def test_buttons_and_labels_use_the_signs_and_titles_of_the_table(server, visit):
    table = server.table("hearts", ["human"] * 4, options={"passing": False})
    leader = server.sit(table["watch"]).state["view"]["waiting"][0]
    page = visit(server, table["links"][leader])
    expect(page.locator("#choices .choice")).to_have_text("Play 2♣")
    assert len({card.bounding_box()["y"] for card in page.locator(".own .card").all()}) == 1

    table = server.table("euchre", ["human"] * 4)
    play(server.seated(table), None)
    page.goto(f"{server.address}/t/{table['links'][0]}")
    expect(page.locator(".fact", has_text="Trumps")).to_contain_text(re.compile("[a-z]{4}s$"))
    expect(page.locator(".own .ally")).to_have_text("North–South")


def test_a_card_turns_over_for_a_moment_and_shows_that_many_treasures(server, visit):
    table = server.table("zahlen-zauber")
    seats = server.seated(table)
    play(seats, "pick elf", "pick dwarf")
    state = rulekit.resume(server.record(table))

    def uncover(hit):
        for move in state.moves(0):
            trial = state.copy()
            trial.play(0, move)
            if (trial.waiting == (0,)) == hit:
                return move
        raise AssertionError("every number has a card of each treasure")

    for _ in range(2):
        play(seats, str(move := uncover(hit=True)))
        state.play(0, move)
    page = visit(server, table["links"][0])
    page.locator(".spread .card:not(.can)").first.click()
    expect(page.locator("#refusal")).to_contain_text("Look for the next number")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    thing(page, uncover(hit=False).arguments[0].targets[0]).click()
    expect(page.locator(".glimpse .many svg")).to_have_count(3)
    page.clock.run_for(9000)
    expect(page.locator(".glimpse")).to_have_count(0)
    page.reload()
    reach(page, 5)
    assert not re.search(r"(gem|potion|stone)3", page.content())


def test_two_browsers_and_a_bot_race_in_quick(tmp_path, visit):
    with Server(tmp_path, "zahlen-zauber", "--pace", "0.4") as server:
        table = server.table(
            "zahlen-zauber", ["human", "human", "random"], variants=["young", "quick"]
        )
        first, second = (visit(server, link) for link in table["links"][:2])
        for page, figure in ((first, "elf"), (second, "dwarf")):
            page.locator(f'.can[title^="{figure}"]').click()
        for page in (first, second):
            expect(page.locator("#status")).to_contain_text("Race!")
        expect(first.locator("#story .move").last).to_contain_text("P3 peeks")

        # The test knows where the stars and gems lie, as a child with a perfect memory would.
        state, wanted = rulekit.resume(server.record(table)), ([], [])
        for seat, places in enumerate(wanted):
            told = len(state.events(seat))
            for move in state.moves(seat):
                trial = state.copy()
                trial.play(seat, move)
                if "move" in [event["kind"] for event in trial.events(seat)[told:]]:
                    places.append(move.arguments[0].targets[0])
        for count, places in enumerate(zip(*wanted, strict=True), 1):
            for page, place in zip((first, second), places, strict=True):
                page.locator(f'.can[data-id="{place}"]').click()
            for page in (first, second):
                expect(page.locator('.own [data-id$=".found"] .card')).to_have_count(count)
        for number in range(1, 6):
            second.locator(f'.own .can[aria-label*="gem{number}"]').click()
        expect(first.locator("#result h2")).to_contain_text("P2 wins")


def before_a(action):
    """A state of Aladdins Erbe, and the walk after which this action is asked for."""
    state, chance = rulekit.load("aladdins-erbe").start(players=2, seed=1), random.Random(1)
    while True:
        seat = state.waiting[0]
        for walk in state.moves(seat):
            after = state.copy()
            after.play(seat, walk)
            for move in after.moves(seat):
                if move.action == action and walk.action == "walk":
                    return state, walk, move
        moves = state.moves(seat)
        state.play(seat, next((m for m in moves if m.action == "take"), chance.choice(moves)))


def test_a_treasure_is_taken_and_a_duel_fought_after_the_server_comes_back(tmp_path, visit):
    with Server(tmp_path, "aladdins-erbe") as server:
        scenes = [(server.table("aladdins-erbe"), *before_a(name)) for name in ("take", "wager")]
        pages = [visit(server, table["links"][state.waiting[0]]) for table, state, *_ in scenes]
        reach(pages[0], 0)
        expect(pages[0].locator(".own .row > .figure")).to_have_count(6)
        server.kill()
        expect(pages[0].locator("#notices")).to_contain_text("connection is down")
        for table, state, *_ in scenes:
            state.save(server.record(table))
        server.start()
        for page, (_, state, walk, sequel) in zip(pages, scenes, strict=True):
            reach(page, state.move_count)
            click_through(page, walk)
            click_through(page, sequel)
        expect(pages[0].locator("#notices")).to_be_empty()
        expect(pages[0].locator('.own [data-id$=".hoard"] .card:not(.down)')).to_have_count(1)
        expect(pages[1].locator("#latest")).to_contain_text("banished")


def test_a_piece_is_picked_put_back_and_moved_from_the_keyboard(server, visit):
    page = visit(server, server.table("breakthrough")["links"][0])
    reach(page, 0)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    marked = page.locator("#felt .can")
    assert marked.evaluate_all("all => all.map(one => one.dataset.id)") == ["a3", "b3", "c3"]
    page.keyboard.press("Escape")
    expect(marked).to_have_count(8)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    reach(page, 1)


def test_a_save_offers_new_rules_or_shows_their_mistakes_and_text_stays_text(tmp_path, visit):
    rules = (HERE / "race.yaml").read_text().replace("Snatch", f"{MARKUP}\nabout: {MARKUP}")
    rules = rules.replace("start: deck", f'label: "{MARKUP}{{value}}", start: deck')
    rules = rules.replace("{seen_by: nobody, layout", "{layout").replace("  cards:", f"  {MARKUP}:")
    rules += "look: {symbols: {card: ship}}\n"
    path = tmp_path / "race.yaml"
    path.write_text(rules)
    with Server(tmp_path, path) as server:
        page = visit(server)
        page.get_by_label("Name of P1").fill(MARKUP)
        page.get_by_role("button", name="Open the table").click()
        expect(page.locator("#title")).to_have_text(MARKUP)
        expect(page.locator(".own h2")).to_contain_text(MARKUP)
        expect(page.locator('.card use[href="#of-ship"]').first).to_be_attached()
        expect(page.locator("#result th").last).to_have_text(MARKUP)

        path.write_text(rules.replace("player.won)", f"player.wun) # {MARKUP}"))
        expect(page.locator("#notices pre")).to_contain_text(re.compile(r"race.yaml:\d+:.*wun"))
        assert not page.locator("#planted").count()
        path.write_text(rules.replace(f"name: {MARKUP}", "name: Mended"))
        again = page.get_by_role("button", name="New game under the new rules")
        expect(again).to_be_visible()
        expect(page.locator("#title")).to_have_text(MARKUP)
        again.click()
        expect(page.locator("#title")).to_have_text("Mended")


UNREACHABLE = """async frames => {
  const {Picker} = await import("/static/picker.js");
  const reaches = (picker, move) => {
    picker.reset();
    for (const {text, targets} of move.arguments) {
      const depth = picker.steps.length;
      if (!targets.length) picker.choose(picker.left.filter(m => picker.next(m)?.text === text));
      for (const id of targets) {
        const free = [...picker.marks()].filter(o => picker.likeness(o) === picker.likeness(id));
        picker.click(free.includes(id) ? id : free[0]);
      }
      if (picker.steps.length === depth) picker.choose(picker.complete);
    }
    return picker.left.includes(move);
  };
  return JSON.parse(frames).flatMap(({view, moves}) => {
    const picker = new Picker(view, moves, {dice: new Set()});
    return moves
      .filter((_, index) => index % Math.ceil(moves.length / 12) === 0)
      .filter(move => !reaches(picker, move))
      .map(move => `${view.game}: ${move.text}`);
  });
}"""


@sampled_games
def test_a_bundled_game_takes_a_tap_and_marks_all_that_its_moves_need(server, visit, name):
    table, chance = server.table(name, server.people_for(name)), random.Random(1)
    seats = server.seated(table)
    first = seats[0].state["view"]["waiting"][0]
    page, states = visit(server, table["links"][first], **PHONE), [seats[first].state]
    click_a_move(page, 0)
    assert {seat.catch_up(1)["at"] for seat in seats} == {1}
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    # Away from the table, the page is spared the drawing of the moves that follow.
    page.goto(server.address)
    while len(states) < 6 and (waiting := seats[0].state["view"]["waiting"]):
        states.append(seats[waiting[0]].state)
        play(seats, chance.choice(states[-1]["moves"])["text"])
    assert page.evaluate(UNREACHABLE, json.dumps(states)) == []
    for seat in seats:
        seat.close()


@pytest.mark.thorough
def test_a_move_is_built_with_buttons_where_there_are_too_many_to_list(tmp_path, visit):
    with Server(tmp_path, HERE.parent / "cli" / "rules" / "nine-of-thirty.yaml") as server:
        page = visit(server, server.table("nine-of-thirty")["links"][0])
        choices = page.locator("#choices")
        for word in ["draft", "1", "Back", *"23456789"]:
            expect(choices.locator(".choice").first).to_be_visible()
            before = choices.inner_text()
            choices.get_by_role("button", name=re.compile(f"^{word}$", re.IGNORECASE)).click()
            expect(choices).not_to_have_text(before, use_inner_text=True)
        expect(choices).to_contain_text("Draft 2 3 4 5 6 7 8 9…")
        choices.get_by_role("button", name="10").click()
        reach(page, 1)
