"""What the tree search finds that one move of looking ahead does not."""

import pytest
from bots.sparring import first_moves, first_seats_wins, played

import rulekit
from rulekit.bots import searching, seat_bot
from rulekit.runtime.search.worlds import Search


def after(name: str, *moves: str) -> rulekit.State:
    state = rulekit.load(name).start(seed=1)
    for move in moves:
        state.play(state.waiting[0], move)
    return state


def choice(state: rulekit.State, spec: str) -> str:
    return str(seat_bot(spec, state.game).move(state, state.waiting[0]))


def drops(columns: str) -> rulekit.State:
    return after("connect-four", *(f"drop {column}" for column in columns))


def test_it_takes_a_win_before_it_blocks():
    assert choice(drops("171717"), "easy") == "drop 1"


def test_it_blocks_a_line():
    assert choice(drops("17171"), "normal") == "drop 1"


def test_it_stops_a_double_threat_before_it_is_made():
    assert choice(drops("334"), "mcts") in ("drop 2", "drop 5")


def test_it_draws_tic_tac_toe_against_itself():
    game = rulekit.load("tic-tac-toe")
    assert all(played(game, "mcts,mcts", seed).result.draw for seed in range(3))


def test_it_weighs_a_big_loss_against_a_small_gain_in_a_long_game():
    game = rulekit.load("pig")
    choices = {}
    for seed in range(400):
        state = game.start(seed=seed)
        while state.waiting == (0,) and state.estimate(0) < 45:
            state.play(0, "roll")
        if state.waiting == (0,):
            choices[seed] = choice(state, "mcts:iterations=500")
    assert len(choices) > 10
    assert list(choices.values()).count("roll") < len(choices) / 5


def test_a_lone_player_goes_for_the_best_score(gamble):
    game = gamble(
        ("players: 2", "players: 1"),
        ("1..2", "[1, 12, 3]"),
        ("when: score(player) >= 20, winners: player", "when: score(player) > 0"),
    )
    assert first_moves(game, "mcts:iterations=100") == {"cash 12": 20}


def test_a_rival_in_the_tree_cannot_answer_a_sealed_move(tmp_path):
    # Daring wins unless the rival guesses the number, which only a rival who peeked would do.
    (tmp_path / "game.yaml").write_text("""
rulekit: 1
name: Dare
players: 2
variables:
  per_player: {named: 0}
actions:
  call:
    choose: {figure: 0..6}
    do: set player.named = figure
turns: ask players together to call
scoring:
  dared: |
    if player != players[1] or player.named = 0 then 0
    else if player.named = players[2].named then -1 else 1
end:
  called: {}
""")
    assert "call 0" not in first_moves(rulekit.load(tmp_path), "mcts:iterations=400", seeds=8)


def test_it_races_well():
    game = rulekit.load("zahlen-zauber", ["young", "quick"])
    assert first_seats_wins(game, "mcts:iterations=60,random", 3) == 3


def test_a_move_that_always_breaks_a_rule_is_avoided(gamble):
    game = gamble(("1..2", "[0, 1]"), ("add amount to", "add 20 / amount to"))
    assert first_moves(game, "mcts:iterations=40", seeds=5) == {"cash 1": 5}


def test_it_still_moves_when_every_line_breaks_a_rule(gamble):
    game = gamble(("take or cash", "cash"), ("add amount to", "add amount / player.coins to"))
    assert first_moves(game, "mcts:iterations=10", seeds=5).total() == 5


@pytest.mark.parametrize(
    ("name", "moves"), [("tschak", 1), ("hearts", 5), ("liars-dice", 1), ("aladdins-erbe", 3)]
)
def test_its_move_is_the_same_in_worlds_that_it_cannot_tell_apart(name, moves):
    game = rulekit.load(name)
    state = played(game, ",".join(["random"] * game.players[-1]), 2, most_moves=moves)
    seat = state.waiting[0]
    worlds = [state.sample(seat, seed) for seed in range(3)]
    for world in worlds:
        world._seed = 7  # The bot's generator comes from the seed.
    for spec in ("mcts:iterations=12", "mcts:iterations=12:forget=0.5"):
        assert len({seat_bot(spec, game).move(world, seat) for world in worlds}) == 1


def iterations_of(spec: str, game: rulekit.Game, monkeypatch, **seating: bool) -> int:
    """With a clock that goes on by a second in every 60 iterations."""
    searches = []
    monkeypatch.setattr(searching, "thread_time", lambda: searches[0].iterations / 60)
    monkeypatch.setattr(searching, "Search", lambda *a: searches.append(Search(*a)) or searches[0])
    seat_bot(spec, game, **seating).move(game.start(seed=1), 0)
    return searches[0].iterations


def test_the_clock_stops_a_time_budget_and_a_level_that_faces_people(gamble, monkeypatch):
    assert 0 < iterations_of("mcts:seconds=1", gamble(), monkeypatch) <= 64
    assert 0 < iterations_of("normal", gamble(), monkeypatch, with_people=True) <= 64
    assert iterations_of("normal", gamble(), monkeypatch) > 150
