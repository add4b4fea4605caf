"""Secret moves, secret variables and teams, as seats and bots meet them."""

import pytest
from bots.sparring import played
from engine.matches import small, zone

import rulekit
from rulekit.analysis.validation import validate_game
from rulekit.runtime.search.keys import position_key

NIGHT = """\
    teams: {wolves: seats where is_wolf(it), village: seats where not is_wolf(it)}
    zones:
      box: {seen_by: nobody}
      identity: {per_player: true, seen_by: owner}
    pieces:
      card: {list: [{evil: yes}, {evil: no, count: 2}], start: box}
    variables:
      per_player:
        prey: {holds: player, seen_by: owner}
    define:
      is_wolf(p): top(p.identity).evil
    setup: |
      shuffle box
      deal 1 from box to players.identity
    actions:
      maul:
        seen_by: owner
        choose: {victim: others(player)}
        require: {Only wolves maul: is_wolf(player)}
        do: set player.prey = victim
      sleep: {seen_by: owner}
      wait: {}
    turns: |
      ask players together to maul otherwise sleep
      ask P1 to wait
    end:
      dawn: {winners: wolves}
    """
BIDS = """\
    variables:
      mood: {holds: [calm, cross], start: calm, seen_by: nobody}
      per_player:
        bid: {start: 0, from: 0..3, seen_by: owner}
    actions:
      offer: {seen_by: owner, choose: {sum: 0..3}, do: set player.bid = sum}
      wait: {}
    turns: |
      ask players together to offer
      THEN
      ask P1 to wait
    scoring: {bid: player.bid}
    """


def after_the_night(game, seed):
    state = game.start(seed=seed)
    for seat in range(3):
        state.play(seat, state.moves(seat)[0])
    return state, next(s for s in range(3) if state.view(s)["player_variables"][s]["prey"])


def test_the_others_learn_only_that_a_seat_moved(tmp_path):
    game, heard = small(tmp_path, NIGHT, players=3), {}
    for seed in range(12):
        state, wolf = after_the_night(game, seed)
        heard[wolf] = state.events(None), state.view(None), state.move_count
        plays = [(e["seat"], e["action"]) for e in state.events(wolf) if e["kind"] == "play"]
        assert plays == [(seat, "maul" if seat == wolf else None) for seat in range(3)]
        for seat in (0, 1, 2, None):
            events = state.events(seat)
            assert all(state.events(seat, since) == events[since:] for since in range(len(events)))
    assert heard[0] == heard[1] == heard[2]


def test_an_unseen_value_is_left_out_and_none_is_not(tmp_path):
    state = small(tmp_path, NIGHT, players=3).start(seed=1)
    assert state.view(1)["player_variables"] == [{}, {"prey": None}, {}]


def test_a_secret_team_shows_at_the_end_and_follows_from_each_sample(tmp_path):
    state, wolf = after_the_night(small(tmp_path, NIGHT, players=3), 1)
    villager = (wolf + 1) % 3
    assert state.view(wolf)["teams"] == {}
    winners = {state.sample(villager, seed).playout(1).winners for seed in range(20)}
    assert winners == {(seat,) for seat in range(3) if seat != villager}
    state.play(0, "wait")
    assert state.view(None)["teams"]["wolves"] == [wolf]
    assert all(state.sample(villager, n).view(villager) == state.view(villager) for n in range(9))


def test_a_glimpse_for_a_secret_team_does_not_name_its_members(tmp_path):
    rules = NIGHT.replace("ask P1 to wait", "show P1.identity to wolves\n      ask P1 to wait")
    state, wolf = after_the_night(small(tmp_path, rules, players=3), 1)
    for seat in (0, 1, 2, None):
        kinds = {event["kind"] for event in state.events(seat)} & {"show", "look"}
        assert kinds == ({"show"} if seat == wolf else set())


def test_a_rule_error_names_no_secret_move(tmp_path):
    state = small(tmp_path, BIDS.replace("THEN", "set P1.bid = 1 / (P1.bid - 2)")).start()
    state.play(0, "offer 2")
    with pytest.raises(rulekit.RuleError) as caught:
        state.play(1, "offer 3")
    assert "offer" not in str(caught.value)


def after_bids(folder, then, bids=(1, 2)):
    state = small(folder, BIDS.replace("THEN", then.replace("; ", "\n      "))).start()
    for seat, bid in enumerate(bids):
        state.play(seat, f"offer {bid}")
    return state


def imagined(state, seat=0):
    worlds = (state.sample(seat, seed) for seed in range(60))
    return {world.view(1)["player_variables"][1]["bid"] for world in worlds}


@pytest.mark.parametrize(
    ("then", "is_known"),
    [
        ("show P2.bid to P2", False),
        ("show P2.bid to P1", True),
        ("reveal players.bid", True),
        ("reveal P2.bid; set P1.bid = 0", True),
        ("reveal P2.bid; hide P2.bid", False),
        ("reveal P2.bid; set P2.bid = 2", False),
    ],
)
def test_a_shown_value_holds_until_it_may_have_changed(tmp_path, then, is_known):
    state = after_bids(tmp_path, then)
    assert state.view(0)["player_variables"][1] == ({"bid": 2} if is_known else {})
    assert imagined(state) == ({2} if is_known else {0, 1, 2, 3})


def test_a_secret_move_outdates_only_what_it_could_change(tmp_path):
    state = after_bids(tmp_path, "reveal players.bid; reveal mood; ask P2 to offer")
    state.play(1, "offer 2")
    view = state.view(None)
    assert (view["variables"], view["player_variables"]) == ({"mood": "calm"}, [{"bid": 1}, {}])


@pytest.mark.parametrize(
    ("then", "seen"),
    [
        ("if P1.bid = 3: set mood = cross; reveal mood", {"mood": "calm"}),
        ("reveal mood; if P1.bid = 3: set mood = cross", {}),
        ("reveal mood; if count(players) = 3: set mood = cross", {"mood": "calm"}),
    ],
)
def test_a_value_that_a_secret_may_change_later_is_not_kept(tmp_path, then, seen):
    assert after_bids(tmp_path, then).view(0)["variables"] == seen


def test_a_shown_value_is_put_into_words(tmp_path):
    state = after_bids(tmp_path, "show P2.bid to P1; reveal mood; hide mood")
    told = [[event["text"] for event in state.events(seat)[-3:]] for seat in (0, 1)]
    assert told[0] == ["P2's bid is 2", "Mood is calm", "Hid mood"]
    assert told[1] == ["P1 looks at P2's bid", "Mood is calm", "Hid mood"]


def test_a_search_key_holds_only_the_values_that_the_seat_sees(tmp_path):
    tables = [after_bids(tmp_path, 'say "So"', bids)._table for bids in ((1, 2), (1, 3), (0, 2))]
    first, other_rival, other_own = (position_key(table, 0) for table in tables)
    assert first == other_rival != other_own


TELLING = BIDS.replace("wait: {}", "wait: {choose: {most: 0..P2.bid}}").replace("THEN", 'say "So"')


def test_a_sample_that_changes_the_moves_is_drawn_again(tmp_path):
    state = small(tmp_path, TELLING).start()
    state.play(0, "offer 1")
    state.play(1, "offer 2")
    assert imagined(state) == {2}


def test_validate_finds_a_choice_that_lists_by_a_secret_variable(tmp_path):
    small(tmp_path, TELLING)
    (found,) = validate_game(tmp_path / "game.yaml", playouts=20)[-1:]
    assert (found.code, found.line) == ("unseen-front", 10)
    assert "the variable bid" in found.message


def test_validate_finds_nothing_in_a_night_for_everyone(tmp_path):
    small(tmp_path, NIGHT, players=3)
    assert validate_game(tmp_path / "game.yaml", playouts=20) == []


def test_partners_share_what_their_team_sees(tmp_path):
    rules = """\
        teams: {us: [P1, P3], them: [P2, P4]}
        zones:
          chest: {per_team: true, seen_by: team}
        pieces: {coin: {count: 2, start: players.chest}}
        variables:
          per_team:
            plan: {start: no, seen_by: team}
            gems: {each: [red, blue], start: 1}
        actions:
          plot: {seen_by: team, do: set player.plan = yes}
        turns: |
          ask P3 to plot
          ask P2 to plot
        """
    state = small(tmp_path, rules, players=4).start()
    state.play(2, "plot")
    view, gems = state.view(0), {"gems": {"red": 1, "blue": 1}}
    assert view["teams"] == {"us": [0, 2], "them": [1, 3]}
    assert view["team_variables"] == {"us": {"plan": True} | gems, "them": gems}
    assert [(z["team"], zone(view, z["id"])[0]["seen"]) for z in view["zones"]] == [
        ("us", True),
        ("them", False),
    ]
    assert [e["text"] for e in state.events(0)] == ["P3: plot", "Set team us's plan to yes"]
    assert [e["text"] for e in state.events(1)] == ["P3: a secret move"]


@pytest.mark.parametrize("rules", [NIGHT, TELLING], ids=["night", "bids"])
def test_searches_agree_on_both_runners(tmp_path, monkeypatch, rules):
    game, stories = small(tmp_path, rules, players=3), []
    for runner in ("python", "native"):
        monkeypatch.setenv("RULEKIT_RUNNER", runner)
        stories.append(played(game, ",".join(["mcts:iterations=40"] * 3), 1).events(0))
    assert stories[0] == stories[1]
