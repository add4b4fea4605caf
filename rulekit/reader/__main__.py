"""Prints the JSON Schema of a game file."""

import json

from rulekit.reader import json_schema

if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
