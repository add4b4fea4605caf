"""The figures against known values, and against the saved games that they count."""

from fractions import Fraction
from statistics import mean

import pytest
from bundled import sampled_games
from study.studies import covers, plan, side

import rulekit
from rulekit.analysis.study.trial_match import Match, accounts_of, policy_of
from rulekit.api import read_record
from rulekit.api.state import history_of


def test_tic_tac_toe_reads_well(run, snapshot):
    assert run("simulate tic-tac-toe --seed 1").stdout == snapshot


def test_outcomes_are_counted_apart_and_a_shared_win_is_split(figures):
    found = figures("simulate fates.yaml --seed 1 --games 1000 --max-moves 5")
    ended = {ending["ending"]: ending["count"] for ending in found["endings"]}
    counts = {name: outcome["count"] for name, outcome in found["outcomes"].items()}
    assert counts == {
        "won": ended["solo"] + ended["joint"],
        "drawn": ended["even"],
        "lost_by_all": ended["ruin"],
        "unfinished": 1000 - sum(ended.values()),
    }
    assert all(150 < counts[name] < 250 for name in ("drawn", "lost_by_all", "unfinished"))
    first, second = (seat["win_rate"] for seat in found["seats"])
    assert first == (ended["solo"] + ended["joint"] / 2) / 1000
    assert second == ended["joint"] / 2 / 1000
    assert found["length"]["mean"] == 1
    told = [finding["text"] for finding in found["findings"]]
    assert told[0].startswith(f"{counts['unfinished']} of 1,000 games did not end within 5 moves")
    assert told[-2:] == ['No game ended by "miracle".', 'Nobody ever chose "resign".']


def test_a_run_in_which_nothing_finishes_has_no_lengths_or_scores(run, figures):
    command = "simulate tschak --seed 1 --games 3 --max-moves 2"
    found = figures(command)
    assert found["outcomes"]["unfinished"]["count"] == 3
    assert found["length"]["mean"] is found["length"]["median"] is found["score"]["mean"] is None
    assert "3 of 3 games did not end" in run(f"{command} --report page.html").stdout


def test_a_single_game_has_means_but_no_intervals_for_them(figures):
    found = figures("simulate lottery.yaml --seed 1 --games 1")
    assert (found["length"]["mean"], found["length"]["interval"]) == (4, None)
    assert found["findings"] == []


@pytest.mark.parametrize("seats", ["random,random,random", "greedy,random,random --rotate"])
def test_the_figures_are_those_of_the_saved_games(run, figures, seats):
    command, games = f"simulate old-maid.yaml --seed 5 --seats {seats}", 9
    found = figures(f"{command} --games {games}")
    wins, scores, leads, lengths, choices = [], [], [], [], []
    for number in range(1, games + 1):
        run(f"{command} --only {number} --save {number}.jsonl")
        record = read_record(f"{number}.jsonl")
        states = list(record.states())
        result = states[-1].result
        shares = [Fraction(seat in result.winners, len(result.winners)) for seat in range(3)]
        wins.append(list(zip(record.seats, shares, strict=True)))
        scores.append(result.scores)
        lengths.append(result.move_count)
        halfway = [states[result.move_count // 2].estimate(seat) for seat in range(3)]
        if halfway.count(max(halfway)) == 1:
            leads.append(shares[halfway.index(max(halfway))])
        for before, line in zip(states, history_of(states[-1]).steps, strict=False):
            choices.append(len(before.moves(line.seat)))
    for seat, told in enumerate(found["seats"]):
        assert told["win_rate"] == float(mean(game[seat][1] for game in wins))
        assert told["score"]["mean"] == mean(game[seat] for game in scores)
    for told in found["bots"]:
        own = [share for game in wins for bot, share in game if bot == told["bot"]]
        assert told["win_rate"] == float(mean(own))
    assert found["halfway_leader"]["win_rate"] == float(mean(leads))
    assert found["choices"]["mean"] == mean(choices)
    assert found["length"]["mean"] == mean(lengths)
    assert found["length"]["longest"] == {
        "moves": max(lengths),
        "game": lengths.index(max(lengths)) + 1,
    }
    assert sum(action["count"] for action in found["actions"]) == sum(lengths)


@sampled_games
def test_an_unobserved_game_is_the_game_that_is_saved(name):
    players = rulekit.load(name).players[-1]
    study = plan(side(name), games=2, players=players, max_moves=80)
    game = study.sides[0].game
    batch = list(accounts_of(study, game, range(1, 3)))
    for number in (1, 2):
        counted, saved = Match(study, game, number), Match(study, game, number)
        counted.play()
        saved.play(observed=True)
        assert counted.state is None
        for part in ("at", "sides", "words", "lists", "outcome", "move_count"):
            assert getattr(counted.table, part) == getattr(saved.table, part)
        assert counted.account == saved.account == batch[number - 1]


def test_a_game_by_habit_is_the_game_that_is_saved():
    study = plan(side("leduc-poker"), games=2, seats="mcts:iterations=1:practice=1")
    game = study.sides[0].game
    assert policy_of(study, game).habits
    for number, account in enumerate(accounts_of(study, game, range(1, 3)), 1):
        saved = Match(study, game, number)
        saved.play(observed=True)
        assert saved.state.move_count == account.move_count
        assert saved.account == account


def test_the_halfway_position_of_a_long_game_is_near_its_middle():
    study = plan(side("pig"), games=10)
    matches = [Match(study, study.sides[0].game, number) for number in range(1, 11)]
    for match in matches:
        match.play()
        moves = match.table.move_count
        assert abs(match.halfway.move_count - moves // 2) <= 0.02 * moves
    assert max(match.table.move_count for match in matches) > 150


def test_a_piece_that_decides_the_game_is_found(figures):
    found = figures("simulate lottery.yaml --variant seat-for-a-trinket --seed 1 --games 1000")
    pieces = {piece["piece"]: piece for piece in found["pieces"]}
    assert pieces["trinket 1"]["win_rate"] == 1
    assert "trinket" not in pieces, "everyone always holds two"
    assert "trinket 1" in [finding["name"] for finding in found["findings"]]
    bonus = found["scoring"][1]
    assert bonus["row"] == "bonus"
    assert covers(bonus, 2.5)


@pytest.mark.parametrize("seats", ["random", "random:slow=2"])
def test_every_kind_tells_how_often_it_is_chosen_and_when(run, figures, seats):
    command = f"simulate stall.yaml --seed 1 --games 60 --seats {seats}"
    found = figures(command)
    chosen = {kind["piece"]: kind for kind in found["chosen"]}
    assert list(chosen) == ["Crown", "Pearl", "Opal", "Relic", "Ribbon"]
    assert sum(chosen[name]["count"] for name in ("Crown", "Pearl", "Opal")) == 120
    assert covers(chosen["Crown"]["at_move"], 1.5)
    assert 3 <= chosen["Ribbon"]["at_move"]["mean"] < 4
    assert found["never_chosen"] == ["Relic"]
    assert "Never chosen: Relic." in run(command).stdout


def test_a_count_cannot_be_below_nothing(figures):
    found = figures("simulate stall.yaml --seed 1 --games 3")
    lows = [figure["interval"][0] for figure in found["chosen"] + found["actions"]]
    assert min(lows) == 0


def test_rotation_tells_a_good_seat_from_a_good_bot(figures):
    command = "simulate lottery.yaml --set head_start=9 --seats greedy,random --seed 1 --games 20"
    fixed, rotated = figures(command), figures(f"{command} --rotate")
    assert [bot["win_rate"] for bot in fixed["bots"]] == [1, 0]
    assert "add --rotate" in fixed["findings"][0]["text"]
    assert [bot["win_rate"] for bot in rotated["bots"]] == [0.5, 0.5]
    assert [(found["kind"], found["name"]) for found in rotated["findings"]] == [("seat", "P1")]
