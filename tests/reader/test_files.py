"""Which files may be read, bundles, limits, and damaged input."""

import json
import os
import random
import shutil

import pytest

from rulekit.model import limits
from rulekit.model.diagnostics import Report, RuleError
from rulekit.model.source import Source, Span
from rulekit.reader import assemble, looks_like_game, open_bundle, to_yaml

RECORD = Span(Source("saved.jsonl"))


@pytest.mark.parametrize(
    "body",
    [
        "extends: ../private.yaml",
        "extends: ../absent.yaml",
        "extends: ./link.yaml",
        "pieces: {a: {table: ../private.csv}}",
        "pieces: {a: {table: link.csv}}",
        "pieces:\n  a:\n    table: C:\\cards.csv",
        "variants: {v: {pieces: {a: {table: ../private.csv}}}}",
    ],
)
def test_nothing_outside_the_game_is_read(desk, body):
    for suffix in ("yaml", "csv"):
        (desk.folder / f"link.{suffix}").symlink_to(desk.write(f"../private.{suffix}", "secret"))
    found = desk.game(body).only
    assert found.code == "outside-folder"
    assert "secret" not in str(found)


def test_the_games_own_file_may_not_link_outside(desk):
    (desk.folder / "game.yaml").symlink_to(desk.write("../private.yaml", "secret"))
    assert desk.open(desk.folder).only.code == "outside-folder"


def test_only_ordinary_tables_are_read(desk):
    desk.write(".env", "secret=1")
    os.mkfifo(desk.folder / "pipe.csv")
    (desk.folder / "loop.csv").symlink_to("loop.csv")
    for name in (".env", "pipe.csv", "loop.csv"):
        assert desk.game(f"pieces: {{a: {{table: {name}}}}}").only.code == "bad-file"


def test_a_missing_table_does_not_hide_other_mistakes(desk):
    desk.write("Cards.csv", "a\n1")
    outcome = desk.game("pieces: {a: {table: card.csv}}\nzone: {}")
    assert outcome.found == [("missing-file", 4, 21), ("unknown-key", 5, 1)]
    assert "Did you mean Cards.csv?" in outcome.diagnostics[0].help


def test_a_bundle_needs_no_files_and_names_no_folders(desk):
    text = desk.head + "pieces: {a: {table: t.csv}}\nvariants: {v: {name: V}}"
    desk.installed["base"] = desk.write("../installed/base/game.yaml", text).parent
    desk.write("../installed/base/t.csv", "n\n1")
    outcome = desk.read("rulekit: 1\nextends: base\nabout: Mine", "v")
    saved = json.dumps(outcome.files.bundle())
    assert desk.folder.parent.name not in saved
    shutil.rmtree(desk.installed["base"])

    files = open_bundle(json.loads(saved), RECORD, Report())
    assert desk.plain(assemble(files, ["v"], Report())) == outcome.clean
    assert (files.path, files.folders, files.bundle()) == (None, [], json.loads(saved))


@pytest.mark.parametrize(
    "data",
    [
        None,
        {"files": "x"},
        {"files": [[]]},
        {"files": [{"name": "a", "text": 3}]},
        {"files": [{"name": "a", "text": "rulekit: 1\nextends: ./game.yaml"}]},
        {"files": [{"name": "a", "text": "rulekit: 1\npieces: {a: {table: t.csv}}", "tables": 1}]},
    ],
)
def test_a_damaged_bundle_never_falls_back_on_the_disk(desk, data):
    desk.write("game.yaml", desk.head)
    desk.write("t.csv", "n\n1")
    report = Report()
    with pytest.raises(RuleError) as caught:
        open_bundle(data, RECORD, report)
        report.raise_errors()
    assert [(d.code, d.file) for d in caught.value.diagnostics] == [("bad-bundle", "saved.jsonl")]


def doubling(first: str, step: str) -> str:
    return f"a0: &a0 {first}\n" + "".join(
        f"a{n + 1}: &a{n + 1} {step.replace('@', f'*a{n}')}\n" for n in range(40)
    )


@pytest.mark.parametrize(
    "body",
    [
        "#" * limits.FILE_BYTES,
        "about: " + "[" * 100_000,
        doubling("[x]", "[@, @, @]"),
        doubling("{k: x}", "{<<: [@, @]}"),
        doubling("[x]", "[@]"),
        "about: &a " + "x" * 100_000 + "\nplugins: [" + "*a," * 100 + "]",
    ],
    ids=["bytes", "depth", "aliases", "merge keys", "depth by aliases", "long aliases"],
)
def test_limits(desk, body):
    assert desk.game(body).only.code == "too-large"


def test_limits_on_tables_layers_and_mistakes(desk):
    assert desk.table("a" + ",b" * limits.TABLE_CELLS).only.code == "too-large"
    assert desk.table("a\n" + "1\n" * limits.TABLE_ROWS).only.code == "too-large"
    for n in range(limits.LAYERS):
        desk.write(f"{n}.yaml", f"rulekit: 1\nextends: {n + 1}.yaml")
    assert desk.game("extends: 0.yaml").only.code == "too-large"
    codes = [
        found.code for found in desk.game("".join(f"k{n}: 1\n" for n in range(999))).diagnostics
    ]
    assert codes == ["unknown-key"] * limits.READING_MISTAKES + ["too-many-mistakes"]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("game.yaml", "][", True),
        ("a.yml", "rulekit: 1\n\tbroken: [", True),
        ("a.yaml", "rulekit: 1".encode("utf-16"), True),
        ("a.yaml", '{"name": "a", "rulekit": 1}', True),
        ("a.yaml", "players: 2\nturns: x", True),
        ("ci.yaml", "name: CI\njobs:\n  rulekit:\n    steps: []", False),
        ("lint.yaml", "extends: default", False),
        ("notes.txt", "rulekit: 1", False),
    ],
)
def test_looks_like_game(desk, name, content, expected):
    assert looks_like_game(desk.write(name, content)) is expected


def mutated(text: str, chance: random.Random) -> str:
    pieces = [*"\n\t :,-#[]{}\"'|>&*!?%\\~é\0", "null", ": ", "\n  ", "<<: ", "&a ", "*a", "---\n"]
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(["", *pieces]) + text[at + chance.choice([0, 0, 1, 9]) :]
    return text


def test_a_damaged_file_gives_a_game_or_a_diagnostic(desk, sample):
    chance = random.Random(1)
    for _ in range(400):
        outcome = desk.read(mutated(sample, chance))
        for found in outcome.diagnostics:
            assert str(found) and found.line <= found.span.source.text.count("\n") + 1
        if not outcome.diagnostics:
            assert desk.read(to_yaml(outcome.game)).clean == outcome.clean


def test_a_damaged_table_gives_rows_or_a_diagnostic(desk):
    chance = random.Random(2)
    for _ in range(400):
        outcome = desk.table(mutated('Title\nname,cost\n"a, ""b""",1\nc, 2\n', chance))
        assert outcome.diagnostics or outcome.clean["pieces"]["card"]["table"]
