"""Past each limit comes a refusal, and a large but plausible game meets none."""

from pathlib import Path

import pytest

import rulekit
from rulekit.model import limits


def each(count, template, joiner="\n"):
    """The template for each number `@` from 0, with `@@` for the next one."""
    return joiner.join(
        template.replace("@@", str(number + 1)).replace("@", str(number)) for number in range(count)
    )


def setup(*lines):
    return "setup: |\n  " + "\n".join(lines).replace("\n", "\n  ")


def nested(depth, header, innermost):
    return setup(*(" " * level + header for level in range(depth)), " " * depth + innermost)


def responses(levels):
    """Each of three actions lets the next player answer with one of three more."""
    verbs = ("block", "dodge", "parry")
    actions = [each(levels, f"  {verb}@: {{do: do respond@@}}") for verb in verbs]
    asks = each(levels, "  respond@: ask left_of(player) to block@ or dodge@ or parry@")
    last = f"  respond{levels}: add 1 to round"
    turns = "turns: 'take turns: do respond0'"
    return "\n".join(["actions:", *actions, "steps:", asks, last, turns])


STEPS = "steps:\n  s0: add 1 to round\n" + each(30, "  s@@: |\n    do s@\n    do s@")
CHAIN = "define:\n  d0: round\n" + each(200, "  d@@: d@ + 1")
WIDE_ROW = "{" + each(100, "a@: 1", ", ") + "}"
HUNDRED_CARDS = "pieces: {card: {every: {value: 1..50}}}\n"

BEYOND = {
    "players": ("players: 2-21", "bad-value"),
    "pieces": ("pieces: {card: {count: 1000000000}}", "too-large"),
    "sides": ("pieces: {die: {sides: 1000000000, start: deck}}", "too-large"),
    "attributes": (f"pieces: {{x: {{count: 9000, start: deck, list: [{WIDE_ROW}]}}}}", "too-large"),
    "labels": ('pieces: {card: {count: 3000, label: "' + "{suit}" * 999 + '"}}', "too-large"),
    "zones": ("zones: {piles: {count: 1000000000}}", "too-large"),
    "grid": ("boards: {field: {grid: 100000x100000}}", "too-large"),
    "track": ("boards: {path: {track: 1..1000000000000}}", "too-large"),
    "map": ("boards:\n  isle:\n    map: |\n      ." + " " * 99999 + ".", "too-large"),
    "entries": ("variables:\n" + each(2001, "  v@: 0"), "too-large"),
    "variables": (
        "pieces: {card: {count: 1000}}\nvariables:\n  per_piece:\n" + each(99, "    v@: 0"),
        "too-large",
    ),
    "words": (setup(each(26000, "add 1 to round")), "too-large"),
    "words in a line": (setup("set round = " + each(9000, "1", " + ")), "too-large"),
    "long sum": (setup("set round = " + each(999, "1", " + ")), "too-complex"),
    "brackets": (setup("set round = " + "(" * 999 + "1" + ")" * 999), "too-complex"),
    "blocks": (nested(300, "if round = 0:", "shuffle deck"), "too-complex"),
    "filters": (
        setup("set round = max(deck by " + "max(table + [it] by " * 39 + "value" + ")" * 40),
        "too-complex",
    ),
    "lets": (setup(each(201, "let a@ = 1")), "too-complex"),
    "choices": ("actions: {lay: {choose: {" + each(12, "a@: 1..2", ", ") + "}}}", "too-complex"),
    "doubling steps": (f"{STEPS}\nsetup: do s30", "endless-loop"),
    "chained steps": (
        f"steps:\n{each(200, '  s@: do s@@')}\n  s200: add 1 to round\nsetup: do s0",
        "too-complex",
    ),
    "chained actions": (
        f"actions:\n{each(200, '  a@: {do: ask player to a@@}')}\n  a200: {{}}\n"
        "setup: ask P1 to a0",
        "too-complex",
    ),
    "responses": (responses(60), "too-complex"),
    "chained definitions": (f"{CHAIN}\n{setup(each(200, 'add d@ to round'))}", "too-complex"),
    "multiplying definitions": (
        "define:\n  d0(n): n + round\n"
        + each(8, "  d@@(n): sum(each(1..9 by d@(n * 9 + it)))")
        + "\nsetup: set round = d8(round)",
        "endless-loop",
    ),
    "mistakes": (setup(each(150, "shuffle dek@")), "too-many-mistakes"),
    "slips": (setup(each(150, "shuffle deck deck")), "too-many-mistakes"),
    "loop": (setup("repeat: add 1 to round"), "endless-loop"),
    "loop that moves": (setup("repeat: move top(deck) to deck"), "endless-loop"),
    "nested loops": (nested(30, "for n in 1..9:", "add 1 to round"), "endless-loop"),
    "turns without moves": ("turns: 'take turns: ask player to lay if able'", "endless-loop"),
    "range": (setup("set round = sum(1..1000000000 by it)"), "list-too-long"),
    "doubling list": (setup("let a = [1]", "repeat: set a = a + a"), "list-too-long"),
    "list of lists": (
        setup("let a = 1..90000", "shuffle each(unique(each(a by a)) by deck)"),
        "list-too-long",
    ),
    "doubling number": (setup("set round = 1", "repeat: add round to round"), "number-too-large"),
    "tower of powers": (setup("set round = 9 ^ 9 ^ 9 ^ 9"), "number-too-large"),
    "set that never fits": (
        HUNDRED_CARDS
        + "actions: {lay: {choose: {cards: 20 of deck}, require: {Never: sum(cards.value) = 0}}}",
        "endless-loop",
    ),
}


@pytest.mark.parametrize("case", BEYOND)
def test_past_a_limit_comes_a_refusal(overlay, case, monkeypatch):
    changes, code = BEYOND[case]
    if code == "endless-loop" and case != "loop":
        # One case runs to the real limit, which takes seconds.
        monkeypatch.setattr(limits, "STEPS_BETWEEN_MOVES", 300_000)
    refusals = []
    try:
        game = rulekit.load(overlay(changes))
    except rulekit.RuleError as error:
        refusals.append(error)
    else:
        for play in (lambda: game.start(seed=1), lambda: next(game.playouts(1, seed=1))):
            with pytest.raises(rulekit.RuleError) as raised:
                play()
            refusals.append(raised.value)
    assert all(code in [found.code for found in error.diagnostics] for error in refusals)


def test_a_huge_set_can_be_chosen_but_not_listed(overlay):
    action = "actions: {lay: {choose: {card: null, cards: 9 of deck}, do: move cards to table}}"
    game = rulekit.load(overlay(HUNDRED_CARDS + action))
    assert next(game.playouts(1, seed=1)).finished
    with pytest.raises(rulekit.RuleError, match="too-many-moves"):
        game.start(seed=1).moves(0)


PLAUSIBLE = {
    "else-if statements": setup(
        "set round = 149",
        "if round < 0: end game",
        each(150, "else if round = @: add @ to P2.gold"),
    ),
    "else-if values": setup(
        "set round = 149", "set P2.gold = " + each(200, "if round = @ then @ else ", "") + "0"
    ),
    "alternatives": setup(
        "set round = 149", "if " + each(300, "round = @", " or ") + ": set P2.gold = 149"
    ),
    "triggers": "setup: set round = 149\ntriggers:\n"
    + each(200, "  card @: {after: lay, when: round = @, do: add @ to P2.gold}"),
}


@pytest.mark.parametrize("case", PLAUSIBLE)
def test_a_large_game_meets_no_limit(overlay, case):
    state = rulekit.load(overlay(PLAUSIBLE[case])).start(seed=1)
    state.play(0, state.moves(0)[0])
    assert state.view(0)["player_variables"][1]["gold"] == 149


def test_nested_responses_do_not_multiply(overlay):
    state = rulekit.load(overlay(responses(40))).start(seed=1)
    for level in range(40):
        assert state.view(0)["variables"]["round"] == 0
        state.play((level + 1) % 2, f"dodge{level}")
    assert state.view(0)["variables"]["round"] == 1


def test_a_long_chain_gives_the_first_branch_that_holds(overlay):
    chain = each(40, "if n <= @ then @ else ", "") + "-1"
    lines = setup("for n in 0..40:", f"  if ({chain}) = n: add 1 to round")
    assert rulekit.load(overlay(lines)).start(seed=1).view(0)["variables"]["round"] == 40


def test_the_page_states_every_limit():
    page = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text(encoding="utf-8")
    numbers = {name: value for name, value in vars(limits).items() if name.isupper()}
    del numbers["FORMAT_VERSION"], numbers["RECORD_VERSION"], numbers["READING"]
    assert [name for name, value in numbers.items() if f"| {value:,} |" not in page] == []
