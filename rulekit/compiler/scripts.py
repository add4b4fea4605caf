"""Lowers a script to one function of numbered blocks, which can stop at an ask and go on later."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import count

from rulekit.compiler import effects
from rulekit.compiler.blocks import TARGET, blocks_in_order
from rulekit.compiler.facts import longest
from rulekit.compiler.flow import Flow
from rulekit.compiler.unit import Unit
from rulekit.compiler.writer import UNCOUNTED_STEPS, Line, likely, tuple_of
from rulekit.language.checked import (
    Asked,
    Assign,
    Block,
    Effect,
    Expr,
    If,
    Label,
    Leave,
    Local,
    Located,
    Loop,
    SetVariable,
    Statement,
)
from rulekit.model import types
from rulekit.model.program import Code
from rulekit.model.types import Type

Branches = list[tuple[Expr, list[Statement]]]


class Script:
    """`live` lists the Python names, with their types, that must outlast an ask made now."""

    def __init__(
        self,
        unit: Unit,
        origin: Located,
        write_ask: Callable[["Script", Asked], None],
        more_effects: dict[str, Callable[["Script", Effect], None]],
    ) -> None:
        self.w, _ = unit.writer(origin)
        self.live: list[tuple[str, Type]] = []
        self._write_ask, self._more_effects = write_ask, more_effects
        self._flow = Flow()
        self._ids = count(1)
        self._blocks: list[tuple[int, list[Line]]] = [(0, self.w.lines)]
        self._exits: dict[Label, int] = {}
        self._resumptions: list[tuple[int, str]] = []

    def new_block(self) -> int:
        return next(self._ids)

    def jump(self, block: int) -> str:
        return f"b = @{block}@; continue"

    def start(self, block: int) -> None:
        """Ends the current block by running on into this one."""
        self.w.lines = []
        self._blocks.append((block, self.w.lines))

    def suspend(self, number: int, block: int, answer: str) -> tuple[Type, ...]:
        """Returns to the driver from the ask with this number. The next call goes on at `block`."""
        frame = tuple_of([name for name, _ in self.live])
        self.w.emit(f"t.frame, t.block = {frame}, {number}")
        self.w.emit("return")
        self._resumptions.append((number, f"{frame} = t.frame; {answer} = t.answer; b = @{block}@"))
        return tuple(kind for _, kind in self.live)

    def keep_alive(self, local: Local) -> None:
        self.live.append((self.w.names[local], local.type))

    @contextmanager
    def scope(self) -> Iterator[None]:
        held = len(self.live)
        yield
        del self.live[held:]

    def write(self, statements: list[Statement]) -> None:
        with self.scope():
            for statement in statements:
                self.statement(statement)

    def statement(self, statement: Statement) -> None:
        w = self.w
        w.cost += 2
        match statement:
            case Assign():
                new = statement.local not in w.names
                effects.assign(w, statement)
                if new:
                    self.keep_alive(statement.local)
            case SetVariable():
                effects.set_variable(w, statement)
            case Effect() if statement.name in self._more_effects:
                self._more_effects[statement.name](self, statement)
            case Effect():
                effects.write_effect(w, statement)
            case If() if self._flow.shape(statement).split:
                self._split_if(statement)
            case If():
                self._native_if(statement.branches, statement.otherwise)
            case Loop() if self._flow.shape(statement).split:
                self._split_loop(statement)
            case Loop():
                self._native_loop(statement)
            case Block():
                self._block(statement)
            case Leave():
                label = statement.label
                w.emit(self.jump(self._exits[label]) if label in self._exits else "break")
            case Asked():
                with self.scope():
                    self._write_ask(self, statement)

    def _native_if(self, branches: Branches, otherwise: list[Statement]) -> None:
        if not branches:
            self.write(otherwise)
            return
        (condition, body), *rest = branches
        with self.w.block(f"if {self.w.value(condition)}", condition.at):
            self.write(body)
        if rest or otherwise:
            with self.w.block("else"):
                self._native_if(rest, otherwise)

    def _split_if(self, statement: If) -> None:
        w, end = self.w, self.new_block()
        for number, (condition, body) in enumerate(statement.branches, 1):
            test = w.value(condition)
            if not self._flow.is_split(body):
                with w.block(f"if {test}", condition.at):
                    self.write(body)
                    w.emit(self.jump(end))
                continue
            last = number == len(statement.branches) and not statement.otherwise
            following = end if last else self.new_block()
            w.emit(f"if not {test}: {self.jump(following)}", condition.at)
            self.write(body)
            if not last:
                w.emit(self.jump(end))
                self.start(following)
        self.write(statement.otherwise)
        self.start(end)

    def _block(self, block: Block) -> None:
        left = any(block.label in self._flow.shape(inner).leaves for inner in block.body)
        if left:
            self._exits[block.label] = self.new_block()
        self.write(block.body)
        if left:
            self.start(self._exits[block.label])

    def _counted(self, loop: Loop) -> None:
        """The body of a loop, which pays for each round as it begins."""
        w = self.w
        lines, start, before = w.lines, len(w.lines), w.cost
        self.write(loop.body)
        most = longest(w.unit.rewrite(loop.source), w.unit.layout) if loop.source else None
        each = w.cost - before + 1
        if most is not None and most * each <= UNCOUNTED_STEPS:
            w.cost = before + most * each
            return
        if w.unit.eliminates or not self._flow.always_moves(loop):
            lines[start:start] = w.fuel_lines(str(likely(each)), loop.at)
        w.cost = before

    def _native_loop(self, loop: Loop) -> None:
        w = self.w
        if loop.source is None or loop.element is None:
            with w.block("while True", loop.at):
                self._counted(loop)
            return
        items, most = w.atom(loop.source), longest(w.unit.rewrite(loop.source), w.unit.layout)
        with w.loop(w.declare(loop.element), items, most, loop.at):
            self.write(loop.body)

    def _split_loop(self, loop: Loop) -> None:
        w, head = self.w, self.new_block()
        self._exits[loop.label] = end = self.new_block()
        with self.scope():
            if loop.source and loop.element:
                items, index = w.store(w.value(loop.source)), w.store("0")
                self.start(head)
                w.emit(f"if {index} == len({items}): {self.jump(end)}")
                w.emit(f"{w.declare(loop.element)} = {items}[{index}]")
                w.emit(f"{index} += 1")
                self.live += [(items, loop.source.type), (index, types.NUMBER)]
                self.keep_alive(loop.element)
            else:
                self.start(head)
            self._counted(loop)
        w.emit(self.jump(head))
        self.start(end)

    def finish(self, parameters: list[str]) -> Code:
        w = self.w
        w.emit("return")
        blocks, numbers = blocks_in_order(self._blocks, [text for _, text in self._resumptions])
        w.lines = []
        w.emit("b = 0")
        if self._resumptions:
            with w.block("if t.block"):
                for number, restoring in self._resumptions:
                    w.emit(f"if t.block == {number}: {restoring}")
        if w.playout:
            w.emit("moves = t.move_count")
        with w.block("try") if w.playout else nullcontext(), w.block("while True"):
            self._dispatch(list(enumerate(blocks)))
        if w.playout:
            w.emit("finally: t.move_count = moves")
        for line in w.lines:
            if "@" in line.text:
                line.text = TARGET.sub(lambda found: str(numbers[int(found[1])]), line.text)
        return w.unit.finish(w, parameters)

    def _dispatch(self, blocks: list[tuple[int, list[Line]]]) -> None:
        """A search tree, laid out so that each block runs on into the next."""
        while len(blocks) > 3:
            half = len(blocks) // 2
            with self.w.block(f"if b < {blocks[half][0]}"):
                self._dispatch(blocks[:half])
            blocks = blocks[half:]
        for number, lines in blocks:
            with self.w.block(f"if b == {number}"):
                self.w.splice(lines)
