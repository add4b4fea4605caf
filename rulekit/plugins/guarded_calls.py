"""Turns a plugin's function or effect into a signature whose call is guarded."""

import inspect
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path

from rulekit.engine.chance import ChanceMismatch
from rulekit.model import types
from rulekit.model.functions import Fault, Signature, parse_type
from rulekit.model.types import Type, Value
from rulekit.model.wording import counted
from rulekit.plugins.context import Context
from rulekit.plugins.declared import Effect, Function
from rulekit.plugins.handles import Lease, described, from_handles, to_handles
from rulekit.runtime.table import Table

_OWN_FOLDER = Path(__file__).parents[1]
_LONGEST_CAUSE = 500


class Faulty(Exception):
    """A plugin broke its contract. The message needs no exception's name or place."""


def describe_exception(error: BaseException) -> str:
    """What a plugin raised, and the last line outside rulekit that it passed through."""
    if isinstance(error, Faulty):
        return str(error)
    cause = traceback.format_exception_only(error)[-1].strip()
    if not isinstance(error, SyntaxError):
        cause = f"{type(error).__name__}: {_text_of(error)}".removesuffix(": ")
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    places = [(file, line) for file, line in places if not _is_machinery(file)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    where = f" ({Path(places[-1][0]).name}, line {places[-1][1]})" if places else ""
    return cause[:_LONGEST_CAUSE] + where


def _text_of(error: BaseException) -> str:
    try:
        return " ".join(str(error).split())
    except Exception:
        return ""


def _is_machinery(file: str) -> bool:
    path = Path(file)
    own = path.is_relative_to(_OWN_FOLDER) and not path.is_relative_to(_OWN_FOLDER / "bundled")
    return own or file.startswith("<") or not {"pluggy", "importlib"}.isdisjoint(path.parts)


def _declared_type(name: str, words: object) -> Type:
    if not isinstance(words, str):
        raise Faulty(f'{name} gives its types in words, such as "number", not as {words!r}')
    try:
        kind = parse_type(words)
    except ValueError as error:
        raise Faulty(f"in {name}, {error}") from None
    if kind.innermost.kind == "unknown":
        raise Faulty(f'in {name}, "{words}" does not say what kind of value')
    return kind


def _result_type(declared: Function) -> Type:
    name, returns = declared.name, declared.returns
    if isinstance(returns, str) or not isinstance(returns, Sequence):
        return _declared_type(name, returns)
    if not returns or not all(isinstance(word, str) for word in returns):
        raise Faulty(f"{name} must return a type, or one of a list of names given as strings")
    return types.names(name, tuple(dict.fromkeys(map(str.__str__, returns))))


def _check_declaration(declared: Function | Effect) -> None:
    name = declared.name
    if not isinstance(name, str) or not name.isidentifier():
        raise Faulty(f"{name!r} is not a name: use one word of letters, digits and _")
    if not isinstance(declared.takes, Mapping):
        raise Faulty(f"{name} must say what it takes as a mapping from names to types")
    is_effect = isinstance(declared, Effect)
    try:
        inspect.signature(declared.call).bind(*range(len(declared.takes) + is_effect))
    except ValueError:
        pass  # Some functions written in C do not tell their parameters.
    except TypeError:
        wanted = "a context and " * is_effect + counted(len(declared.takes), "argument")
        raise Faulty(f"the call of {name} must be a function that accepts {wanted}") from None


def signature_of(declared: Function | Effect, plugin: str) -> Signature:
    """Raises Faulty if the declaration is."""
    _check_declaration(declared)
    name = declared.name
    takes = {str(word): _declared_type(name, kind) for word, kind in declared.takes.items()}
    returns = _result_type(declared) if isinstance(declared, Function) else None

    def blamed(deed: str) -> Fault:
        return Fault("plugin-error", f"{name}, from the plugin {plugin}, {deed}")

    def call(table: Table, *values: Value) -> Value:
        lease = Lease(table)
        arguments = [to_handles(lease, *pair) for pair in zip(values, takes.values(), strict=True)]
        try:
            result = declared.call(*(arguments if returns else [Context(lease), *arguments]))
        except ChanceMismatch:
            raise
        except Fault as fault:
            message = f"in {name}, from the plugin {plugin}: {fault.message}"
            raise Fault(fault.code, message, fault.help) from None
        except (Exception, SystemExit) as error:
            raise blamed(f"raised {describe_exception(error)}") from error
        finally:
            lease.end()
        if returns is None and result is not None:
            raise blamed(f"returned {described(result)}, but an effect returns nothing")
        try:
            return from_handles(lease, result, returns) if returns else None
        except TypeError as error:
            raise blamed(f"returned {error}") from None

    parameters = tuple(takes.items())
    return Signature(name, parameters, returns, str(declared.help), call, "table", plugin=plugin)
