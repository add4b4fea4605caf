"""The three card games keep their cards in a sheet, so a new card is one new row."""

import csv
import re
import shutil
from pathlib import Path

import pytest
import yaml

import rulekit

GAMES = Path(__file__).parents[2] / "games"
NAMES = ["deck-builder", "creature-duel", "draft"]


def rows_of(name):
    with (GAMES / name / "cards.csv").open(encoding="utf-8", newline="") as sheet:
        return list(csv.DictReader(sheet))


def with_row(name, folder, **cells):
    """A copy of the game whose sheet has one more row, and no other change."""
    copy = shutil.copytree(GAMES / name, folder / name)
    with (copy / "cards.csv").open("a", encoding="utf-8", newline="") as sheet:
        csv.DictWriter(sheet, list(rows_of(name)[0]), lineterminator="\n").writerow(cells)
    return rulekit.load(copy)


def play_until(state, wanted, otherwise):
    """Makes the first legal move of `otherwise` until someone can make `wanted`: gives the seat."""
    while not state.over:
        seat = state.waiting[0]
        moves = [str(move) for move in state.moves(seat)]
        if wanted in moves:
            return seat
        state.play(seat, next(move for move in otherwise if move in moves))
    pytest.fail(f"nobody could {wanted}")


def labels_in(state, place):
    zone = next(zone for zone in state.view(None)["zones"] if zone["id"] == place)
    return [piece["label"] for piece in zone["pieces"]]


def of_seats(state, variable):
    return [variables[variable] for variables in state.view(None)["player_variables"]]


@pytest.mark.parametrize("name", NAMES)
def test_the_rules_name_no_card(name):
    rules = yaml.safe_load((GAMES / name / "game.yaml").read_text(encoding="utf-8"))
    del rules["tests"]
    rules.pop("bots", None)
    rows = rows_of(name)
    cells = [cell for row in rows for heading, cell in row.items() if heading != "Name"]
    text = "\n".join([yaml.safe_dump(rules, width=10_000), *cells])
    assert [row["Name"] for row in rows if re.search(rf"\b{row['Name']}\b", text)] == []


@pytest.mark.parametrize("name", NAMES)
def test_every_card_tells_players_what_it_does(name):
    assert [row["Name"] for row in rows_of(name) if not row["Text"]] == []


def test_a_new_row_is_an_attack_that_can_be_bought_and_played(tmp_path):
    game = with_row(
        "deck-builder",
        tmp_path,
        Name="Bailer",
        Tags="action, attack",
        Cost=2,
        Count=4,
        Effect="add 7 to player.savings",
        **{"On rival": "do flood(rival)"},
    )
    state = game.start(players=2, seed=1)
    state.play(0, "buy Bailer")
    assert play_until(state, "play Bailer", otherwise=["done"]) == 0
    state.play(0, "play Bailer")
    assert of_seats(state, "savings") == [7, 0]
    assert "Puddle" in labels_in(state, "P2.discards")


def test_a_new_row_is_a_creature_with_a_bonus_and_a_death(tmp_path):
    game = with_row(
        "creature-duel",
        tmp_path,
        Name="Mayfly",
        Tags="creature, swift",
        Cost=0,
        Power=1,
        Health=1,
        Count=30,
        Boost="if other = this then 4 else 0",
        Guard="if other != this then -1 else 0",
        Death="add 10 to you.life",
    )
    state = game.start(seed=1)
    seat = play_until(state, "play Mayfly", otherwise=["done"])
    life = of_seats(state, "life")
    state.play(seat, "play Mayfly")
    play_until(state, "attack Mayfly", otherwise=["pass"])
    state.play(seat, "attack Mayfly")
    life[1 - seat] -= 5
    seat = play_until(state, "play Mayfly", otherwise=["pass", "done"])
    assert of_seats(state, "life") == life

    # Two of them take each other's only health.
    state.play(seat, "play Mayfly")
    play_until(state, "done", otherwise=["pass"])
    assert labels_in(state, "P1.grave") + labels_in(state, "P2.grave") == ["Mayfly"] * 2
    assert sum(of_seats(state, "life")) == sum(life) + 20


def test_a_new_row_is_a_find_with_an_effect_and_a_worth(tmp_path):
    game = with_row(
        "draft",
        tmp_path,
        Name="Doubloon",
        Tags="coin",
        Count=200,
        Worth="10000 * round",
        Effect="add 100 to you.banked",
    )
    state = game.start(players=2, seed=1)
    for seat in (0, 1):
        state.play(seat, "pick Doubloon")
    assert of_seats(state, "banked") == [100, 100]

    while state.view(None)["actions"] != ["keep"]:
        state.play(state.waiting[0], state.moves(state.waiting[0])[0])
    doubloons = labels_in(state, "P1.bucket").count("Doubloon")
    assert of_seats(state, "banked")[0] // 10000 == doubloons > 0
