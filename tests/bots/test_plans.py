"""A game's plans, as seats."""

import pytest
from bots.sparring import first_moves

import rulekit
from rulekit.bots import installed_bots, roster, seat_bot
from rulekit.bots.random_bot import RandomBot


def planned(gamble, *rules: str) -> rulekit.Game:
    lines = "".join(f"      {rule}\n" for rule in rules)
    return gamble(more=f"bots:\n  plans:\n    idle: {{cash: 0}}\n    mine:\n{lines}")


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (["cash: amount"], {"cash 2"}),
        (["cash: -amount"], {"cash 1"}),
        (["cash: 0"], {"cash 1", "cash 2"}),
        (["cash: position(amount, [1])"], {"cash 1"}),
        (["cash: amount", "take: 1"], {"cash 2"}),
    ],
)
def test_a_plan_plays_what_it_wants_most(gamble, rules, moves):
    assert set(first_moves(planned(gamble, *rules), "plan:mine")) == moves


def test_a_plan_that_wants_nothing_plays_anything(gamble):
    assert len(first_moves(planned(gamble, "cash: position(amount, [7])"), "plan:mine", 60)) == 6


def test_a_plan_cannot_see_a_hidden_card(gamble):
    game, nines = planned(gamble, "take: card.worth"), 0
    for seed in range(40):
        state = game.start(seed=seed)
        state.play(0, seat_bot("plan:mine", game).move(state, 0))
        nines += state.estimate(0) == 9
    assert 3 < nines < 20


def test_a_plan_takes_the_settings_of_any_bot(gamble):
    seated = seat_bot("plan:mine:slow=2", planned(gamble, "cash: 0"))
    assert (seated.name, seated.slow) == ("plan:mine", 2)


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("plan:mien", 'no plan called "mien". The plans are idle and mine. Did you mean mine?'),
        ("plan", "the plan needs its name, as in plan:idle"),
        ("plan:mine:iterations=5", "The settings are forget and slow"),
        ("mine", "plan:idle, plan:mine"),
    ],
)
def test_a_wrong_plan_is_refused(gamble, spec, reason):
    with pytest.raises(rulekit.UsageError, match=reason):
        seat_bot(spec, planned(gamble, "cash: 0"))


def test_a_game_without_plans_says_so(gamble):
    with pytest.raises(rulekit.UsageError, match="Gamble has no plans"):
        seat_bot("plan:money", gamble())


def test_a_mistake_in_a_plan_has_its_line(gamble):
    game = planned(gamble, "cash: 4 / (amount - 1)")
    with pytest.raises(rulekit.RuleError) as failure:
        first_moves(game, "plan:mine")
    assert failure.value.diagnostics[0].line == 31


def test_a_plugins_bot_called_plan_keeps_its_name(gamble, monkeypatch):
    game = planned(gamble, "cash: 0")
    monkeypatch.setattr(roster, "_gather_bots", lambda _: ({"plan": RandomBot}, []))
    assert list(installed_bots(game)) == ["plan"]
    assert isinstance(seat_bot("plan:slow=2", game).bot, RandomBot)
