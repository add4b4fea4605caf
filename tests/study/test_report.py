"""The page needs nothing else, and authors' text stays text."""

import base64
import json
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

MARKUP = "<script>alert(1)</script>"
ROW = "$\\x$ <b>&{{7*7}} {0} 点"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.texts = set(), [], []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def words_in_plot(address):
    image = base64.b64decode(address.removeprefix("data:image/svg+xml;base64,"))
    return list(ElementTree.fromstring(image).itertext())


def test_the_page_is_whole_and_keeps_text_as_text(run):
    overlay = {
        "rulekit": 1,
        "extends": "lottery.yaml",
        "name": MARKUP + "\x1b[2J",
        "scoring": {ROW: "player.points"},
    }
    Path("odd.yaml").write_text(json.dumps(overlay))
    result = run("simulate odd.yaml --seed 1 --games 20 --report page.html")
    assert result.stdout.startswith(MARKUP)
    assert ROW in result.stdout
    assert "\x1b" not in result.stdout
    page = Page("page.html")
    assert not page.tags & {"script", "link", "b"}
    assert any(text.startswith(MARKUP) for text in page.texts)
    assert ROW in page.texts
    assert len(page.addresses) >= 5
    assert sum(ROW in words_in_plot(address) for address in page.addresses) == 2


def test_a_comparisons_page_has_its_findings_and_names_each_side(figures):
    command = "compare fates.yaml tic-tac-toe --seed 1 --games 50 --max-moves 9 --report page.html"
    told = figures(command)["findings"][0]["text"]
    page = Page("page.html")
    assert told in page.texts
    plots = [words_in_plot(address) for address in page.addresses]
    assert all({"A", "B"} <= set(words) for words in plots)
    assert any("share of games" in words for words in plots)


def test_a_sweep_is_plotted_along_its_values(run):
    run("compare lottery.yaml --sweep head_start=7,11,13 --seed 1 --games 10 --report page.html")
    wins_by_seat = {word.strip() for word in words_in_plot(Page("page.html").addresses[0])}
    assert {"head_start", "7", "11", "13", "P1", "P2"} <= wins_by_seat
