"""Turns a plugin's function or effect into a signature whose call is guarded."""

from rulekit.engine.chance import ChanceMismatch
from rulekit.engine.table import Table
from rulekit.model import types
from rulekit.model.functions import Fault, Signature, parse_type
from rulekit.model.types import Type, Value
from rulekit.plugins.context import Context
from rulekit.plugins.declared import Effect, Function
from rulekit.plugins.handles import from_handles, to_handles

# A plugin's code cannot count its own steps, so each call pays a flat rate.
_CALL_COST = 200


def _declared_type(words: str) -> Type:
    kind = parse_type(words)
    if kind.innermost.kind == "unknown":
        raise ValueError(f'"{words}" does not say what kind of value')
    return kind


def describe_exception(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__


def signature_of(declared: Function | Effect, plugin: str) -> Signature:
    """Raises ValueError or TypeError if the declaration is faulty."""
    name = declared.name
    if not name.isidentifier() or not callable(declared.call):
        raise ValueError(f"{name!r} needs a name of one word, and something to call")
    parameters = tuple((word, _declared_type(kind)) for word, kind in declared.takes.items())
    returns = None
    if isinstance(declared, Function) and isinstance(declared.returns, str):
        returns = _declared_type(declared.returns)
    elif isinstance(declared, Function):
        returns = types.names(name, tuple(map(str, declared.returns)))

    def call(table: Table, *values: Value) -> Value:
        table.fuel -= _CALL_COST
        pairs = zip(values, parameters, strict=True)
        arguments = [to_handles(table, value, kind) for value, (_, kind) in pairs]
        try:
            result = (
                declared.call(*arguments) if returns else declared.call(Context(table), *arguments)
            )
        except (Fault, ChanceMismatch):
            raise
        except (Exception, SystemExit) as error:
            message = f"{name}, from the plugin {plugin}, raised {describe_exception(error)}"
            raise Fault("plugin-error", message) from error
        try:
            return from_handles(result, returns) if returns else None
        except TypeError as error:
            raise Fault(
                "plugin-error", f"{name}, from the plugin {plugin}, returned {error}"
            ) from None

    return Signature(name, parameters, returns, declared.help, call, "table", plugin=plugin)
