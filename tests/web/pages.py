"""Reads and clicks a table's page."""

import pytest

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
MARKUP = "<img src=x id=planted>"


def at(page):
    return int(page.locator("body[data-at]").get_attribute("data-at"))


def reach(page, moves):
    reached = "moves => Number(document.body.dataset.at) >= moves"
    if not page.evaluate(reached, moves):
        page.wait_for_function(reached, arg=moves, polling=10)


# Playwright's own clicks wait for several frames each, and for the shields against double taps to
# go, which a whole game cannot afford.
NEXT_CLICK = """before => {
  const {at, asked} = document.body.dataset;
  if (Number(at) > before) return "moved";
  if (asked !== "true") return null;
  const target = document.querySelector(".confirm") ?? document.querySelector(".can, .choice");
  document.querySelector("#shields").replaceChildren();
  target.scrollIntoView({block: "center"});
  const {x, y, width, height} = target.getBoundingClientRect();
  return [x + width / 2, y + height / 2].join();
}"""


def click_a_move(page, before):
    """Clicks whatever is offered after this many moves, until that makes one more."""
    reach(page, before)
    for _ in range(10):
        point = page.evaluate(NEXT_CLICK, before) or str(
            page.wait_for_function(NEXT_CLICK, arg=before, polling=10).json_value()
        )
        if point == "moved":
            return
        page.mouse.click(*map(float, point.split(",")))
    pytest.fail("ten clicks made no move")


def thing(page, name):
    return page.locator(f'[data-id="{name}"]')
