"""The editor reads what stands in braces in a `says`, a prompt and a `pause`."""

import pytest
from lsp.samples import at

GAME = """rulekit: 1
name: Words
players: 2
variables: {per_player: {gold: 0}}
actions:
  offer:
    choose: {amount: 1..3, rival: others(player)}
    prompts: {amount: "How much?", rival: "Who gets {amount}?"}
    says: "{player} offers {amount} of {player.gold}."
turns: |
  ask P1 to offer
  pause "Left: {P1.gold}."
"""


@pytest.mark.parametrize(
    ("marked", "old", "new"), [("{amo‸unt: 1", "amount", "stake"), ("P1.go‸ld", "gold", "coins")]
)
def test_a_rename_reaches_into_them(editor, marked, old, new):
    assert editor.type(at(GAME, marked)).rename(new) == {"game.yaml": GAME.replace(old, new)}


@pytest.mark.parametrize(
    ("old", "new", "offered", "not_offered"),
    [
        ("{player.gold}.", "{player.‸", "gold", "amount"),
        ("offers {amount}", "offers {ri‸}", "rival", "gold"),
        ("gets {amount}", "gets {‸}", "amount", "rival"),
        ('{amount: "How much?", ', "{‸, ", "amount", "offer"),
        ("  pause", "  pau‸\n  pause", "pause", "gold"),
    ],
)
def test_what_fits_is_offered(editor, old, new, offered, not_offered):
    found = editor.type(GAME.replace(old, new)).offered()
    assert offered in found and not_offered not in found
