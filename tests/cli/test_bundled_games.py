"""Every bundled game at the terminal. After a change to a game, read the snapshots' difference."""

import random
import re

import pytest
from bundled import every_game, sampled_games

import rulekit

# These three are also played on a pseudo-terminal, and their whole story is kept.
CLOSELY_READ = ["tschak", "aladdins-erbe", "zahlen-zauber"]
PROMPT = r"\nP1[^\n]*>$"


def seats(game: str, *first: str) -> str:
    players = max(rulekit.load(game).players[0], 2)
    return ",".join([*first, *["random"] * players][:players])


def save_under_way(game: str, variants: tuple[str, ...] = (), moves: int = 9) -> None:
    """Saves the last position in which P1 is to move, of a few moves of seeded random play."""
    loaded = rulekit.load(game, variants)
    state, chance = loaded.start(max(loaded.players[0], 2), seed=1), random.Random(1)
    while not state.over and state.move_count <= moves:
        seat = state.waiting[0]
        if seat == 0:
            state.save("game.jsonl")
        state.play(seat, chance.choice(state.moves(seat)))


@pytest.mark.parametrize("game", CLOSELY_READ)
def test_screen(terminal, snapshot, game):
    save_under_way(game)
    screen = terminal("resume game.jsonl")
    assert screen.wait(PROMPT) == snapshot
    assert "…" not in screen.text


@every_game
def test_opening(run, snapshot, name):
    save_under_way(name, moves=14)
    story = run("replay game.jsonl --seat P1").stdout.partition("\n──")[0]
    table = "──" + run("resume game.jsonl", "quit").stdout.partition("\n──")[2].partition("quit")[0]
    assert max(map(len, (story + table).splitlines())) <= 80
    assert "…" not in table
    assert story + table == snapshot


@pytest.mark.parametrize("game", CLOSELY_READ)
def test_transcript(run, snapshot, game):
    # Aimless play would take thousands of moves to end Aladdins Erbe.
    bots = "greedy,greedy" if game == "aladdins-erbe" else seats(game, "greedy")
    output = run(f"play {game} --seats {bots} --seed 1").stdout
    assert "Game over" in output
    assert max(map(len, output.splitlines())) <= 80
    assert output == snapshot


@sampled_games
def test_show_and_a_script_of_first_choices(run, name):
    shown = run(f"show {name}").stdout
    output = run(f"play {name} --seats {seats(name, 'human')} --seed 2", *["1"] * 30).stdout
    played = output.partition("\n──")[2]
    assert not any(words in played for words in ("There is no ", "You cannot ", " is too "))
    assert max(map(len, (shown + output).splitlines())) <= 80


@pytest.mark.parametrize("game", CLOSELY_READ)
def test_a_narrow_terminal_cuts_nothing_off(terminal, game):
    save_under_way(game)
    screen = terminal("resume game.jsonl", lines=60, columns=60)
    assert "…" not in screen.wait(PROMPT)


def test_a_person_plays_tschak_to_the_end_by_numbers(terminal):
    screen = terminal("play tschak --seats human,random,random --seed 1 --pace 0", lines=24)
    screen.wait(PROMPT)
    screen.type("1\r" * 150)
    assert screen.finish() == 0
    assert re.search(r"\ntotal( +-?\d+){3}\n\nGame over", screen.everything)


def a_miss(variants: tuple[str, ...]) -> tuple[str, str]:
    """Saves a memory game after the figures are picked. Gives a miss for P1, and that card."""
    state = rulekit.load("zahlen-zauber", variants).start(2, seed=1)
    state.play(0, "pick elf")
    state.play(1, "pick dwarf")
    state.save("game.jsonl")
    for move in state.moves(0):
        after = state.copy()
        after.play(0, move)
        card = next(event for event in after.events(0) if event["kind"] == "show")["pieces"][0]
        if card["attributes"]["treasure"] == "potion":
            return str(move), card["label"]
    raise AssertionError("no potion can be turned")


@pytest.mark.parametrize("lines", [40, 24, 8])
def test_a_missed_card_does_not_stay_on_the_screen(terminal, lines):
    move, card = a_miss(())
    screen = terminal("resume game.jsonl --seats human,human --pace 60", lines=lines)
    screen.wait(PROMPT)
    screen.enter(move, f"is {card}$")
    screen.enter("", r"P2>$")
    assert card not in screen.everything
    assert not re.search(r"⚗\d", screen.everything)
    screen.enter("quit", "resume")
    assert card not in screen.everything


def test_a_glimpse_in_a_race_passes_without_holding_the_person_up(terminal):
    move, card = a_miss(("quick",))
    screen = terminal("resume game.jsonl --pace 0.4")
    screen.wait(PROMPT)
    screen.enter(move, f"is {card}.*{PROMPT}")
    screen.wait(f"^(?!.*{card}).*\\nP2[ :].*{PROMPT}")
    assert card not in screen.everything


def test_bots_alone_race_to_the_end_and_print_no_glimpse(run):
    command = "play zahlen-zauber --variant young --variant quick --seats greedy,easy --seed 1"
    output = run(command).stdout
    assert "P1 (greedy) wins" in output
    assert not re.search(r"table\[\d+\] is", output)
    assert run(command).stdout == output
