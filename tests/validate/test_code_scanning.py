import json
from pathlib import Path

from markdown_it import MarkdownIt

GAME = """
rulekit: 1
name: Faulty
players: 2
zones: {deck: {}}
actions: {wave: {}}
turns: ask P1 to wave
"""


def test_sarif_has_each_finding_at_its_place(write, validate):
    path = write(
        GAME + 'setup: |\n  say "é" + [a](b)\n  shuffle deck\n  shuffle dek\n', "my games/a.yaml"
    )
    result = validate(path, "--format", "sarif")
    assert result.exit_code == 1
    log = json.loads(result.stdout)
    (run,) = log["runs"]
    rules = [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert log["version"] == "2.1.0"
    assert [(rules[r["ruleIndex"]], r["ruleId"], r["level"]) for r in run["results"]] == [
        ("syntax", "syntax", "error"),
        ("unknown-name", "unknown-name", "error"),
    ]
    assert run["results"][1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20games/a.yaml"},
        "region": {"startLine": 10, "startColumn": 11, "endColumn": 14},
    }
    assert "Did you mean deck?" in run["results"][1]["message"]["text"]


def test_advice_is_a_note_and_fails_nothing(write, validate):
    result = validate(write(GAME + "setup: shuffle deck\n"), "--format", "sarif", "--strict")
    (found,) = json.loads(result.stdout)["runs"][0]["results"]
    assert (result.exit_code, found["level"], len(found["relatedLocations"])) == (0, "note", 1)


def test_the_step_summary_has_all_findings_as_text(write, validate, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", write("An earlier step.\n\n", "summary.md"))
    lines = "".join(f"  shuffle dek{n}  # ``` <img src=x> [a](b)\n" for n in range(15))
    validate(write(f"{GAME}setup: |\n{lines}"), "--format", "github")
    page = MarkdownIt().render(Path("summary.md").read_text(encoding="utf-8"))
    assert page.count("error[unknown-name]") == 15
    assert "An earlier step" in page and "15 errors" in page
    assert "<img" not in page and "<a " not in page


def test_a_summary_that_cannot_be_written_fails_nothing(write, validate, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "missing/summary.md")
    result = validate(write(GAME), "--format", "github", "--playouts", "0")
    assert result.exit_code == 0 and "missing/summary.md" in result.stderr
