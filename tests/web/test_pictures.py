"""A game's own pictures and faces at the browser's table."""

from urllib.parse import urlsplit

import pytest
from looks.making import CARDS, FACE, image, put, svg, write
from playwright.sync_api import expect
from web.pages import reach
from web.serving import Server

ARMED = svg(
    '<rect width="9" height="9" fill="red"/><script>fetch("/api/games/ran")</script>'
    '<image href="/api/games/fetched"/>'
)
LONG = "Take one card from each rival who has more cards than you, and then discard two. " * 4


@pytest.fixture(scope="module")
def table_server(tmp_path_factory):
    home = tmp_path_factory.mktemp("pictures")
    cards = CARDS.replace("art: water", "art: ice.svg").replace("Chill it.", f'"{LONG}"')
    game = write(
        home / "small",
        cards.replace("ask P1 to play", "|\n      repeat 2 times: ask P1 to play"),
        FACE,
    )
    put(game / "art/fire.png", image())
    put(game / "ice.svg", ARMED)
    put(game / "private.png", image())
    put(game / "rules.md", "# Small\n\n<b id=planted>Play</b> a card.")
    with Server(home, str(game)) as server:
        yield server


def test_every_viewer_is_offered_all_pictures_and_no_other_file(table_server):
    table = table_server.table("small")
    first, second = (seat.frames[0]["game"] for seat in table_server.seated(table))
    assert first == second
    pictures = first["look"]["pictures"]
    assert sorted(pictures) == ["art/fire.png", "ice.svg"]
    response = table_server.request(pictures["ice.svg"])
    assert response.getheader("Content-Type") == "image/svg+xml"
    assert response.getheader("Content-Disposition") == "attachment"
    assert "rect" in response.body and "/api/" not in response.body
    for path in ("private.png", "game.yaml", "..%2Fgame.yaml", "0" * 32):
        assert table_server.request(f"/pictures/{path}").status == 404


def test_a_table_keeps_its_pictures_and_rules_over_a_restart(table_server):
    table = table_server.table("small")
    before = table_server.sit(table["links"][0]).frames[0]["game"]
    table_server.kill()
    table_server.start()
    after = table_server.sit(table["links"][0]).frames[0]["game"]
    assert (after["look"], after["rules"]) == (before["look"], before["rules"])
    assert table_server.request(after["look"]["pictures"]["ice.svg"]).status == 200


def test_a_card_that_turns_up_causes_no_request_and_can_be_seen_large(table_server, visit):
    table = table_server.table("small")
    mover, page = table_server.sit(table["links"][0]), visit(table_server, table["links"][1])
    asked = "() => performance.getEntriesByType('resource').map((entry) => entry.name)"
    page.wait_for_function(f"() => ({asked})().filter((u) => u.includes('/pictures/')).length == 3")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    mover.move("play Ice")
    reach(page, 1)
    card = page.locator("#felt .card.pictured")
    expect(card).to_contain_text("Spell of Ice")
    page.wait_for_function("() => document.querySelector('#felt img').naturalWidth > 0")
    lines = card.locator(".text > span").evaluate(
        "(text) => [text.clientHeight, text.parentElement.clientHeight, text.scrollHeight]"
    )
    assert 0 < lines[0] <= lines[1] + 1 < lines[2]  # It ends at a whole line, inside the card.
    card.hover()
    large = page.locator("#closeup .card")
    expect(large).to_contain_text(LONG.strip())
    assert large.bounding_box()["width"] > 1.5 * card.bounding_box()["width"]
    assert [url for url in requests if urlsplit(url).scheme != "blob"] == []
    assert not [url for url in page.evaluate(asked) if "/api/games/" in url]
    assert page.locator("#planted").count() == 0
