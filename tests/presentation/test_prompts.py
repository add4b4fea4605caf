"""What a player is asked, why a choice is refused, and the score sheet."""

import pytest
from click.testing import CliRunner
from presentation.telling import CARDS, Table

from rulekit import IllegalMove
from rulekit.cli.app import rulekit
from rulekit.presentation.sentences import text_of

BOARD = """
boards: {board: {grid: 3x3, with: edges}}
pieces: {rook: {per_player: true, start: box}}
actions:
  move: {choose: {origin: board where owner = player, target: neighbours(origin)}}
  push: {choose: {piece: pieces(board) where owner != player}}
  mark: {choose: {square: board where empty}}
  jump: {choose: {origin: "[a1, c3]", target: board where origin = c3}}
  fence: {choose: {side: edges(b2)}}
  bet: {choose: {amount: "[2, 4]"}}
  rob: {choose: {victim: "[P2]"}}
turns: |
  eliminate P4
  ask P1 to move or push or mark or bet or rob or jump or fence
"""


def asked(table, seat=0):
    prompts = table.narrator.prompts(table.state, seat)
    choices = {(c["choice"], *(c["after"] or ())): text_of(c["words"]) for c in prompts["choices"]}
    return text_of(prompts["move"]), choices


def with_action(folder, action, spec):
    return Table(folder, CARDS, f"actions: {{{action}: {spec}}}\nturns: ask P1 to {action}\n")


@pytest.mark.parametrize(
    ("action", "choose", "prompt"),
    [
        ("play", "card: player.hand", "Play a card"),
        ("pass", "cards: 2 of player.hand", "Pass 2 cards"),
        ("tribute", "cards: 0..5 of player.hand", "Choose up to 2 cards"),
        ("raise", "total: 1..9", "Choose the total"),
        ("walk", "who: player.hand, far: 1..6", "Choose a card (who)"),
        ("go", 'alone: "[yes, no]"', "Alone?"),
    ],
)
def test_a_prompt_is_made_from_the_names(tmp_path, action, choose, prompt):
    table = with_action(tmp_path, action, f"{{choose: {{{choose}}}}}")
    assert asked(table)[0] == prompt
    assert table.narrator.prompts(table.state, 1) is None


def test_a_prompt_may_use_earlier_choices(tmp_path):
    prompts = '{card: "Which, {player}?", n: "How often {card}, of {count(player.hand)}?"}'
    table = with_action(
        tmp_path, "use", f"{{choose: {{card: P1.hand, n: 1..2}}, prompts: {prompts}}}"
    )
    assert asked(table) == (
        "Which, Ann?",
        {
            ("card",): "Which, Ann?",
            ("n", "Cat"): "How often Cat, of 2?",
            ("n", "Elk"): "How often Elk, of 2?",
            ("n",): "Choose a number",
        },
    )
    assert text_of(table.narrator.prompt(table.state, 0, ["use", "Elk"])) == "How often Elk, of 2?"


@pytest.mark.parametrize(
    ("words", "read"),
    [("For {card}?", "For a hidden card?"), ("For {card.name}?", "Choose the price")],
)
def test_a_prompt_gives_no_look_at_a_card_picked_unseen(tmp_path, words, read):
    spec = f'{{choose: {{card: deck, price: 1..2}}, prompts: {{price: "{words}"}}}}'
    assert asked(with_action(tmp_path, "buy", spec))[1]["price",] == read


def test_a_prompt_that_fails_gives_way_and_is_found_by_validate(tmp_path):
    spec = '{choose: {n: 1..2}, prompts: {n: "{1 / count(table)}?"}}'
    assert asked(with_action(tmp_path, "bet", spec))[0] == "Choose a number"
    result = CliRunner().invoke(
        rulekit, ["validate", str(tmp_path / "game.yaml"), "--playouts", "5"]
    )
    assert result.exit_code == 1 and "{1 / count(table)}" in result.output


def refusal(table, move, seat=0):
    with pytest.raises(IllegalMove) as refused:
        table.state.play(seat, move)
    return text_of(table.narrator.refusal(table.state, seat, move, refused.value))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("move b2 b3", "There is nothing on b2. Choose a1."),
        ("move c3 c2", "The rook on c3 is not yours. Choose a1."),
        ("move a1 b3", "You cannot get to b3 with the rook on a1. Choose b1 or a2."),
        ("move a1 a1", "It is on a1 already."),
        ("move a1 z9", 'There is no "z9" here.'),
        ("push a1", "The rook on a1 is your own."),
        ("mark c3", "There is something on c3 already."),
        ("jump a1 b2", "The rook on a1 has no move."),
        ("fence b2", "b2 is not an edge."),
        ("bet 9", "9 is too high. Choose 2 or 4."),
        ("bet 1", "1 is too low."),
        ("bet 3", "You cannot choose 3 now."),
        ("bet lots", '"lots" is not a number'),
        ("rob P1", "You cannot choose yourself."),
        ("rob P3", "You cannot choose P3 now."),
        ("rob P4", "P4 is out of the game."),
    ],
)
def test_a_refusal_says_what_a_player_would(tmp_path, move, reason):
    setup = "zones: {box: {per_player: true}}\nsetup: |\n  move P1.box to a1\n  move P2.box to c3\n"
    assert refusal(Table(tmp_path, BOARD, setup, players=4), move).startswith(reason)


def test_a_refusal_tells_nothing_of_where_an_unseen_card_is(tmp_path):
    table = with_action(tmp_path, "play", "{choose: {card: player.hand}}")
    assert refusal(table, "play Dog") == "There is no Dog in your hand. Choose Cat or Elk."
    assert refusal(table, "play Cat", 1) == "It is not Bob's move: the game is waiting for Ann."
    table = with_action(tmp_path, "steal", "{choose: {card: P2.hand}}")
    held, not_held = (refusal(table, f"steal {name}").replace(name, "X") for name in ("Dog", "Ant"))
    assert held == not_held and held.startswith("You see no X in Bob's hand.")


def scored(folder, scoring, look="look: {scores: open, titles: {cards: Cards held}}\n"):
    rules = "variables: {per_player: {gold: 3, plot: {start: 1, from: 0..3, seen_by: owner}}}\n"
    rules += f"actions: {{wait: {{}}}}\nturns: ask P1 to wait\nscoring: {scoring}\n{look}"
    return Table(folder, CARDS, rules)


def sheet(table):
    return table.narrator.view(table.state, 0)["sheet"]


def test_an_open_sheet_has_the_rows_that_read_no_secret(tmp_path):
    table = scored(tmp_path, """
          gold: player.gold + count(table where name = Ant)
          cards: count(player.hand)
          cats: count(player.hand where name = Cat)
          plot: player.plot
          found: count(every(card) where name = Ant and owner = player)
          share: 6 / count(table)""")  # fmt: skip
    assert sheet(table) == {
        "rows": [
            {"name": "gold", "title": "gold", "points": [3, 3]},
            {"name": "cards", "title": "Cards held", "points": [2, 2]},
        ],
        "total": [5, 5],
        "lowest_wins": False,
        "partial": True,
    }


def test_a_sheet_is_closed_until_the_end_unless_the_look_opens_it(tmp_path):
    table = scored(tmp_path, "{plot: player.plot + count(player.hand where name = Cat)}", "")
    assert sheet(table) is None
    view = table.play("wait").narrator.view(table.state, None)
    assert (view["sheet"]["rows"][0]["points"], view["sheet"]["partial"]) == ([2, 1], False)
    assert view["verdict"]["words"] == [{"text": "Ann", "seat": 0}, {"text": " wins"}]


def test_penalties_are_counted_as_the_seats_show_them(tmp_path):
    found = sheet(scored(tmp_path, "{gold: -player.gold, cards: -2 * count(player.hand)}"))
    assert (found["total"], found["lowest_wins"]) == ([7, 7], True)
    found = sheet(scored(tmp_path, "{gold: player.gold, cards: -2 * count(player.hand)}"))
    assert (found["total"], found["lowest_wins"]) == ([-1, -1], False)
