"""The names of one function as it is translated, and the conversions between values."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rulekit.native.errors import Misfit
from rulekit.native.hints import Bindings, read_hint
from rulekit.native.program import Body, Program
from rulekit.native.sources import Definition
from rulekit.native.values import (
    BLANK,
    FLOAT,
    NONE,
    WORD,
    Code,
    Consumer,
    Group,
    Known,
    Stream,
    Type,
    Value,
    fits,
    join,
    wrapped,
)


@dataclass
class Loop:
    exit: str
    next: str
    broken: bool = False
    continued: bool = False
    # For a loop that is one `match`: its subject, and the labels of the cases that lie ahead.
    subject: str = ""
    ahead: dict[int, str] = field(default_factory=dict)


@dataclass
class Variable:
    local: str
    type: Type
    resident: bool = False


class Scope:
    def __init__(
        self, program: Program, body: Body, definition: Definition, parent: "Scope | None" = None
    ) -> None:
        self.program, self.body, self.definition, self.parent = program, body, definition, parent
        self.locals = definition.locals
        self.bindings: Bindings = parent.bindings if parent else {}
        self.variables: dict[str, Variable] = {}
        self.known: dict[str, Value] = {}  # Names whose present value needs no variable.
        self.loops: list[Loop] = []
        self.result, self.exit = WORD, ""
        self.consumer: Consumer | None = None
        self.is_lazy = False  # Whether it runs in the midst of another function, as a stream does.
        self.inlining = 0
        self.is_called_in_loop = False
        self.repeats = 0  # Above 0, a statement may be translated again with other fixed values.
        self.ended = False  # Whether the last statement never reaches the next.
        self._only_fixed: set[str] = set()
        self._learned: list[str] = []

    @property
    def is_repeated(self) -> bool:
        return self.is_called_in_loop or bool(self.loops or self.repeats)

    def evaluate(self, node: ast.expr) -> Value:
        return self.program.evaluate(self, node)

    def run(self, body: list[ast.stmt]) -> str:
        return self.program.run(self, body)

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Code that may be skipped, so that what is learned in it does not hold afterwards."""
        outer, self._learned = self._learned, []
        self.ended = False
        yield
        self.forget(self._learned)
        self._learned = outer

    def forget(self, names: Iterable[str]) -> None:
        for name in names:
            self.known.pop(name, None)

    def owner(self, name: str) -> "Scope | None":
        scope: Scope | None = self
        while scope and name not in scope.locals:
            scope = scope.parent
        return scope

    def read(self, name: str) -> Value:
        owner = self.owner(name)
        if owner:
            return owner.read_local(name)
        try:
            return Known(self.definition.names[name])
        except KeyError:
            raise Misfit(f"`{name}` is not defined") from None

    def read_local(self, name: str) -> Value:
        if name in self.known:
            return self.known[name]
        if name in self._only_fixed:
            raise Misfit(f"which fixed value `{name}` holds here depends on the run")
        variable = self.variables.get(name) or self.declare(name, self._annotated(name) or WORD)
        return Code(f"local.get {variable.local}", variable.type, True, False, variable.resident)

    def is_untyped(self, name: str) -> bool:
        return name not in self.variables and name not in self.definition.annotations

    def declare(self, name: str, kind: Type) -> Variable:
        self.variables[name] = variable = Variable(self.body.local(kind.wasm), kind)
        return variable

    def _annotated(self, name: str) -> Type | None:
        annotation = self.definition.annotations.get(name)
        if annotation is None or self.locals is not self.definition.locals:
            return None
        hint = read_hint(annotation, self.definition.names)
        return hint.type(self.bindings) if hint.is_data else None

    def assign(self, name: str, value: Value) -> str:
        if name not in self.locals:
            if not (owner := self.owner(name)):
                raise Misfit("a global cannot be assigned")
            self.body.escapes += 1
            return owner.assign(name, value)
        definition = self.definition
        once = definition.assignments[name] == 1 and name not in definition.parameters
        once = once and name not in definition.shared
        if isinstance(value, Group) or (isinstance(value, Stream) and value.setup):
            raise Misfit("a local cannot hold this")
        if not self.is_data(value):
            self._only_fixed.add(name)
            self._learn(name, value, once)
            return ""
        variable = self.variables.get(name)
        if variable is None:
            variable = self.declare(name, self._annotated(name) or self.type_of(value))
        if variable.type.base == "blank" and not self.type_of(value).is_float:
            variable.type = join(variable.type, self.type_of(value))
        elif variable.type.depth:
            variable.type = join(variable.type, Type("blank", 0, self.type_of(value).holes))
        code = self.convert(value, variable.type)
        variable.resident = once and code.resident
        if (isinstance(value, Known) or code.constant) and name not in definition.shared:
            self._learn(name, self.adapt(value, variable.type), once)
        else:
            self.known.pop(name, None)
        return f"{code.text} local.set {variable.local}"

    def _learn(self, name: str, value: Value, once: bool) -> None:
        self.known[name] = value
        if self.repeats or not once:
            self._learned.append(name)

    def is_data(self, value: Value) -> bool:
        if not isinstance(value, Known):
            return isinstance(value, Code)
        fixed = value.value
        return not isinstance(fixed, tuple) and self.program.constants.type_of(fixed) is not None

    def type_of(self, value: Value) -> Type:
        if isinstance(value, Code):
            return value.type
        if not isinstance(value, Known):
            raise Misfit("a tuple or a stream cannot stand here")
        if kind := self.program.constants.type_of(value.value):
            return kind
        raise Misfit(f"this {type(value.value).__name__} can only be a fixed value")

    def lower(self, value: Value) -> Code:
        """The value as it is natively."""
        if isinstance(value, Code):
            return value
        kind = self.type_of(value)
        assert isinstance(value, Known)
        if kind.depth:
            return self.program.constants.code(value.value, kind)
        number = repr(float(value.value)) if kind.is_float else wrapped(value.value)
        return Code(f"{kind.wasm}.const {number}", kind, True, True)

    def convert(self, value: Value, wanted: Type) -> Code:
        code = self.lower(value)
        given = code.type
        if given == wanted:
            return code
        if wanted.is_float and not given.depth and code.text != f"i64.const {NONE}":
            return code if given.is_float else Code(f"{code.text} f64.convert_i64_s", FLOAT)
        if wanted.is_float or not fits(given, wanted):
            raise Misfit(
                f"{wanted} is wanted, but this is {given if given.depth else _name(given)}"
            )
        return code.typed(join(given, wanted) if wanted.base == "blank" else wanted)

    def adapt(self, value: Value, wanted: Type) -> Value:
        """Converts a value, but leaves a fixed one fixed."""
        if not isinstance(value, Known):
            return self.convert(value, wanted)
        if not fits(self.type_of(value), wanted) or wanted.is_float:
            self.convert(value, wanted)
        return Known(float(value.value)) if wanted.is_float else value

    def word(self, value: Value) -> str:
        return self.convert(value, WORD).text

    def listed(self, value: Value) -> Code:
        code = self.lower(value)
        if code.type.depth:
            return code
        if code.type.base != "blank":
            raise Misfit(f"a list is wanted, but this is {code.type}")
        return code.typed(BLANK.listed)

    def hold(self, value: Value, copy: bool = False) -> tuple[str, Code]:
        """Instructions that evaluate it now, and the code that reads it afterwards."""
        code = self.lower(value)
        if code.constant or (code.simple and not copy):
            return "", code
        local = self.body.temporary(code.type.wasm)
        return f"{code.text} local.set {local} ", code.at(f"local.get {local}")

    def hold_all(self, values: Iterable[Value], copy: bool = False) -> tuple[str, list[Value]]:
        """The same for several values of any kind, in order."""
        setup, held = "", []
        for value in values:
            text = ""
            if isinstance(value, Code):
                text, value = self.hold(value, copy)
            elif isinstance(value, Stream):
                text, value = f"{value.setup} " if value.setup else "", Stream("", value.produce)
            elif isinstance(value, Group):
                text, items = self.hold_all(value.items, copy)
                value = Group(items)
            setup += text
            held.append(value)
        return setup, held

    def truth(self, value: Value) -> bool | str:
        """The answer if it is fixed, or else instructions that leave 0 or 1 as an i32."""
        if isinstance(value, Known):
            return bool(value.value)
        code = self.lower(value)
        if code.test:
            return code.test
        if code.type.depth:
            if code.span and code.simple:
                return code.span.length > 0
            return f"{code.text} i32.wrap_i64 i32.load i32.const 0 i32.ne"
        if code.type.is_float:
            return f"{code.text} f64.const 0 f64.ne"
        # None is the top bit alone, so one shift makes it 0.
        return f"{code.text} i64.const 1 i64.shl i64.const 0 i64.ne"

    def may_grow(self, xs: Code) -> None:
        if not xs.resident:
            self.body.allocations += 1
            self.body.escapes += self.is_lazy


def _name(scalar: Type) -> str:
    return "None" if scalar.base == "blank" else str(scalar)
