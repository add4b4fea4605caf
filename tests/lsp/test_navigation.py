import pytest
from lsp.samples import GAME, OVERLAY, SHEET, WITH_SHEET, at, changed


@pytest.mark.parametrize(
    ("marked", "told"),
    [
        ("{ga‸in}", "(named value) gain: a number"),
        ("move ca‸rd", "(choice of the action lay) card: a piece"),
        ("who.go‸ld", "(variable of each player) gold: a number"),
        ("where su‸it", "The names are clubs, hearts and wild ones."),
        ("in re‸ds", "(definition) reds: a list of pieces"),
        ("= wo‸rth(card)", "c.rank * 2"),
        ("to l‸ay", "Put a card on the table."),
        ("1..si‸ze", "The highest rank"),
        ("    choo‸se", "What the player picks"),
        ("de‸al 2", "deal 3 from place to places"),
    ],
)
def test_hover(editor, marked, told):
    assert told in editor.type(at(GAME, marked)).hover()


def test_hover_gives_the_librarys_help(editor):
    told = editor.type(changed(GAME, "c.rank * 2", "ab‸s(c.rank)")).hover()
    assert told.startswith("```text\n(function) abs(")
    assert len(told.split("\n\n")) == 2


def test_an_authors_text_is_not_markdown(editor):
    text = changed(at(GAME, "to l‸ay"), "Put a card on the table.", "See ![it](x.png) <b>")
    assert r"See \!\[it\](x.png) \<b\>" in editor.type(text).hover()


@pytest.mark.parametrize(
    ("marked", "lines"),
    [
        ("{ga‸in}", ["let «gain» = worth(card)"]),
        ("when: ca‸rd", ["«card»: player.hand"]),
        ("add amo‸unt", ["pay(who, «amount»): add amount to who.gold"]),
        ("players.ha‸nd", ["«hand»: {per_player: true, seen_by: owner}"]),
        ("= wor‸th(card)", ["«worth»(c): c.rank * 2", "«worth»: c.rank * 3 + extra"]),
        ("+ ext‸ra", ["«extra»: size"]),
        ('"Re‸st"', ["«rest»:"]),
        ("after: l‸ay", ["«lay»:"]),
        ("= hea‸rts", ['every: {suit: [clubs, «hearts», "wild ones"], rank: 1..size}']),
    ],
)
def test_definition(editor, marked, lines):
    assert editor.type(at(GAME, marked)).definitions() == [f"game.yaml: {line}" for line in lines]


def test_names_are_known_beside_a_half_typed_line(editor):
    text = changed(at(GAME, "{ga‸in}"), "move card to table", "move card to")
    text = changed(text, "variants:\n", "variants:\n  poor: half\n")
    editor.type(changed(text, "scoring:", "stray\nscoring:"))
    assert editor.definitions() == ["game.yaml: let «gain» = worth(card)"]


def test_an_overlay_leads_to_its_base_and_back(editor):
    editor.save("game.yaml", GAME)
    editor.save("house/game.yaml", OVERLAY)
    editor.type(at(OVERLAY, "rou‸nd"), "house/game.yaml")
    assert editor.definitions() == ["game.yaml: «round»: 0"]
    editor.close("house/game.yaml")
    assert editor.type(at(GAME, "rou‸nd: 0")).references() == [
        "game.yaml: do: add 1 to «round»",
        "game.yaml: take turns until «round» = 4:",
        "game.yaml: expect «round» = 1",
        "house/game.yaml: pay: add amount + «round» to who.gold",
    ]


def test_sheets_lead_to_the_game_and_back(editor):
    editor.save("game.yaml", WITH_SHEET)
    editor.save("cards.csv", SHEET)
    editor.type(at(SHEET, "{pur‸se}"), "cards.csv")
    assert editor.definitions() == ["game.yaml: «purse»: 0"]
    assert editor.references() == [
        "cards.csv: Mine 🂡,1,Fills the purse,add this.cost to «purse»",
        "cards.csv: Pit,2,Fills the purse,add this.cost to «purse»",
        'cards.csv: Gift,3,A gift,"say ""🎁 {«purse»}""',
        "game.yaml: gold: player.gold + «purse»",
    ]
    editor.type(at(SHEET, "2,Fills the purse,add this.co‸st"), "cards.csv")
    assert editor.definitions() == ["cards.csv: name,«cost»,text,effect"]
    assert ("who", "parameter") in editor.colours("cards.csv")


def test_colours_follow_meaning(editor):
    found = editor.type(GAME).colours()
    start = found.index(("move", "keyword"))
    assert found[start : start + 15] == [
        *[("move", "keyword"), ("card", "parameter"), ("to", "keyword"), ("table", "namespace")],
        *[("let", "keyword"), ("gain", "variable"), ("=", "operator"), ("worth", "function")],
        *[("card", "parameter"), ("say", "keyword"), ('"🂡 {', "string"), ("player", "variable")],
        *[("} gains {", "string"), ("gain", "variable"), ('} gold."', "string")],
    ]
    assert {("# each hand", "comment"), ("hearts", "enumMember"), ("card", "type")} <= {*found}


def test_a_keyword_that_names_an_action_is_coloured_as_one(editor):
    found = editor.type(GAME.replace("lay:", "move:").replace(" lay", " move")).colours()
    assert [kind for word, kind in found if word == "move"] == [
        "event",
        "keyword",
        "event",
        "event",
    ]
