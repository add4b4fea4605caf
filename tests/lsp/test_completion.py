import pytest
from lsp.samples import GAME, OVERLAY, SHEET, WITH_SHEET, at, changed


def in_lay(line):
    return changed(GAME, "do pay(player, gain)", line)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("add 1 to player.‸", {"gold", "hand"}),
        ("add 1 to players.go‸", {"gold", "hand"}),
        ('say "🂡🂱 e\u0301 {player.‸', {"gold", "hand"}),
        ("if any(others(player) by it.‸", {"gold", "hand"}),
        ("let x = card.‸", {"suit", "rank", "type", "place", "owner", "label"}),
        ("ask player to ‸", {"lay", "rest"}),
        ("ask player to rest or l‸", {"lay", "rest"}),
        ("if can(player, ‸", {"lay", "rest"}),
        ("do ‸", {"pay"}),
        ("end ‸", {"turn", "game"}),
        ("take ‸", {"turns"}),
        ('if card.suit = "‸', {"clubs", "hearts", "wild ones"}),
        ('say "plain ‸', set()),
        ("stop # a comment ‸", set()),
    ],
)
def test_exactly_what_fits_is_offered(editor, line, expected):
    found = editor.type(in_lay(line)).offered()
    assert set(found) - {"if", "not"} == expected


def test_the_names_of_a_set_come_first_and_are_quoted_if_need_be(editor):
    items = editor.type(in_lay("move deck where suit = ‸")).items()
    assert list(items)[:3] == ["clubs", "hearts", "wild ones"]
    assert items["wild ones"].text_edit.new_text == '"wild ones"'
    assert "round" not in items


def test_bare_words_are_those_in_scope(editor):
    items = editor.type(in_lay("add ‸")).items()
    assert {"gain", "card", "player", "round", "size", "deck", "worth", "count"} <= {*items}
    assert not {"amount", "hand", "gold", "it", "rank", "extra", "winners"} & {*items}
    assert items["gain"].detail == "(named value) gain: a number"
    assert {"it", "rank"} <= {*editor.type(in_lay("move deck where ‸")).offered()}


def test_keywords_follow_the_grammar(editor):
    opening = editor.type(in_lay("‸")).offered()
    assert {"move", "let", "if", "ask"} <= {*opening}
    assert not {"to", "expect", "round"} & {*opening}
    assert {"to", "where"} <= {*editor.type(in_lay("move card ‸")).offered()}


def test_only_the_typed_part_of_a_word_is_replaced(editor):
    edit = editor.type(in_lay('say "🂡 {player.go‸}"')).items()["gold"].text_edit
    assert editor.covered("game.yaml", edit.range) == "go"


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("c.rank * 2", "c.‸", "rank"),
        ("c.rank * 2", "max(1, position(c.‸", "suit"),
        ("c.rank * 2", "position(‸", "hearts"),
        ("  round: 0", "  round: ‸", "no"),
        ("extra: size", "extra: wor‸", "worth"),
        ("c.rank * 3 + extra", "ex‸", "extra"),
        ("expect round = 1", "expect ‸", "winners"),
        ("card: player.hand", "card: 2 of player.‸", "hand"),
        ("  table: {}", "  table: {count: ‸}", "size"),
        ("start: deck", "start: ‸", "hand"),
        ("after: lay", "after: ‸", "rest"),
        ("after: lay", "after: do ‸", "pay"),
        ("after: lay", "after: card enters players.‸", "hand"),
        ("options: {size: 4}", "variants: [‸", "rich"),
        ("options: {size: 4}", "options: {‸}", "size"),
        ("{seen_by: nobody}", "{seen_by: ‸", "nobody"),
        ("  table: {}", "  table: {per_player: ‸}", "yes"),
        ("      extra: size", "      ‸", "reds"),
    ],
)
def test_every_kind_of_place_completes(editor, old, new, wanted):
    assert wanted in editor.type(changed(GAME, old, new)).offered()


def test_keys_come_from_the_schema_less_those_written(editor):
    items = editor.type(changed(GAME, "  rest:\n", "    ‸\n  rest:\n")).items()
    assert set(items) == {"seen_by", "prompts", "require", "says"}
    assert items["require"].text_edit.new_text == "require: "
    assert "layout" in editor.type(changed(GAME, "  table: {}", "  table: {la‸")).offered()
    assert "always" in editor.type(GAME + "al‸").offered()
    assert "rulekit" in editor.type("‸").offered()


def test_broken_yaml_elsewhere_does_not_stop_it(editor):
    text = changed(in_lay("add 1 to player.‸"), "scoring:", "stray\nscoring:")
    assert editor.type(text).faults()
    assert "gold" in editor.offered()


def test_an_overlay_knows_its_base(editor):
    editor.save("game.yaml", GAME)
    editor.type(changed(OVERLAY, "who.gold", "who.‸"), "house/game.yaml")
    assert set(editor.offered()) == {"gold", "hand"}


def test_a_cell_of_a_sheet_completes(editor):
    editor.save("game.yaml", WITH_SHEET)
    editor.save("cards.csv", SHEET)
    assert editor.type(changed(SHEET, "who.gold", "who.‸"), "cards.csv").offered() == ["gold"]
    assert "cost" in editor.type(SHEET + "Ace 🂡,4,New,add this.‸", "cards.csv").offered()
    assert "purse" in editor.type(SHEET + 'Ace 🂡,4,New,"add max(1, ‸', "cards.csv").offered()
    assert editor.type(at(SHEET, "A gi‸ft"), "cards.csv").offered() == []
    assert editor.type(changed(WITH_SHEET, "card.effect(player)", "card.‸")).offered() == ["effect"]


def test_cells_are_offered_where_a_place_belongs(editor):
    text = changed(in_lay("move card to ‸"), "pieces:", "boards:\n  mat: {grid: 2x2}\npieces:")
    offered = editor.type(text).offered()
    assert offered.index("table") < offered.index("round") < offered.index("b2")
