"""Wins by team, sides of unlike sizes, and games that all win or lose together."""

import pytest
from study.studies import covers


def found_in(report):
    return [(finding["kind"], finding["name"]) for finding in report["findings"]]


@pytest.mark.parametrize("game", ["two-against-three.yaml", "tug.yaml", "tug.yaml --variant named"])
def test_a_coin_toss_between_two_and_three_is_fair(figures, game):
    assert found_in(figures(f"simulate {game} --seed 1")) == []


def test_an_unfair_team_is_named_and_not_its_seats(figures):
    found = figures("simulate tug.yaml --variant named --set pair_wins_on=4 --seed 1")
    pair, trio = found["teams"]
    assert (pair["name"], trio["name"]) == ("pair", "trio")
    assert covers(pair, 0.4)
    assert covers(trio, 0.6)
    assert found["seats"][0]["win_rate"] == pair["win_rate"] / 2
    assert found_in(found) == [("team", "trio")]


def test_unfair_sides_show_without_teams_though_each_seat_has_a_fifth_of_the_wins(figures):
    found = figures("simulate tug.yaml --set pair_wins_on=4 --seed 1")
    assert found["teams"] == []
    assert covers(found["seats"][0], 1 / 5)
    assert found["findings"][0]["text"].startswith("The first seat is among the winners in")


def test_teams_that_go_by_a_rule_are_counted_in_each_game(figures):
    found = figures("simulate werewolf --seed 1 --games 200")
    wolves, village = found["teams"]
    holders = {piece["piece"]: piece["win_rate"] for piece in found["pieces"]}
    assert wolves["win_rate"] == holders["card wolf"]
    assert wolves["win_rate"] + village["win_rate"] == pytest.approx(1)


def test_teams_are_compared(figures):
    found = figures("compare tug.yaml+named --sweep pair_wins_on=5,8 --seed 1 --games 200")
    change = next(d for d in found["differences"] if (d["kind"], d["name"]) == ("team", "pair"))
    assert change["real"]
    assert covers(change, 0.3)


@pytest.mark.parametrize("game", ["tug.yaml --variant together", "hanabi"])
def test_players_who_win_together_are_not_set_against_each_other(run, game):
    told = run(f"simulate {game} --seed 1 --games 20").stdout
    assert "The players win or lose together." in told
    assert "Wins " not in told
