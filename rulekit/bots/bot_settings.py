"""Reads the settings of a seat, as in `mcts:iterations=500:forget=0.5`."""

import inspect
import re
from collections.abc import Callable, Collection, Iterable
from typing import Any

from rulekit.model.diagnostics import UsageError
from rulekit.model.wording import choices_help, printable

_NUMBER = re.compile(r"-?(\d{1,12}(\.\d{0,12})?|\.\d{1,12})", re.ASCII)
# Every bot has these, with their least and greatest values.
_HANDICAPS = {"forget": (0, 1), "slow": (0.1, 100)}


def refusal(spec: str, reason: str) -> UsageError:
    return UsageError(printable(f'in the seat "{spec}", {reason}'))


def own_settings(factory: Callable[..., Any]) -> list[str]:
    """A bot's own settings are the keyword-only parameters of what makes it."""
    try:
        parameters = inspect.signature(factory).parameters.values()
    except (TypeError, ValueError):
        return []
    return [parameter.name for parameter in parameters if parameter.kind is parameter.KEYWORD_ONLY]


def read_settings(spec: str, parts: Iterable[str], own: Collection[str]) -> dict[str, float]:
    settings: dict[str, float] = {}
    known = [*own, *_HANDICAPS]
    for part in parts:
        name, _, text = (word.strip() for word in part.partition("="))
        if name not in known:
            advice = choices_help("setting", name, known)
            raise refusal(spec, f'there is no setting called "{name}". {advice}')
        if name in settings:
            raise refusal(spec, f"{name} is set twice")
        if not _NUMBER.fullmatch(text):
            raise refusal(spec, f"{name} needs a number, as in {name}=1")
        settings[name] = float(text) if "." in text else int(text)
        if name in _HANDICAPS:
            least, most = _HANDICAPS[name]
            if not least <= settings[name] <= most:
                raise refusal(spec, f"{name} is a number from {least} to {most}")
    return settings
