import shutil
from math import hypot
from pathlib import Path

from study.studies import covers


def change_in(found, kind, name, side=1):
    wanted = (side, kind, name)
    return next(d for d in found["differences"] if (d["side"], d["kind"], d["name"]) == wanted)


def width(figure):
    return figure["interval"][1] - figure["interval"][0]


def test_a_comparison_reads_well(run, snapshot):
    assert run("compare lottery.yaml lottery.yaml+head_start=1 --seed 1").stdout == snapshot


def test_a_game_does_not_differ_from_itself(figures):
    found = figures("compare old-maid.yaml old-maid.yaml --games 50")
    assert {(d["difference"], d["p_value"]) for d in found["differences"]} == {(0, 1)}
    assert found["findings"] == []


def test_each_side_is_what_simulate_gives(figures):
    found = figures("compare lottery.yaml lottery.yaml+seat-for-a-trinket --seed 3 --games 50")
    alone = figures("simulate lottery.yaml --variant seat-for-a-trinket --seed 3 --games 50")
    second = found["sides"][1]
    assert second.pop("label") == "lottery.yaml with seat-for-a-trinket"
    assert second.items() <= alone.items()


def test_pairing_narrows_the_interval_of_a_difference(figures):
    found = figures("compare lottery.yaml lottery.yaml+head_start=1 --seed 1 --games 200")
    change = change_in(found, "seat", "P1")
    unpaired = hypot(*(width(side["seats"][0]) for side in found["sides"]))
    assert width(change) < unpaired / 2
    assert change["real"]
    # Of the 81 ways to play, 19 are ties and 16 are lost by one point: each gains half a win.
    assert covers(change, 35 / 162)
    assert width(change_in(found, "seat score", "P1")) < 0.1


def test_a_few_games_prove_nothing(figures):
    found = figures("compare lottery.yaml lottery.yaml+head_start=100 --seed 1 --games 3")
    assert change_in(found, "seat score", "P1")["difference"] == 100
    assert found["findings"] == []


def test_a_sweep_compares_each_value_with_the_first(run, figures):
    command = "compare lottery.yaml --sweep turns_each=3..1,4 --players 3 --games 30 --seed 1"
    found = figures(command)
    assert [side["options"]["turns_each"] for side in found["sides"]] == [3, 2, 1, 4]
    assert [change_in(found, "length", "", side)["difference"] for side in (1, 2, 3)] == [-3, -6, 3]
    told = "With turns_each=4, the number of moves in a game rises from 9 to 12 (+3)."
    assert told in run(command).stdout


def test_what_only_one_side_has_is_shown_but_not_tested(run, figures):
    command = "compare lottery.yaml tic-tac-toe --games 20 --seed 1"
    assert "action" not in {found["kind"] for found in figures(command)["differences"]}
    lines = [line.split() for line in run(f"{command} --report page.html").stdout.splitlines()]
    assert ["pick", "4", "-", "-"] in lines


def test_a_path_may_hold_a_plus(figures):
    Path("c++").mkdir()
    shutil.copy("lottery.yaml", "c++/a+b.yaml")
    found = figures("compare c++/a+b.yaml c++/a+b.yaml+head_start=2 --set turns_each=1 --games 2")
    assert [side["options"] for side in found["sides"]] == [
        {"head_start": 0, "turns_each": 1},
        {"head_start": 2, "turns_each": 1},
    ]
