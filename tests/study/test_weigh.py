"""Weighing on games in which the truth is planted."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from study.studies import covers, plan, side
from study.test_report import MARKUP, Page, words_in_plot

import rulekit
from rulekit.analysis.study.piece_kinds import chosen_kinds
from rulekit.analysis.study.trial_match import Match, accounts_of
from rulekit.analysis.weighing.bounds import lower_bound, upper_bound
from rulekit.analysis.weighing.restriction import Thing, restricted


def by_name(found):
    return {weight["name"]: weight for weight in found["weights"]}


def test_a_weighing_reads_well(run, snapshot):
    assert run("weigh stall.yaml --seats random --seed 1").stdout == snapshot


def test_a_strong_card_comes_first_twins_agree_and_a_leaders_card_is_worth_nothing(figures):
    found = figures("weigh stall.yaml --seed 1 --games 120")
    weights = by_name(found)
    assert found["weights"][0] == weights["Crown"]
    assert [weight["name"] for weight in found["weights"] if weight["real"]] == ["Crown"]
    # Four points behind, a seat wins 15 and ties 6 of the 100 ways for two dice to fall.
    assert covers(weights["Crown"], 0.5 - 0.18)
    assert covers(weights["Pearl"], weights["Opal"]["worth"])
    assert abs(weights["Ribbon"]["worth"]) < 0.05
    held = figures("simulate stall.yaml --seed 1 --games 120")["pieces"]
    assert next(kind["win_rate"] for kind in held if kind["piece"] == "prize") > 0.9


def test_it_stops_on_what_is_settled_and_plays_nothing_for_an_only_action(figures):
    found = figures("weigh stall.yaml --seats random --seed 1 --games 9000")
    weights = by_name(found)
    assert found["complete"]
    assert weights["Relic"]["games"] < weights["Crown"]["games"] < 4000
    assert (weights["take"]["games"], weights["take"]["interval"]) == (0, [0, 0])


def test_a_limit_on_the_run_leaves_its_games_to_the_strong_card(figures, monkeypatch):
    monkeypatch.setattr("rulekit.cli.weigh._USUAL_EFFORT", 3000)
    found = figures("weigh stall.yaml --seats random --set crown=20 --seed 1")
    assert found["games"] < 1100
    assert by_name(found)["Crown"]["real"]
    assert by_name(found)["Crown"]["games"] > 3 * by_name(found)["Relic"]["games"]


def test_a_fair_game_seldom_has_a_finding(figures):
    command = "weigh stall.yaml --variant fickle --set crown=2 --seats random --only Crown,Pearl"
    runs = [figures(f"{command} --games 200 --seed {seed}") for seed in range(12)]
    assert all(any(weight["worth"] for weight in found["weights"]) for found in runs)
    assert sum(bool(found["findings"]) for found in runs) <= 1


def test_neither_of_two_strong_twins_is_called_the_stronger(figures):
    twins = "--set picks=2 --set crown=0 --set gem=9 --only Pearl,Opal"
    found = figures(f"weigh stall.yaml --variant fickle --seats random --seed 1 {twins}")
    assert all(weight["real"] for weight in found["weights"])
    assert "may be as strong" in found["summary"][0]


def test_bounds_hold_however_often_they_are_looked_at():
    failed = 0
    for seed in range(100):
        random, counts, holds = Random(seed), Counter(), True
        for _ in range(12):
            counts.update(random.choices([-0.5, 0, 0.5], [1, 2, 2], k=8))
            holds &= lower_bound(counts, -1, 0.025) <= 0.1 <= upper_bound(counts, 0.5, 0.025)
        failed += not holds
        assert upper_bound(counts, 0.5, 0.025) - lower_bound(counts, -1, 0.025) < 0.35
    assert failed <= 5


def played(thing, variants=(), seats="random", games=30):
    """What the first seat, which is barred, and the second end with in each game."""
    study = plan(side("detour.yaml", variants), games=games, seats=seats)
    rules = restricted(study.sides[0], 2)
    layout, ends = rules.layout, []
    for number in range(1, games + 1):
        match = Match(study, rules.game, number, rules.barred(0, thing))
        match.play()
        bags = (match.table.at[row[0]] for row in layout.zones["bag"].places)
        ends.append([frozenset(layout.labels[piece] for piece in bag) for bag in bags])
    return [set(column) for column in zip(*ends, strict=True)]


def test_the_barred_seats_search_knows_of_the_bar():
    for name, best in (("Gold", "Copper"), ("Mud, wet", "Gold")):
        barred, _ = played(Thing("piece", name), seats="mcts:iterations=2000", games=3)
        assert barred == {frozenset([best])}


def test_a_set_may_not_hold_a_barred_piece():
    barred, free = played(Thing("piece", "Gold"), ["bulk"])
    assert barred == {frozenset(["Copper"]), frozenset(["Copper", "Mud, wet"])}
    assert len(free) == 4


def test_a_bar_gives_way_and_opens_no_last_resort():
    barred, _ = played(Thing("action", "dig"), ["last-resort"])
    assert barred == {frozenset(["Gold"]), frozenset(["Mud, wet"])}
    assert played(Thing("action", "dig"))[0] == {frozenset(["Copper"])}


@pytest.mark.parametrize("name", ["deck-builder", "gin-rummy", "hanabi", "draft", "tschak"])
def test_with_nothing_barred_the_rewritten_rules_play_the_same_games(name):
    players = rulekit.load(name).players[0]
    study = plan(side(name), games=1, players=players, max_moves=60)
    rules, numbers = restricted(study.sides[0], players), range(1, 2)
    assert rules.game is not study.sides[0].game
    free = list(accounts_of(study, rules.game, numbers))
    assert free == list(accounts_of(study, study.sides[0].game, numbers))


def test_a_bar_gives_no_unseen_card_away():
    study = plan(side("hanabi"), games=5)
    rules = restricted(study.sides[0], 2)
    barred = rules.barred(0, Thing("piece", chosen_kinds(rules.layout)[0]))
    games = (list(accounts_of(study, rules.game, range(1, 6), bar)) for bar in (barred, []))
    assert next(games) == next(games)


def test_partners_and_co_operators_count_a_whole_win(figures):
    rule = 'is_lucky: "P1.pulled"'
    text = Path("tug.yaml").read_text().replace("is_lucky: top(cup).value <= pair_wins_on", rule)
    text = text.replace("pull: {}", "pull: {do: set player.pulled = yes}")
    Path("tug.yaml").write_text(text + "variables: {per_player: {pulled: no}}\n")
    for variant in ("named", "together"):
        found = figures(f"weigh tug.yaml --variant {variant} --seats random --seed 1 --only pull")
        # Only the first of five seats has the choice, and by luck makes it in half of the games.
        assert covers(found["weights"][0], 0.1)
        assert found["weights"][0]["worth"] > 0.07


def test_a_sweep_names_the_value_at_which_a_card_is_like_the_others(figures):
    found = figures("weigh stall.yaml --seats random --seed 1 --sweep crown=14,8,2")
    assert [own["options"]["crown"] for own in found["sides"]] == [14, 8, 2]
    assert [by_name(own)["Crown"]["real"] for own in found["sides"]] == [True, True, False]
    assert found["summary"][1].startswith("Its worth falls to the others' at crown=2")


def test_a_sweep_of_a_cell_is_about_its_piece(figures):
    found = figures("weigh detour.yaml --seats random --seed 1 --only gold --sweep Gold.value=0,9")
    assert found["summary"][0].startswith('With Gold.value=9, "Gold" is worth')
    assert found["summary"][1].startswith("Its worth falls to nothing at Gold.value=0")


def test_only_takes_labels_with_commas_and_actions(figures):
    found = figures("weigh detour.yaml --seats random --games 2 --only 'Mud, wet,DIG'")
    named = {(weight["kind"], weight["name"]) for weight in found["weights"]}
    assert named == {("piece", "Mud, wet"), ("action", "dig")}


def test_games_that_wins_cannot_weigh_say_so(run):
    assert "won no game" in run("weigh hanabi --seats random --seed 1 --games 4").stdout
    assert "No other action" in run("weigh tic-tac-toe --seats random --report page.html").stdout


@pytest.mark.parametrize("sweep", ["", "--sweep gem=1,2"])
def test_the_page_keeps_a_label_as_text(run, sweep):
    text = Path("stall.yaml").read_text().replace("{name: Opal}", json.dumps({"name": MARKUP}))
    Path("stall.yaml").write_text(text.replace("[Pearl, Opal]", "[Pearl]"))
    run(f"weigh stall.yaml --seats random --seed 1 --games 20 --report page.html {sweep}")
    page = Page("page.html")
    assert "script" not in page.tags
    assert MARKUP in page.texts
    assert MARKUP in {word.strip() for word in words_in_plot(page.addresses[0])}
