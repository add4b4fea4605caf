"""Each file under faulty/ marks the diagnostics that it should get, and gets no others.

`#! code text` at the end of a line expects an error there, `#? code text` a warning and
`#~ code text` advice. The line must go on with `text` from the diagnostic's column.
`# file: name` starts another file.
"""

import re
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "faulty").glob("*.yaml"))
MARK = re.compile(r" +#([!?~]) (\S+) (.+?)(?= #[!?~] |$)")
SEVERITIES = {"!": "error", "?": "warning", "~": "advice"}


def unpack(case):
    """Writes the files without their marks, which YAML might otherwise read."""
    parts = re.split(r"^# file: (.+)\n", case.read_text(encoding="utf-8"), flags=re.MULTILINE)
    files, marks = {}, []
    for name, text in zip(["game.yaml", *parts[1::2]], parts[::2], strict=True):
        files[name] = [MARK.sub("", line) for line in text.split("\n")]
        Path(name).write_text("\n".join(files[name]), encoding="utf-8")
        marks += [
            (name, number, SEVERITIES[sign], code, culprit)
            for number, line in enumerate(text.split("\n"), 1)
            for sign, code, culprit in MARK.findall(line)
        ]
    return files, marks


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_faulty_file_gets_the_diagnostics_marked_in_it(case, diagnose, command, snapshot):
    files, missing = unpack(case)
    assert missing
    surplus = []
    for found in diagnose("--playouts", "0"):
        key = (found["file"], found["line"], found["severity"], found["code"])
        rest = files[found["file"]][found["line"] - 1][found["column"] - 1 :]
        mark = next((m for m in missing if m[:4] == key and rest.startswith(m[4])), None)
        if mark:
            missing.remove(mark)
        else:
            surplus.append((*key, rest))
    assert (missing, surplus) == ([], [])
    source = "".join(f"--- {name}\n" + "\n".join(lines) for name, lines in files.items())
    rendered = command("validate", "game.yaml", "--playouts", "0").stdout
    assert f"{source}--- diagnostics\n{rendered}" == snapshot
