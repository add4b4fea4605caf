"""Writes random games whose rules are well typed but make no sense."""

import re

# For each type, the ways to write one. A word in braces is filled with a value of that type, and
# {it:TYPE} binds `it` to an element of that type for what follows.
FORMS = {
    "number": [
        *("1", "2", "0", "round", "({piece}.value otherwise 0)", "({cell}.row otherwise 1)"),
        *("({player}.gold otherwise 0)", "count({pieces})", "count({cells})", "count({players})"),
        *("({number} + {number})", "({number} mod 3)", "({number} * 2 / 3)", "abs({number} - 2)"),
        *("sum({pieces}{it:piece} by {number})", "sum({numbers})", "twice({number})"),
        *("(max({cells}{it:cell} by {number}) otherwise 0)", "(min({numbers}) otherwise 5)"),
        *("(if {flag} then {number} else {number})", "({numbers}[{number} + 0] otherwise 7)"),
        *("(position({cell}, {cells}) otherwise 0)", "worth({pieces})", "max({number}, {number})"),
        *(
            "count(groups({pieces}{it:piece} by {number}))",
            "(({number} - 7) / 2)",
            "({number} mod -3)",
        ),
    ],
    "flag": [
        *("yes", "{cell}.empty", "({cell}.owner = {player})", "({cell}.owner != {player})"),
        *("({piece}.colour = red)", "({piece}.colour < {piece}.colour)", "({number} < {number})"),
        *("(not {flag})", "({flag} and {flag})", "({flag} or {flag})", "any({cells})"),
        *("any({pieces}{it:piece} by {flag})", "all({cells}{it:cell} by {flag})", "{piece}.lucky"),
        *("all({players}{it:player} by {flag})", "({piece} in {pieces})", "({cell} in {cells})"),
        *("({number} in {numbers})", "has_line({cells}, {player}, 2)", "all_different({numbers})"),
        *("({numbers} < {numbers})", "({piece}.owner = {player})", "({piece} = {piece})"),
    ],
    "player": [
        *("player", "P1", "left_of({player})", "{piece}.owner", "{cell}.owner"),
        *("first({players})", "last(best({players}{it:player} by {number}))"),
    ],
    "players": ["players", "others({player})", "({players}{it:player} where {flag})"],
    "piece": [
        *("top(pool)", "top(cup)", "held", "top({cell})", "first({pieces})", "last({pieces})"),
        *("({piece} otherwise {piece})", "{pieces}[2]"),
    ],
    "pieces": [
        *(
            "pieces(pool)",
            "every(stone)",
            "every(card)",
            "pieces({player}.hand)",
            "pieces({cells})",
        ),
        *("({pieces}{it:piece} where {flag})", "({pieces} + {pieces})", "({pieces} - {pieces})"),
        *("worst({pieces}{it:piece} by {number})", "sorted({pieces}{it:piece} by {number})"),
        *("pieces({players}.hand)", "[{piece}, {piece}]", "best({pieces} by colour)"),
        *(
            "flatten(groups({pieces} by colour))",
            "sorted({pieces}{it:piece} by [{flag}, {number}])",
        ),
    ],
    "cell": [
        *("a1", "b2", "first({cells})", "last({cells})", "beyond({cell}, {cell})"),
        *("offset({cell}, 1, {number})", "(if {flag} then {cell} else {cell})"),
    ],
    "cells": [
        *("field", "field", "(field where empty)", "(field where owner = {player})"),
        *("neighbours({cell})", "({cells}{it:cell} where {flag})", "({cells} + {cells})"),
        *("({cells}{it:cell} where {flag} and {flag})", "flatten(rays({cell}))", "near({cell})"),
        *("(field where row = {number} and not empty)", "between({cell}, {cell})"),
        *("({cells} otherwise {cells})", "unique({cells})", "[{cell}, {cell}]"),
        "walks({cell}, {number} mod 4, {cells}, {cells})",
    ],
    "numbers": [
        *("[1, 2, 2]", "(1..({number} mod 4))", "{pieces}.value", "{cells}.column"),
        *("each({cells}{it:cell} by {number})", "({numbers}{it:number} where {flag})"),
        *("[{number}, {number}]", "log", "sorted({numbers})", "({numbers} - {numbers})"),
    ],
}
# A line that ends in a colon takes a block. `+name:TYPE` gives a name to the lines that follow.
STATEMENTS = [
    *(
        "let NEW = {number} +NEW:number",
        "let NEW = {pieces} +NEW:pieces",
        "let NEW = {flag} +NEW:flag",
    ),
    *("let NEW = {cells} +NEW:cells", "let NEW = {numbers} +NEW:numbers", "set held = {piece}"),
    *("set log = {numbers} where it in 0..3", "add {number} mod 5 to log", "shuffle pool"),
    *("set players.gold = {number} mod 9", "move {pieces} to pool", "rotate players.hand"),
    *("deal 1 from pool to players.hand", "reveal {pieces}", "set marked = unique({pieces})"),
    *("ask player to pick if able", "ask left_of(player) to bid({number} mod 3) or give({pieces})"),
    *("ask {players} together to bid(1) or give({pieces})", "ask player to put otherwise bid(2)"),
    *("ask players in a race to bid({number} mod 2) until count(log) > 1", "do respond({numbers})"),
    *("if {flag}: stop", "if {flag}: end turn", "next turn goes to left_of(left_of(player))"),
    *("if {flag}:", "repeat 2 times:", "for NEW in {players}: +NEW:player"),
    *(
        "for NEW in ({pieces} where value = 1 and lucky): +NEW:piece",
        "for NEW in 1..2: +NEW:number",
    ),
]

GAME = """\
rulekit: 1
name: Nonsense
players: 2-3
boards:
  field: {grid: 4x4}
zones:
  pool: {}
  cup: {}
  hand: {per_player: true}
pieces:
  card: {every: {colour: [red, blue], value: 1..2, lucky: [yes, no]}, count: 2, start: pool}
  stone: {per_player: true, count: 3, start: field where row != 2}
  die: {sides: 3, start: cup}
variables:
  round: 0
  held: {holds: piece}
  log: {holds: list of numbers}
  marked: {holds: list of pieces}
  per_player: {gold: 1}
define:
  twice(n): n + n
  worth(things): sum(things by value)
  near(square): (neighbours(square) + diagonals(square)) where it != a1
setup: |
  shuffle pool
  deal 3 from pool to players.hand
actions:
  put:
    choose:
      thing: |
        <pieces>
      square: |
        <cells +thing:piece>
    require:
      Not so: |
        <flag +thing:piece +square:cell>
    do: |
      move thing to square
      set held = <piece +thing:piece>
  pick:
    choose:
      thing: |
        <pieces>
    require:
      Not that: |
        <flag +thing:piece>
    do: |
      move thing to player.hand
      set player.gold = <number +thing:piece> mod 7
  bid(least):
    choose: {amount: least..3}
    do: add amount to log
  give(things):
    choose: {gift: 0..2 of things}
    do: move gift to player.hand
steps:
  respond(amounts): |
    for amount in unique(amounts) where it in 0..2:
      ask player to bid(amount)
      set player.gold = (amount + count(amounts)) mod 7
turns: |
  take turns until round = 5:
    add 1 to round
    roll cup
    ask player to put if able
    ask player to pick if able
    let some = <cells>
    if <flag +some:cells>:
      move top(<cell +some:cells>) to pool
    STATEMENTS
scoring:
  one: |
    <number>
  two: |
    <number>
end:
  early:
    when: |
      round > 3 and <flag>
"""


def expression(kind, generator, names, depth):
    known = [name for name, its_kind in names.items() if its_kind == kind]
    if known and generator.random() < 0.6:
        return generator.choice(known)
    forms = FORMS[kind]
    if depth <= 0:
        fewest = min(form.count("{") for form in forms)
        forms = [form for form in forms if form.count("{") == fewest]
    return filled(generator.choice(forms), generator, names, depth)


def filled(form, generator, names, depth):
    def fill(found):
        nonlocal names
        if found[1]:
            names = names | {"it": found[2]}
            return ""
        return expression(found[2], generator, names, depth - generator.choice((1, 1, 2)))

    if "(field where" in form:
        names = names | {"it": "cell"}
    return re.sub(r"\{(it:)?(\w+)\}", fill, form)


def block(generator, names, depth):
    """Ends by reading each of its names, which must have outlasted the asks on the way."""
    lines, own = [], {}
    forms = [form for form in STATEMENTS if depth or not form.partition(" +")[0].endswith(":")]
    for number in range(2 + 2 * depth):
        form = generator.choice(forms).replace("NEW", f"local{depth}{number}")
        form, _, declared = form.partition(" +")
        new = dict([declared.split(":")]) if declared else {}
        lines.append(filled(form, generator, names | own, 2))
        if form.endswith(":"):
            lines += [f"  {line}" for line in block(generator, names | own | new, depth - 1)]
        else:
            own |= new
    for name, kind in own.items():
        number = {"number": name, "flag": f"(if {name} then 1 else 2)", "cells": f"sum({name}.row)"}
        number |= {"numbers": f"sum({name})", "pieces": f"worth({name})"}
        lines.append(f"set P1.gold = (2 * P1.gold + {number[kind]}) mod 11")
    return lines


def random_game(generator):
    def fill(found):
        names = dict(re.findall(r"\+(\w+):(\w+)", found[2]))
        return expression(found[1], generator, names, depth=3)

    rules = re.sub(r"<([a-z]+)([^<>\n]*)>", fill, GAME)
    return rules.replace("STATEMENTS", "\n    ".join(block(generator, {}, 2)))
