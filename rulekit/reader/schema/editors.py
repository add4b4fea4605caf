"""The schema as JSON Schema, which gives editors completion and hover help.

After a change to the schema, run `python -m rulekit.reader > grammar/game.schema.json`.
"""

from typing import Any

from rulekit.model.limits import FORMAT_VERSION
from rulekit.reader.scalars import YES_NO
from rulekit.reader.schema.keys import GAME, VARIANT
from rulekit.reader.schema.shapes import Choice, Fields, ListOf, Named, Shape, Single

_SCALAR = ["string", "number", "boolean"]


def json_schema() -> dict[str, Any]:
    """Any key may be null and few are required, since any file may be an overlay."""
    shared = {key: {"$ref": f"#/definitions/{key}"} for key in VARIANT.fields}
    game = _describe(GAME)
    definitions = {key: game["properties"][key] for key in shared}
    game["properties"] |= shared
    game["properties"]["variants"]["additionalProperties"]["properties"] = shared
    game["properties"]["rulekit"] |= {"type": "integer", "const": FORMAT_VERSION}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "rulekit game",
        **game,
        "type": "object",
        "required": ["rulekit"],
        "if": {"required": ["extends"]},
        "else": {"required": list(GAME.required)},
        "definitions": definitions,
    }


def _describe(shape: Shape) -> dict[str, Any]:
    described: dict[str, Any] = {"description": shape.help} if shape.help else {}
    match shape:
        case Single(kind="yes/no"):
            described["enum"] = [True, False, *YES_NO, None]
        case Single():
            lists = ["array"] if shape.kind in ("expression", "cell") else []
            described["type"] = [*_SCALAR, *lists, "null"]
        case Choice():
            described["enum"] = [*shape.words, None]
        case ListOf():
            described["type"] = ["array", *([] if shape.lone == "refuse" else _SCALAR), "null"]
            described["items"] = _describe(shape.item)
            if shape.short:
                described["items"]["type"] += ["array"] if shape.short[1:] else _SCALAR
        case Fields():
            short = _describe(shape.fields[shape.short])["type"] if shape.short else ["null"]
            described["type"] = ["object", *short]
            described["properties"] = {key: _describe(s) for key, s in shape.fields.items()}
            described["additionalProperties"] = False
        case Named():
            described["type"] = ["object", "null"]
            if shape.sections:
                described["properties"] = {key: _describe(s) for key, s in shape.sections.items()}
            described["additionalProperties"] = _describe(shape.value)
    return described
