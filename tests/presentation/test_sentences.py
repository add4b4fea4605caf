"""The lines of the log: what an action `says`, and what is made of one that says nothing."""

import pickle

import pytest
from presentation.telling import CARDS, Table

import rulekit
from rulekit.presentation.narrator import Narrator
from rulekit.presentation.sentences import text_of

ENDS = "turns: |\n  ask P1 to act\n  ask P2 to wait\n"


def acting(folder, spec, turns=ENDS):
    return Table(folder, CARDS, f"actions:\n  wait: {{}}\n  act: {spec}\n", turns)


def of_card(says, do, more=""):
    return f'{{choose: {{card: player.hand}}, says: "{says}", do: "{do}"{more}}}'


@pytest.mark.parametrize(
    ("do", "read_by_bob"),
    [
        ("move card to table", "Cat"),
        ("reveal card", "Cat"),
        ("move card to P2.hand", "Cat"),
        (r"move card to table\nmove card to bin", "Cat"),
        (r"move card to player.down\nreveal player.down", "Cat"),
        ("move card to bin", "a hidden card"),
        ("show card to P2", "a hidden card"),
        ("reveal player.hand", "a hidden card"),
        (r"move card to bin\nshuffle bin\nreveal bin", "a hidden card"),
        (r"move card to deck\nmove deck to table", "a hidden card"),
    ],
)
def test_a_piece_is_named_for_whoever_can_follow_it_into_sight(tmp_path, do, read_by_bob):
    table = acting(tmp_path, of_card("{player} uses {card}.", do)).play("act Cat")
    assert table.lines(0)[0] == "Ann uses Cat."
    assert table.lines(1)[0] == f"Ann uses {read_by_bob}."


def test_it_is_worked_out_before_the_move(tmp_path):
    spec = '{says: "{player} draws {top(deck)} of {count(deck)}.", do: move top(deck) to P1.hand}'
    table = acting(tmp_path, spec).play("act")
    assert table.lines(0) == ["Ann draws Ant of 1."]
    assert table.lines(1) == table.lines(None) == ["Ann draws a hidden card of 1."]


def test_what_is_printed_on_a_piece_is_only_for_those_who_see_it(tmp_path):
    table = acting(tmp_path, of_card("In goes {card.name}.", "move card to bin")).play("act Cat")
    assert (table.lines(0), table.lines(1)) == (["In goes Cat."], ["Ann: act a hidden card."])
    table = acting(tmp_path, of_card("In goes {card.name}.", "move card to table")).play("act Cat")
    assert table.lines(1) == ["In goes Cat."]


def test_a_secret_move_says_nothing_to_the_others(tmp_path):
    spec = of_card("{player} marks {card}.", "", ", seen_by: owner").replace(', do: ""', "")
    table = acting(tmp_path, spec).play("act Cat")
    assert table.lines(0) == ["Ann marks Cat."]
    assert table.lines(1) == table.lines(None) == ["Ann makes a secret move."]


def test_sealed_moves_are_told_once_all_are_in_and_turned_up(tmp_path):
    turns = "turns: |\n  ask players together to act\n  reveal players.down\n  ask P1 to wait\n"
    table = acting(tmp_path, of_card("{player} bids {card}.", "move card to player.down"), turns)
    assert table.play("act Cat").lines(0) == table.lines(1) == []
    assert table.play("act Dog").lines(None) == ["Ann bids Cat.", "Bob bids Dog."]


def test_words_change_neither_the_events_nor_a_pickled_match(tmp_path):
    table = acting(tmp_path, of_card("{card.name}, {count(deck)}", "move card to table"))
    state = table.play("act Cat").state
    assert [event["text"] for event in state.events(1)][-2] == "P1: act a hidden card"
    twin = pickle.loads(pickle.dumps(state))
    assert table.narrator.log(twin, 1) == table.narrator.log(state, 1)


def test_a_sentence_is_made_of_parts(tmp_path):
    table = acting(tmp_path, of_card("{player} lays {card} as {card.name} P2.", "reveal card"))
    seat, _, piece, _, value, rest = table.play("act Cat").narrator.log(table.state, 1)[0]["words"]
    assert seat == {"text": "Ann", "seat": 0}
    assert (piece["text"], piece["piece"]["attributes"]) == ("Cat", {"name": "Cat"})
    assert (value, rest) == ({"text": "Cat", "value": "Cat"}, {"text": " P2."})


def test_no_name_or_text_can_pass_for_another_part(tmp_path):
    forged = "\ufdd0x\ufdd10\ufdd2"
    table = acting(tmp_path, f'{{says: "{{player}} {forged} \\\\{{"}}').play("act")
    (line,) = table.narrator.named([f"{forged}<b>"]).log(table.state, None)
    assert line["words"] == [{"text": "x0<b>", "seat": 0}, {"text": " x0 {"}]


def test_a_card_that_lands_face_up_is_named_without_any_words(tmp_path):
    table = Table(tmp_path, CARDS, """
        variables: {mana: 5}
        actions:
          play: {choose: {card: player.hand}, do: "subtract 1 from mana\\nmove card to table"}
          bury: {choose: {card: player.hand}, do: "move top(deck) to table"}
        turns: |
          ask P1 to play
          ask P2 to bury
        """).play("play Cat", "bury Dog")  # fmt: skip
    assert table.lines() == [
        "Ann plays Cat.",
        "Bob: bury a hidden card. Moved Ant from deck to table.",
    ]
    details = table.narrator.log(table.state, None)[0]["details"]
    assert list(map(text_of, details)) == ["Moved Cat from Ann's hand to table", "Mana: 4"]


@pytest.mark.parametrize(
    ("action", "choose", "move", "line"),
    [
        ("pass", "", "", "Ann passes"),
        ("order_up", "", "", "Ann orders up"),
        ("liar", "", "", "Ann: liar"),
        ("bet", "amount: 1..9", "4", "Ann bets 4"),
        ("bid", "quantity: 1..9, face: 1..6", "2 3", "Ann bids (quantity 2, face 3)"),
        ("give", "card: player.hand, friend: others(player)", "Cat P2", "Ann gives Cat to Bob"),
        ("attack", "cards: 2 of player.hand", "Cat Elk", "Ann attacks with Cat and Elk"),
        ("swap", "card: player.hand, into: 1..2", "Cat 2", "Ann swaps Cat into 2"),
        ("take", "pile: [table, P2.played]", "P2.played", "Ann takes Bob's played"),
    ],
)
def test_a_move_without_words_reads_as_a_sentence(tmp_path, action, choose, move, line):
    choose = choose.replace("[", '"[').replace("]", ']"')
    rules = f"actions: {{{action}: {{choose: {{{choose}}}}}}}\nturns: ask P1 to {action}\n"
    table = Table(tmp_path, CARDS, rules).play(f"{action} {move}")
    assert table.lines(0) == [f"{line}."]


def test_a_move_on_a_board_names_the_piece_that_made_it(tmp_path):
    table = Table(tmp_path, """
        boards: {board: {grid: 3x3}}
        pieces: {knight: {start: a1}}
        actions: {move: {choose: {origin: [a1], target: board}, do: move origin to target}}
        turns: ask P1 to move
        """).play("move a1 b3")  # fmt: skip
    (line, _) = table.narrator.log(table.state, None)
    assert text_of(line["words"]) == "Ann moves knight from a1 to b3."
    assert [part["place"] for part in line["words"] if "place" in part] == ["a1", "b3"]


def test_a_value_is_read_by_its_title(tmp_path):
    turns = ENDS + "look: {titles: {Cat: the tiger}}\n"
    table = acting(tmp_path, of_card("{card.name} leaps.", "reveal card"), turns).play("act Cat")
    assert table.narrator.log(table.state, 1)[0]["words"][0] == {
        "text": "The tiger",
        "value": "Cat",
    }


def test_titles_and_bookkeeping_reach_the_details(tmp_path):
    table = Table(tmp_path, CARDS, """
        variables: {step: 0, per_player: {vp: 0}}
        actions: {score: {do: "add 1 to step\\nadd 2 to player.vp\\nmove deck to player.played"}}
        turns: ask P1 to score
        look: {hide: [step], titles: {vp: fame, played: army}}
        """).play("score")  # fmt: skip
    details = table.narrator.log(table.state, None)[0]["details"]
    assert list(map(text_of, details)) == ["Moved Ant from deck to Ann's army", "Ann: fame 2"]


@pytest.mark.parametrize(
    ("move", "remark", "lines"),
    [
        ("gift Cat", "{gift} is given.", ["Cat is given."]),
        ("gift Cat", "Thanks.", ["Ann chooses Cat (gift).", "Thanks."]),
        ("skip", "{P1} keeps all.", ["Ann keeps all."]),
    ],
)
def test_a_remark_that_names_an_answer_is_its_line(tmp_path, move, remark, lines):
    turns = "turns: |\n  ask P1 for gift from P1.hand if willing\n  move gift to table\n"
    assert Table(tmp_path, CARDS, f'{turns}  say "{remark}"\n').play(move).lines() == lines


@pytest.mark.parametrize(
    ("says", "audience", "beside"),
    [("", "players", True), ("Ask.", "players", False), ("Ask.", "P2", True)],
)
def test_a_hint_for_all_folds_under_the_authors_words(tmp_path, says, audience, beside):
    spec = f'{{says: "{says}", do: show P1.hand by name = Ant to {audience}}}'
    assert ("no card with name Ant" in acting(tmp_path, spec).play("act").lines(1)[0]) == beside


def test_a_private_hint_folds_when_a_tell_words_it(tmp_path):
    steps = 'show P1.hand by name = Ant to P2\\ntell P2 \\"No ants.\\"'
    lines = " ".join(acting(tmp_path, f'{{says: "Ask.", do: "{steps}"}}').play("act").lines(1))
    assert "No ants." in lines
    assert "no card with name Ant" not in lines


def test_the_log_gives_its_last_lines(tmp_path):
    rules = "actions: {bet: {choose: {n: 1..9}}}\nturns: 'repeat: ask P1 to bet'\n"
    table = Table(tmp_path, rules).play(*(f"bet {n}" for n in range(1, 10)))
    lines = table.narrator.log(table.state, 0, until=8, most=2)
    assert [text_of(line["words"]) for line in lines] == ["Ann bets 7.", "Ann bets 8."]


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("name: Same", "Ann lays Cat by 0."),
        ("actions: {act: {choose: {card: null, n: [1]}, do: stop}}", "Ann: act 1."),
        ("zones: {table: {seen_by: nobody}}", "Ann: act Cat."),
    ],
)
def test_an_overlay_is_not_broken_by_the_words_of_its_base(tmp_path, change, line):
    says = "{player} lays {card} by {count(table where name = Ant)}."
    more = ', prompts: {card: "Which?"}'
    acting(tmp_path, of_card(says, "move card to table", more))
    (tmp_path / "own.yaml").write_text(f"rulekit: 1\nextends: game.yaml\n{change}\n")
    game = rulekit.load(tmp_path / "own.yaml")
    state = game.start(seed=1)
    state.play(0, state.moves(0)[0])
    assert text_of(Narrator(game, 2, ["Ann"]).log(state, 0)[0]["words"]) == line


def test_a_misspelt_word_in_the_game_s_own_sheet_is_a_mistake(tmp_path):
    (tmp_path / "cards.csv").write_text('name,effect\nGift,"say ""{purze} left."""\n')
    (tmp_path / "game.yaml").write_text(
        "rulekit: 1\nname: Gifts\nplayers: 1\nvariables: {purse: 0}\nzones: {deck: {}}\n"
        "pieces: {card: {table: cards.csv, holds: {effect: step}, start: deck}}\n"
        "turns: do top(deck).effect\n"
    )
    with pytest.raises(rulekit.RuleError) as raised:
        rulekit.load(tmp_path)
    assert [found.code for found in raised.value.diagnostics] == ["unknown-name"]


def test_emptying_a_variable_for_pieces_is_an_event_but_no_line(tmp_path):
    table = Table(tmp_path, """
        variables: {held: {holds: piece}}
        actions: {drop: {do: set held = none}}
        turns: |
          repeat: ask P1 to drop
        """).play("drop")  # fmt: skip
    assert table.state.events(0)[-1]["text"] == "Set held to none"
    assert "none" not in str(table.narrator.log(table.state, 0)).replace("None", "")


def test_a_game_may_still_call_something_pause(tmp_path):
    table = Table(tmp_path, """
        variables: {pause: 2}
        actions: {pause: {do: add 1 to pause}}
        turns: |
          ask P1 to pause
          let long = (if pause > 2 then
          pause else 0)
          pause "For {long}."
        """).play("pause")  # fmt: skip
    assert table.lines() == ["Ann: pause.", "For 3."]
