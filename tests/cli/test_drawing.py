"""Boards, cards and the story, in games that are written for the purpose."""

import re
import textwrap
from pathlib import Path

import pytest

from rulekit.presentation.short_names import abbreviations

STONES = """
    zones: {supply: {per_player: true}}
    pieces: {stone: {per_player: true, count: 9, start: supply}}
    actions:
      put: {choose: {site: "(cells(board) + edges(board) + corners(board)) where empty"},
            do: move top(player.supply) to site}
    turns: |
      take turns: ask player to put
    """
HANDS = """
    zones:
      hand: {per_player: true, seen_by: owner}
      table: {}
      bin: {per_player: true}
    pieces: {card: {every: {name: [Giant, Elf]}, per_player: true, start: hand}}
    """


def write(*parts):
    rules = "".join(map(textwrap.dedent, parts))
    Path("game.yaml").write_text(f"rulekit: 1\nname: Small\nplayers: 2\n{rules}", encoding="utf-8")


@pytest.fixture
def play(run):
    def play(*typed, seats="human,human"):
        output = run(f"play game.yaml --seats {seats} --seed 1", *typed).stdout
        assert max(map(len, output.splitlines())) <= 80
        return output

    return play


def last_table(output):
    return re.split(r"\n(?:Choose| ?1\) )", output.rpartition("── Small")[2].partition("\n")[2])[0]


BOARDS = {
    "hexagon": ("{hexes: 3}", "c3", "e1"),
    "walled hexes": ("{hexes: 2, with: [edges, corners]}", "b2:n", "b2-sw"),
    "walled squares": ("{grid: 3x2, with: [edges, corners]}", "b1-n", "c2:ne"),
    "lines": ("{lines: [[a1, b2, c3], [a1, c1], [c1, c3], [a3, b2]]}", "b2", "c1"),
    "links": (
        "{links: [{from: Ash, to: Elm, toll: 3}, {from: Elm, to: Oak, toll: 1},"
        " {from: Oak, to: Ash, toll: 2}]}",
        "Elm-Ash",
        "Oak",
    ),
    "cropped": ("{grid: 41x41}", "t20", "v21"),
    "cropped hexes": ("{hexes: 30x30}", "o15", "p15"),
}


@pytest.mark.parametrize("name", BOARDS)
def test_a_board(play, snapshot, name):
    board, *sites = BOARDS[name]
    write(f"boards: {{board: {board}}}", STONES)
    assert last_table(play(*(f"put {site}" for site in sites))) == snapshot


def test_a_board_too_wide_for_the_screen_loses_no_piece(play):
    write("boards: {board: {hexes: 40x4}}", STONES)
    table = last_table(play("put a1", "put an4", "put t2"))
    assert (table.count("●"), table.count("○")) == (3, 2)  # Each seat's mark is by its name too.


def test_unlike_pieces_look_unlike_and_a_cell_shows_its_number(play):
    write("""
        boards: {board: {grid: 3x1}}
        zones: {box: {}}
        pieces: {land: {every: {good: [wood, wool, ore]}, start: box}}
        variables: {per_cell: {token: 8}}
        setup: deal 1 from box to board
        actions: {pick: {choose: {cell: board}}}
        turns: ask P1 to pick
        """)
    table = last_table(play())
    assert "ore 8 wol 8 wod 8" in table
    assert "wod wood   wol wool" in table


@pytest.mark.parametrize("room", [1, 2, 3])
def test_abbreviations_differ(room):
    words = ["wood", "wool", "wo", "woo", "woodland", "wod", "king", "knight", "k", "a b", "a c"]
    short = abbreviations(words, room)
    assert len(set(short.values())) == len(words)
    assert max(map(len, short.values())) <= room + 2


TURNED = """
    boards: {mat: {grid: 2x1, per_player: true}}
    zones: {box: {}}
    pieces: {tile: {every: {kind: [bend, cross]}, start: box}}
    variables: {per_piece: {way: 0}}
    look: {turn: way, symbols: {bend: ╰}}
    actions:
      lay:
        choose: {tile: box, cell: player.mat, steps: 0..3}
        do: |
          move tile to cell
          set tile.way = steps
    turns: |
      repeat 3 times: ask P1 to lay
    """


def test_each_player_has_a_board_on_which_pieces_turn(play):
    write(TURNED)
    output = play("lay bend b1 1")
    assert re.search(r"P1's mat +P2's mat", output)
    assert "╰→" in last_table(output)
    assert "1) lay cross a1 0" in output


def test_a_terminal_without_utf_8_gets_letters(terminal):
    write(TURNED)
    screen = terminal("play game.yaml --seats human,human", PYTHONIOENCODING="ascii", NO_COLOR="1")
    screen.wait(r"P1>$")
    text = screen.enter("lay bend b1 1", r"ben>.*P1>$")
    assert text.isascii() and "?" not in text


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ("do pay(card)", "P1 plays Elf.\n"),
        ("move player.hand - [card] to table", "P1 plays a hidden card. Moved Giant from"),
    ],
)
def test_a_move_names_the_card_that_it_lays_down_and_no_other(run, play, rule, told):
    write(HANDS, f"""
        variables: {{mana: 5}}
        actions: {{play: {{choose: {{card: player.hand}}, do: "{rule}"}}}}
        steps:
          pay(paid): |
            repeat 2 times: subtract 1 from mana
            move paid to table
        turns: ask P1 to play
        """)  # fmt: skip
    run("play game.yaml --seats human,random --save game.jsonl", "play Elf")
    assert told in run("replay game.jsonl").stdout


def test_log_unfolds_what_came_of_a_remark(play):
    write(HANDS, """
        actions: {knock: {do: "say \\"Out!\\"\\nmove P2.hand to P2.bin"}}
        turns: "repeat: ask P1 to knock"
        """)  # fmt: skip
    folded, _, unfolded = play("knock", "log", seats="human,random").partition("P1> log")
    assert "Moved" not in folded
    assert "Out!\n    Moved Giant and Elf from P2's hand to P2's bin" in unfolded


def test_a_choice_of_a_card_has_its_prompt_and_can_be_skipped(play):
    write(HANDS, """
        turns: |
          ask P1 for shield from P1.hand if willing "Turn the raid aside?"
        """)  # fmt: skip
    output = play("help", "shield Troll", "skip", seats="human,random")
    assert "Turn the raid aside?\n1) shield Giant  2) shield Elf    3) skip" in output
    assert 'There is no card "Troll".' in output
    assert "P1 skips." in output


def test_a_player_names_their_own_zone_without_the_seat(play):
    write(HANDS, """
        actions: {point: {choose: {card: pieces(players.hand), place: players.bin}}}
        turns: ask P2 to point
        """)  # fmt: skip
    assert "P2: point Elf at P2's bin" in play("point hand[2] bin", seats="random,human")


def test_a_team_has_its_own_line_and_wins_as_one(play):
    write("""
        teams: {old_guard: [P1], rest: [P2]}
        zones: {chest: {per_team: true}}
        pieces: {coin: {every: {metal: [gold, tin]}, start: P1.chest}}
        variables: {per_team: {points: 3}, per_player: {gems: {each: metal, start: 2}}}
        actions: {wait: {}}
        turns: ask P1 to wait
        end: {time: {winners: old_guard}}
        """)
    output = play("wait")
    assert "team old guard: P1  points 3  chest [gold] [tin]" in output
    assert "gems gold 2, tin 2" in output
    assert "The win goes to team old guard: P1 (human)." in output


SECRETS = {
    "a hint": ("ask P1 to wait\n  show deck by value to P1", "has value 7"),
    "a variable": ("ask P1 to wait\n  show omen to P1", "Omen is 7"),
    "a move": ("ask P1 to plot", "plot (aim 7)"),
}


@pytest.mark.parametrize("name", SECRETS)
def test_at_one_keyboard_a_secret_comes_only_behind_the_curtain(play, name):
    script, secret = SECRETS[name]
    write("""
        zones: {deck: {seen_by: nobody}}
        pieces: {card: {list: [{value: 7}], start: deck}}
        variables: {omen: {start: 7, from: 0..9, seen_by: nobody}}
        actions: {wait: {}, plot: {seen_by: owner, choose: {aim: "[7]"}}}
        """, f"turns: |\n  {script}\n  ask P1 to wait\n  ask P2 to wait\n")  # fmt: skip
    first = ["", "1"] if name == "a move" else ["1", ""]
    before, own, rivals = play(*first, "1", "", "1").split("Pass the keyboard to")
    assert secret in own.partition("\n" * 60)[0]
    assert secret not in before + own.partition("\n" * 60)[2] + rivals


def test_a_hint_before_the_first_move_is_told_and_drawn(play):
    write(HANDS, """
        actions: {wait: {}}
        setup: show first(P2.hand) by name to P1
        turns: ask P1 to wait
        """)  # fmt: skip
    output = play(seats="human,random")
    assert "A card in P2's hand has name Giant" in output
    assert "[? Giant]" in output


def test_a_seat_in_no_team_has_a_team_s_zone_to_itself(play):
    write("""
        teams: {us: [P1]}
        zones: {chest: {per_team: true}}
        pieces: {coin: {count: 2, start: P2.chest}}
        actions: {wait: {}}
        turns: ask P1 to wait
        """)
    assert "P2 human  chest 2 coins" in play()


BETS = """
    actions: {fold: {}, bet: {choose: {amount: LOW..HIGH}}}
    turns: ask P1 to fold or bet
    """


def test_a_script_chooses_among_many_numbers_by_their_order(play):
    write(BETS.replace("LOW..HIGH", "50..400"))
    output = play("2", "3")
    assert "Choose the amount. Type its place among 50-400: 1 is 50" in output
    assert "P1 bets 52." in output


def test_beside_large_numbers_the_other_moves_count_from_1(terminal):
    write(BETS.replace("LOW..HIGH", "50..52"))
    assert " 1) fold    50) bet 50" in terminal("play game.yaml --seats human,human").wait("P1>$")


def test_a_listed_set_offers_only_what_completes_it(play):
    write("""
        boards: {mat: {grid: 6x6, per_player: true}}
        actions: {lay: {choose: {squares: 'placements("XXX", player.mat)'}}}
        turns: ask P1 to lay
        """)
    output = play("lay a1 a2 f6", "a1", "b1")
    assert 'do not go together. You could play "lay P1.mat.a1' in output
    assert "1) b1  2) c1  3) a2  4) a3" in output
    assert "P1 lays on P1's mat a1, b1 and c1." in output
