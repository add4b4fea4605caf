import json
import random
import shutil
from itertools import islice
from pathlib import Path

import pytest
from engine.matches import WITH_RULE_SHEET, after, appearance, load, match, random_move, small

import rulekit
from rulekit.api import Journal, read_record, taken_back
from rulekit.api.loader import find_game

DUELS = """\
    zones: {deck: {seen_by: nobody}, hand: {per_player: true, seen_by: owner}, cup: {}}
    pieces:
      card: {every: {value: 1..8}, start: deck}
      die: {sides: 6, start: cup}
    actions:
      bury: {choose: {card: player.hand}, do: move card to deck}
      attack:
        choose: {card: left_of(player).hand}
        do: |
          roll cup
          ask left_of(player) to yield(card) or parry
      yield(card): {do: move card to left_of(player).hand}
      parry: {do: roll cup}
    turns: |
      repeat 3 times:
        move players.hand to deck
        shuffle deck
        deal 3 from deck to players.hand
        ask players together to bury
        for p in players:
          ask p to attack
    """


@pytest.fixture
def saved(tmp_path):
    """A whole match with shuffles, rolls, blind picks, sealed moves and asks within moves."""
    states = [state.copy() for state in match(small(tmp_path, DUELS), 100)]
    path = tmp_path / "match.jsonl"
    states[-1].save(path)
    return path, path.read_text().splitlines(keepends=True), states


def damage(path, content):
    path.write_bytes(content if isinstance(content, bytes) else "".join(content).encode())
    with pytest.raises(rulekit.RuleError) as caught:
        rulekit.resume(path)
    return caught.value.diagnostics[0]


def changed(line, **fields):
    return json.dumps(json.loads(line) | fields) + "\n"


def test_a_record_cut_at_any_move_has_the_same_present_and_future(saved):
    path, lines, states = saved
    assert states[-1].over and any(state.view(0)["sealed"] for state in states)
    for count, true in enumerate(states):
        path.write_text("".join(lines[: 2 + count]))
        resumed = rulekit.resume(path)
        assert appearance(resumed) == appearance(true)
        assert appearance(resumed.sample(0, 1)) == appearance(true.sample(0, 1))
        for line in map(json.loads, lines[2 + count :]):
            resumed.play(line["seat"], line["move"])
        resumed.save(path)
        assert path.read_text() == "".join(lines)


@pytest.mark.parametrize("name", WITH_RULE_SHEET)
def test_a_game_replays_and_goes_on_from_every_move(name, tmp_path):
    states = [state.copy() for state in match(load(name), 40, players=3)]
    states[-1].save(tmp_path / "match")
    moves = [json.loads(line) for line in (tmp_path / "match").read_text().splitlines()[2:]]
    replayed = read_record(tmp_path / "match").states()
    for state, move, following in zip(replayed, moves, states[1:], strict=False):
        state.play(move["seat"], move["move"])
        assert state.view(move["seat"]) == following.view(move["seat"])
    assert appearance(state) == appearance(states[-1])


@pytest.mark.parametrize("name", WITH_RULE_SHEET)
def test_a_record_needs_neither_the_games_file_nor_its_tables(name, tmp_path):
    folder = shutil.copytree(find_game(name), tmp_path / "copy")
    state = after(rulekit.load(folder), 12)
    state.save(tmp_path / "match")
    shutil.rmtree(folder)
    assert appearance(rulekit.resume(tmp_path / "match")) == appearance(state)
    assert str(tmp_path) not in (tmp_path / "match").read_text()


def test_replay_takes_chance_from_the_record_and_not_from_the_seed(saved):
    path, lines, states = saved
    path.write_text("".join([changed(lines[0], seed="0x7777"), *lines[1:]]))
    assert appearance(rulekit.resume(path)) == appearance(states[-1])


def test_a_torn_last_line_is_dropped_with_a_warning(saved):
    path, lines, states = saved
    for length in (1, 15, len(lines[6]) - 2):
        path.write_text("".join(lines[:6]) + lines[6][:length])
        with pytest.warns(UserWarning, match=r"match.jsonl:7:1: .*cut short"):
            assert appearance(rulekit.resume(path)) == appearance(states[4])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_survives_a_windows_editor(saved, encoding):
    path, lines, states = saved
    path.write_bytes("".join(lines).replace("\n", "\r\n").encode(encoding))
    assert rulekit.resume(path).result == states[-1].result


@pytest.mark.parametrize(
    ("line", "fields", "code", "key"),
    [
        (1, {"record": 3}, "format-version", None),
        (1, {"reading": 3}, "format-version", "reading"),
        (1, {"names": ["Ann"]}, "bad-record", "names"),
        (1, {"cells": {"Hex.cost": 6}}, "bad-record", "cells"),
        (1, {"players": 9}, "bad-record", None),
        (1, {"players": "two"}, "bad-record", "players"),
        (1, {"seats": ["human"]}, "bad-record", "seats"),
        (1, {"variants": ["absent"]}, "bad-record", None),
        (1, {"options": {"absent": [1]}}, "bad-record", None),
        (1, {"seed": "0x" + "f" * 5000}, "bad-record", "seed"),
        (1, {"game": {"files": [3]}}, "bad-bundle", None),
        (2, {"chance": []}, "record-mismatch", "chance"),
        (2, {"chance": [[0] * 8]}, "record-mismatch", "chance"),
        (3, {"chance": [1]}, "record-mismatch", "chance"),
        (3, {"move": "fly away"}, "record-mismatch", "move"),
        (3, {"seat": 7}, "record-mismatch", "move"),
        (4, {"seat": True}, "bad-record", "seat"),
        (5, {"chance": [0, 6]}, "record-mismatch", "chance"),
    ],
)
def test_damage_is_named_with_its_place(saved, line, fields, code, key):
    path, lines, _ = saved
    lines[line - 1] = changed(lines[line - 1], **fields)
    found = damage(path, lines)
    column = lines[line - 1].index(f'"{key}"') + 1 if key else 1
    assert (found.file, found.line, found.column, found.code) == (str(path), line, column, code)


@pytest.mark.parametrize("content", [b"", b"\n\n", b"\xff\x00\x9f", b"[]", b"{}", b"[" * 100_000])
def test_what_is_no_record_is_refused(tmp_path, content):
    found = damage(tmp_path / "file", content)
    assert (found.line, found.column, found.code) == (1, 1, "bad-record")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in (tmp_path / "absent", tmp_path):
        with pytest.raises(rulekit.RuleError, match="missing-file"):
            rulekit.resume(path)


def test_broken_json_in_the_middle_is_not_taken_for_a_torn_end(saved):
    path, lines, _ = saved
    lines[3] = lines[3].replace(",", "", 1)
    found = damage(path, lines)
    assert (found.line, found.column) == (4, lines[3].index('"move"') + 1)


def test_a_rule_error_in_a_replay_names_the_records_line_too(saved):
    path, lines, _ = saved
    lines[0] = lines[0].replace("roll cup\\n", "roll deck\\n")
    found = damage(path, lines)
    assert found.code == "not-a-die"
    assert [(span.source.name, span.line) for span, _ in found.notes] == [(str(path), 5)]


def mutations(lines, chooser):
    odd = [None, True, -1, 10**30, 1.5, "", "\ud800", [], [[]], [None], {}, {"files": [{}]}]
    while True:
        at, mutated = chooser.randrange(len(lines)), lines[:]
        data = json.loads(lines[at])
        mutated[at] = changed(lines[at], **{chooser.choice(list(data)): chooser.choice(odd)})
        yield "".join(mutated).encode()
        yield "".join(lines[:at] + lines[at + chooser.choice([-1, 1]) :]).encode()
        content = bytearray("".join(lines).encode())
        content[chooser.randrange(len(content))] = chooser.randrange(256)
        yield bytes(content)


@pytest.mark.filterwarnings("ignore:.*cut short")
def test_a_mutated_record_opens_or_gives_a_diagnostic(saved):
    path, lines, _ = saved
    refused = 0
    for content in islice(mutations(lines[:9], random.Random(1)), 60):
        path.write_bytes(content)
        try:
            rulekit.resume(path).view(0)
        except rulekit.RuleError as error:
            refused += 1
            assert all(d.file and d.line > 0 and d.column > 0 for d in error.diagnostics)
            assert all(line.isprintable() for line in str(error).split("\n"))
    assert refused > 30


def test_a_journal_appends_and_follows_an_undo(saved, tmp_path):
    _, _, states = saved
    journal = Journal(tmp_path / "journal", ["human", "random"])
    journal.write(states[0])
    file = journal.path.stat().st_ino
    for state in states:
        journal.write(state)
        assert journal.path.stat().st_ino == file
    for undone in (states[17], states[16], states[3]):
        journal.write(undone)
        assert rulekit.resume(journal.path).move_count == undone.move_count
    other, chooser = states[2].copy(), random.Random(9)
    for _ in range(4):
        other.play(*random_move(other, chooser))
    journal.write(other)
    assert appearance(rulekit.resume(journal.path)) == appearance(other)
    assert read_record(journal.path).seats == ("human", "random")


def test_a_journal_rewrites_a_file_that_was_changed_behind_it(saved, tmp_path):
    _, _, states = saved
    journal = Journal(tmp_path / "journal", [])
    journal.write(states[1])
    journal.path.write_text("spoilt")
    journal.write(states[2])
    assert appearance(rulekit.resume(journal.path)) == appearance(states[2])


def test_a_sample_cannot_be_saved_over_a_record(saved):
    path, lines, states = saved
    with pytest.raises(rulekit.UsageError, match="no history"):
        states[0].sample(0).save(path)
    assert path.read_text() == "".join(lines)


@pytest.mark.parametrize("name", WITH_RULE_SHEET)
def test_records_of_the_first_release_still_open(name, snapshot):
    """Never write these files anew: they stand for the records that people have kept."""
    state = rulekit.resume(Path(__file__).with_name("records") / f"{name}.jsonl")
    table = state._table
    lying = [
        f"{place.id}: {' '.join(map(table.label, pile))}"
        for place, pile in zip(table.layout.places, table.at, strict=True)
        if pile
    ]
    assert "\n".join([f"{state.move_count} moves, waiting {state.waiting}", *lying]) == snapshot


def test_an_old_record_keeps_its_reading_of_a_sheet_whatever_is_done_with_it(tmp_path):
    """Read today, its sheet would give six cards and no Total cards."""
    record = read_record(Path(__file__).with_name("records") / "old-reading.jsonl")
    first, last = record.states()
    for state in (last, taken_back(last, first, 0)):
        state.save(tmp_path / "again.jsonl")
        zones = rulekit.resume(tmp_path / "again.jsonl").view(0)["zones"]
        labels = sorted(piece["label"] for zone in zones for piece in zone["pieces"])
        assert labels == ["Farm", "Keep", "Mine", "Total cards"]


def test_an_old_record_may_deal_to_none(tmp_path):
    rules = "zones: {deck: {}, piles: {count: 1}}\npieces: {card: {count: 2, start: deck}}\n"
    rules += "actions: {wait: {}}\nturns: ask P1 to wait\nsetup: deal 1 from deck to piles[1]\n"
    small(tmp_path, rules).start().save(path := tmp_path / "old.jsonl")
    path.write_text(text := path.read_text().replace("piles[1]", "piles[2]"))
    with pytest.raises(rulekit.RuleError, match="no-place"):
        rulekit.resume(path)
    path.write_text(text.replace('"record": 2', '"record": 1'))
    assert rulekit.resume(path).waiting == (0,)


def test_marks_and_names_are_no_moves_and_are_saved_again(saved, tmp_path):
    path, lines, states = saved
    header = json.loads(lines[0]) | {"seats": ["human", "human"], "names": ["North", "South"]}
    marks = [{"mark": "resign", "seat": 1}, {"mark": "takeover", "seat": 1, "by": "easy"}]
    header, *marks = (json.dumps(entry) + "\n" for entry in (header, *marks))
    path.write_text("".join([header, *lines[1:4], *marks, *lines[4:]]))
    record = read_record(path)
    assert (record.seats, record.names) == (("human", "easy"), ("North", "South"))
    assert list(map(appearance, record.states())) == list(map(appearance, states))
    rulekit.resume(path).save(tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_text() == path.read_text()


@pytest.mark.parametrize(
    "mark", [{"mark": "nap", "seat": 0}, {"mark": "undo", "seat": 0}, {"mark": "resign", "seat": 2}]
)
def test_a_malformed_mark_is_named(saved, mark):
    path, lines, _ = saved
    path.write_text("".join([*lines[:3], json.dumps(mark) + "\n", *lines[3:]]))
    with pytest.raises(rulekit.RuleError, match=r"match.jsonl:4:\d+: error.bad-record"):
        rulekit.resume(path)


def test_a_record_of_any_size_opens(saved):
    path, lines, states = saved
    path.write_text("".join([*lines[:2], " " * 40_000_000, *lines[2:]]))
    assert appearance(rulekit.resume(path)) == appearance(states[-1])
