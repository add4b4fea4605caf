"""What pieces and sites show, with and without `look.faces`."""

import json
from dataclasses import replace

import pytest
from bundled import every_game
from click.testing import CliRunner
from looks.making import CARDS, FACE, faults, image, load, put, write

import rulekit
from rulekit.cli.app import rulekit as command
from rulekit.presentation.colours import colour_named
from rulekit.presentation.look import look_of

TRACK = """
    options: {last: {default: 3, from: 2..5}}
    boards: {path: {track: 0..last}}
    actions: {pick: {choose: {field: path}}}
    turns: ask P1 to pick
    look:
      faces:
        path: {picture: ["fingers-{number}", "pips-{number}"]}
        path[0]: {picture: flag}
        path[last]: {picture: castle}
    """


def faces(game, seat, zone):
    view = game.start(seed=1).view(seat)
    (found,) = (each for each in view["zones"] if each["id"] == zone)
    return [look_of(game, 2).face(piece) for piece in found["pieces"]]


def board_of(game):
    return look_of(game, 2).dressed(game.start(seed=1).view(0))["boards"][0]


def play(folder):
    words = ["play", str(folder), "--seats", "human,random", "--seed", "1"]
    words += ["--save", str(folder / "match.jsonl")]
    return CliRunner().invoke(command, words, "", catch_exceptions=False).output


def test_a_face_is_filled_from_attributes_and_keeps_the_other_numbers(tmp_path):
    fire, ice = sorted(faces(load(tmp_path, CARDS, FACE), 0, "P1.hand"), key=lambda f: f.title)
    assert (fire.title, fire.corner, fire.text) == ("Spell of Fire", "2", "Burn it.")
    assert (fire.pictures, ice.pictures) == (("art/fire.png",), ("water",))
    assert fire.figures == (("power", 3),)


def test_a_rival_gets_only_the_back(tmp_path):
    game = load(tmp_path, CARDS, FACE)
    assert sorted(face.title for face in faces(game, 1, "P1.hand")) == ["1", "2"]
    state = game.start(seed=1)
    sent = json.dumps(look_of(game, 2).dressed([state.view(1), state.events(1)])).lower()
    assert not [word for word in ("fire", "burn", "water", "spell") if word in sent]


def test_a_secret_variable_stays_off_a_face(tmp_path):
    rules = """
        variables: {per_piece: {curse: {start: 77, from: 0..99, seen_by: nobody}}}
        look: {faces: {card: {text: "Curse {curse}"}}}
        """
    assert {face.text for face in faces(load(tmp_path, CARDS, rules), 0, "P1.hand")} == {"Curse"}


def test_a_face_can_show_what_is_hidden_elsewhere(tmp_path):
    game = load(tmp_path, CARDS, 'look: {hide: [art, power], faces: {card: {picture: "{art}"}}}')
    look, view = look_of(game, 2), game.start(seed=1).view(0)
    for shown in (view, look.bookkeeping.view(view)):
        hand = [look.face(piece) for piece in shown["zones"][0]["pieces"]]
        assert {face.pictures for face in hand} == {("art/fire.png",), ("water",)}
        assert not [face.figures for face in hand if face.figures]


def test_numbers_and_marks_go_by_their_titles(tmp_path):
    rules = """
        variables: {per_piece: {fresh: yes}}
        look: {titles: {fresh: just arrived, power: might}}
        """
    face = faces(load(tmp_path, CARDS, rules), 0, "P1.hand")[0]
    assert (face.marks, face.figures[0][0]) == (("just arrived",), "might")


def test_the_terminal_shows_the_same_face(tmp_path):
    table = play(write(tmp_path, CARDS, FACE))
    assert "[Spell of Fire]  cost 2, power 3. Burn it." in table
    assert "fire.png" not in table


def test_the_terminal_counts_equal_cards_wherever_they_lie_in_a_pile(tmp_path):
    rules = """
        zones: {pile: {}}
        pieces: {card: {list: [{rank: 7}, {rank: 9}, {rank: 7}, {rank: 7}], start: pile}}
        actions: {wait: {}}
        turns: ask P1 to wait
        """
    assert "pile [9] [7]×3" in play(write(tmp_path, rules))


def test_cards_with_one_label_show_what_they_differ_in(tmp_path):
    rules = """
        zones: {pile: {}}
        pieces:
          card: {every: {rank: [7], suit: [cup, rod], bonus: [1, 2]}, label: "{rank}", start: pile}
        actions: {wait: {}}
        turns: ask P1 to wait
        """
    found = faces(load(tmp_path, rules), 0, "pile")
    assert len({(face.corner, face.tags, face.figures) for face in found}) == 4


@every_game
def test_unlike_pieces_of_a_bundled_game_have_unlike_faces(name):
    game = rulekit.load(name)
    kinds = look_of(game, game.players[0]).box()
    state = game.start(seed=1).view(None)
    sites = [s for b in state["boards"] for s in b["cells"] + b["edges"] + b["corners"]]
    assert sum(kind.count for kind in kinds) >= sum(
        len(place["pieces"]) for place in state["zones"] + sites
    )
    drawn = {(kind.type, replace(kind.front, facts=())) for kind in kinds}
    assert len(drawn) == len(kinds)


@pytest.mark.parametrize("own", ["", "per_player: true, "])
def test_look_alikes_on_a_board_get_letters_that_differ(tmp_path, own):
    rules = f"""
        boards: {{board: {{grid: 4x2}}}}
        zones: {{box: {{}}}}
        pieces: {{land: {{{own}every: {{good: [wood, wool], size: [big, bigger]}}, start: box}}}}
        setup: deal 1 from box to board
        actions: {{pick: {{choose: {{cell: board}}}}}}
        turns: ask P1 to pick
        """
    pieces = [
        piece for cell in board_of(load(tmp_path, rules))["cells"] for piece in cell["pieces"]
    ]
    assert len(pieces) == (8 if own else 4)
    assert len({(piece["face"]["short"], piece["owner"]) for piece in pieces}) == len(pieces)


def test_unlike_ground_looks_unlike_and_shows_its_numbers(tmp_path):
    rules = """
        boards:
          board:
            map: AB
            legend: {A: {good: wood, number: 6}, B: {good: wool, number: 8}}
        actions: {pick: {choose: {cell: board}}}
        turns: ask P1 to pick
        """
    board = board_of(load(tmp_path, rules))
    wood, wool = (cell["face"] for cell in board["cells"])
    assert (wood["short"], wool["short"]) == ("wd", "wl")
    assert wood["colour"] != wool["colour"]
    assert wool["figures"] == [["number", 8]]
    assert [kind["word"] for kind in board["legend"]] == ["wood", "wool"]
    assert "wd6 wl8" in play(tmp_path)


@pytest.mark.parametrize("last", [2, 5])
def test_a_track_ends_in_a_castle_however_long_it_is(tmp_path, last):
    board = board_of(load(tmp_path, TRACK, options={"last": last}))
    start, first, *_, end = (cell["face"]["pictures"] for cell in board["cells"])
    assert (start, first, end) == (["flag"], ["fingers-1", "pips-1"], ["castle"])


def test_the_terminal_names_the_pictures_of_a_track(tmp_path):
    assert faults(write(tmp_path, TRACK)) == []
    table = play(tmp_path)
    assert "path 2  :" in table and "path 3  castle" in table


@pytest.mark.parametrize(
    ("face", "code", "marked", "advice"),
    [
        ('card: {title: "The {nmae}"}', "unknown-attribute", "{nmae}", "Did you mean name?"),
        ('card: {corner: "{card.cost}"}', "bad-value", "{card.cost}", "Write {cost}."),
        ('card: {title: "{name"}', "no-effect", "{", ""),
        ('card: {picture: "{wear}.png"}', "bad-value", "{wear}", "Use an attribute."),
        ("card: {picture: casle}", "missing-file", "casle", "Did you mean castle?"),
        ("card: {picture: [sun, sun, sun, sun, sun]}", "too-large", "card", ""),
        ("crad: {title: x}", "unused", "crad", "Did you mean card?"),
        ('"card[Fire]": {title: x}', "unused", '"card[Fire]"', "one face"),
    ],
)
def test_a_mistake_in_a_face_is_marked(tmp_path, face, code, marked, advice):
    wear = "variables: {per_piece: {wear: 0}}\nsetup: set P1.hand.wear = 1\n"
    (fault,) = faults(write(tmp_path, CARDS, wear, f"look: {{faces: {{{face}}}}}"))
    line = fault.span.source.line(fault.line)
    assert (fault.code, line[fault.column - 1 :][: fault.span.length]) == (code, marked)
    assert advice in fault.help


def test_an_overlay_may_take_away_what_its_bases_faces_name(tmp_path):
    put(write(tmp_path / "base", CARDS, FACE) / "art/fire.png", image())
    overlay = "pieces: {card: {list: [{name: Air, cost: 5}]}}"
    write(tmp_path, overlay, head="extends: base/game.yaml")
    assert faults(tmp_path / "game.yaml") == []
    (air,) = faces(rulekit.load(tmp_path), 0, "P1.hand")
    assert (air.title, air.corner, air.text, air.pictures) == ("Spell of Air", "5", "", ())


def test_a_column_that_only_a_face_names_is_read(tmp_path):
    put(tmp_path / "cards.csv", "Name,Flavour text\nFire,Hot to the touch.\nIce,Cold.\n")
    rules = """
        zones: {pile: {}}
        pieces: {card: {table: cards.csv, start: pile}}
        actions: {wait: {}}
        turns: ask P1 to wait
        look: {faces: {card: {text: "{flavour_text}"}}}
        """
    assert {f.text for f in faces(load(tmp_path, rules), 0, "pile")} == {
        "Hot to the touch.",
        "Cold.",
    }


@pytest.mark.parametrize(
    ("name", "colour"),
    [
        ("Red", "#d2352f"),
        ("sky blue", "#87ceeb"),
        ("#0F0", "#00ff00"),
        ("dodger_blue1", "#0087ff"),
        ("red; background: url(x)", ""),
    ],
)
def test_colours(name, colour):
    assert colour_named(name) == colour


def test_a_name_with_a_number_hides_no_other_numbers(tmp_path):
    rules = """
        zones: {pile: {}}
        pieces:
          card: {list: [{name: Card 1, cost: 1, points: 5}], start: pile}
        actions: {wait: {}}
        turns: ask P1 to wait
        """
    (face,) = faces(load(tmp_path, rules), 0, "pile")
    assert face.figures == (("cost", 1), ("points", 5))
