"""Lowers a procedure to one function of numbered blocks, which can stop to wait and go on later."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count

from rulekit.compiler import effects, hints
from rulekit.compiler.blocks import TARGET, blocks_in_order
from rulekit.compiler.expansion import Expansion
from rulekit.compiler.facts import longest
from rulekit.compiler.flow import Flow
from rulekit.compiler.lists import owned
from rulekit.compiler.nodes import Compiled, Invoke, Remark, Wait
from rulekit.compiler.packing import push
from rulekit.compiler.queue import Queue
from rulekit.compiler.unit import SourceLine, Unit, annotation
from rulekit.compiler.writer import UNCOUNTED_STEPS, Writer, blank
from rulekit.language.checked import statements as s
from rulekit.language.checked.statements import Label, Procedure, Statement
from rulekit.language.checked.values import Expr, Local
from rulekit.model.types import NUMBER, Type
from rulekit.runtime.program import Code
from rulekit.runtime.table import OVER, WAITING
from rulekit.runtime.words import shape_of

_WRITERS = effects.WRITERS | hints.WRITERS
Branches = list[tuple[Expr, list[Statement]]]


def compile_procedure(
    unit: Unit,
    queue: Queue,
    procedure: Procedure,
    callees: Mapping[Procedure, Compiled],
    is_test: bool = False,
    trial: int | None = None,
) -> tuple[Code, Compiled]:
    """A trial pays for itself, as does one among its own `callees`: the cost was not yet known."""
    w, expansion = Writer(unit, procedure.at), Expansion(unit, queue, callees)
    w.is_tried = procedure.is_tried
    body, blocks = expansion.procedure(procedure), _Blocks(w)
    for local in procedure.parameters:
        w.parameter(w.declare(local), local.type)
        w.owned.add(local)
        blocks.keep_alive(local)
    if is_test:
        w.parameter("test", NUMBER)
    blocks.write(body)
    waits = blocks.join()
    w.pay_on_entry(0 if procedure in callees or trial is not None else UNCOUNTED_STEPS)
    name = unit.name_of(procedure if trial is None else ("trial", trial))
    ends = expansion.ends_turn, expansion.ends_game
    return w.finish("W0", name=name), Compiled(name, waits, *ends, w.cost + 4)


class _Blocks:
    """`_live` has the names, with their types, that must outlast a wait that begins now."""

    def __init__(self, w: Writer) -> None:
        self.w = w
        self._live: list[tuple[str, Type]] = []
        self._flow = Flow()
        self._ids = count(1)
        self._blocks: list[tuple[int, list[SourceLine]]] = [(0, w.lines)]
        self._exits: dict[Label, int] = {}
        # For each point at which it waits, the lines that take its frame back and go on there.
        self._resumptions: list[list[SourceLine]] = []
        self._first_frame = len(w.unit.frames)

    def _jump(self, block: int) -> str:
        return f"b = @{block}@; continue"

    def _start(self, block: int) -> None:
        """Ends the current block by running on into this one."""
        self.w.lines = []
        self._blocks.append((block, self.w.lines))

    def keep_alive(self, local: Local) -> None:
        if local.used:
            self._live.append((self.w.names[local], local.type))

    @contextmanager
    def _scope(self) -> Iterator[None]:
        held = len(self._live)
        yield
        del self._live[held:]

    def write(self, statements: list[Statement]) -> None:
        with self._scope():
            for statement in statements:
                self._statement(statement)

    def _statement(self, statement: Statement) -> None:
        w = self.w
        w.cost += 2
        match statement:
            case s.Assign():
                new = statement.local not in w.names
                effects.assign(w, statement)
                if new:
                    self.keep_alive(statement.local)
            case s.If() if self._flow.shape(statement).split:
                self._split_if(statement)
            case s.If():
                self._plain_if(statement.branches, statement.otherwise)
            case s.Loop() if self._flow.shape(statement).split:
                self._split_loop(statement)
            case s.Loop():
                self._plain_loop(statement)
            case s.Block():
                self._block(statement)
            case Remark() if self._flow.shape(statement).split:
                self.write(statement.body)
            case Remark():
                with w.observing():
                    self.write(statement.body)
            case s.Leave(label=label):
                w.emit(self._jump(self._exits[label]) if label in self._exits else "break")
            case Wait(condition=condition):
                following = next(self._ids)
                with w.block(f"if {w.value(condition)}", condition.at):
                    self._suspend([SourceLine(0, self._jump(following), condition.at)])
                self._start(following)
            case Invoke():
                self._invoke(statement)
            case _:
                _WRITERS[type(statement)](w, statement)

    def _suspend(self, going_on: list[SourceLine]) -> None:
        w = self.w
        w.emit("start = len(t.stack)")
        taking = ["start = t.stack.pop(); at = start"]
        for name, kind in self._live:
            w.emit(push("t.stack", name, kind))
            if depth := kind.depth:
                taking.append(f"{name} = take{depth}(t.stack, at); at = skip(t.stack, at, {depth})")
            else:
                taking.append(f"{name} = t.stack[at]; at += 1")
        w.emit(f"t.stack.append(start); t.stack.append({len(w.unit.frames)}); return {WAITING}")
        w.unit.frames.append([shape_of(kind) for _, kind in self._live])
        taking.append("del t.stack[start:]")
        self._resumptions.append([SourceLine(0, text, w.origin) for text in taking] + going_on)

    def _invoke(self, call: Invoke) -> None:
        w, callee = self.w, call.callee
        function, status = callee.name, w.declare(call.status)
        arguments = [owned(w, value, w.value(value)) for value in call.arguments]
        with w.deeper("depth", callee.circle, call.at):
            w.emit(f"{status} = {function}({', '.join(['t', *arguments])})", call.at)
        w.cost += callee.cost
        if callee.waits:
            self._start(returned := next(self._ids))
            # A procedure that goes on takes its arguments from its frame.
            unread = ", ".join(["t", *(blank(value.type) for value in call.arguments)])
            calling = f"{status} = {function}({unread})"
            if callee.circle:
                calling = f"t.depth += 1; {calling}; t.depth -= 1"
            again = calling, self._jump(returned)
            with w.block(f"if {status} == {WAITING}"):
                self._suspend([SourceLine(0, text, call.at) for text in again])
        if callee.ends_game:
            w.emit(f"if {status} == {OVER}: return {OVER}")

    def _plain_if(self, branches: Branches, otherwise: list[Statement]) -> None:
        if not branches:
            self.write(otherwise)
            return
        (condition, body), *rest = branches
        with self.w.block(f"if {self.w.value(condition)}", condition.at):
            self.write(body)
        if rest or otherwise:
            with self.w.block("else"):
                self._plain_if(rest, otherwise)

    def _split_if(self, statement: s.If) -> None:
        w, end = self.w, next(self._ids)
        for number, (condition, body) in enumerate(statement.branches, 1):
            test = w.value(condition)
            if not self._flow.is_split(body):
                with w.block(f"if {test}", condition.at):
                    self.write(body)
                    w.emit(self._jump(end))
                continue
            last = number == len(statement.branches) and not statement.otherwise
            following = end if last else next(self._ids)
            w.emit(f"if not {test}: {self._jump(following)}", condition.at)
            self.write(body)
            if not last:
                w.emit(self._jump(end))
                self._start(following)
        self.write(statement.otherwise)
        self._start(end)

    def _block(self, block: s.Block) -> None:
        left = any(block.label in self._flow.shape(inner).leaves for inner in block.body)
        if left:
            self._exits[block.label] = next(self._ids)
        self.write(block.body)
        if left:
            self._start(self._exits[block.label])

    def _rounds(self, loop: s.Loop) -> None:
        unit = self.w.unit
        most = longest(unit.rewrite(loop.source), unit.layout) if loop.source else None
        with self.w.rounds(most, loop.at):
            self.write(loop.body)

    def _items(self, source: Expr, element: Local) -> str:
        self.w.owned.add(element)
        return self.w.store(owned(self.w, source, self.w.value(source)), source.type)

    def _plain_loop(self, loop: s.Loop) -> None:
        header = "while True"
        if loop.source and loop.element:
            items = self._items(loop.source, loop.element)
            header = f"for {self.w.declare(loop.element)} in {items}"
        with self.w.block(header, loop.at):
            self._rounds(loop)

    def _split_loop(self, loop: s.Loop) -> None:
        w, head = self.w, next(self._ids)
        self._exits[loop.label] = end = next(self._ids)
        with self._scope():
            if loop.source and loop.element:
                items, index = self._items(loop.source, loop.element), w.store("0")
                self._start(head)
                w.emit(f"if {index} == len({items}): {self._jump(end)}")
                element = f"{w.declare(loop.element)}: {annotation(loop.element.type)}"
                w.emit(f"{element} = {items}[{index}]; {index} += 1")
                self._live += [(items, loop.source.type), (index, NUMBER)]
                self.keep_alive(loop.element)
            else:
                self._start(head)
            self._rounds(loop)
        w.emit(self._jump(head))
        self._start(end)

    def join(self) -> bool:
        """Puts the blocks in the writer, after those that resume. Tells whether there are such."""
        w, resuming = self.w, self._resumptions
        blocks, numbers = blocks_in_order(self._blocks, [lines[-1].text for lines in resuming])
        w.lines = []
        if not any("@" in line.text for lines in resuming + blocks for line in lines):
            w.splice(blocks[0])
            return False
        entry = len(resuming)
        w.emit(
            f"b = t.stack.pop() - {self._first_frame} if t.stack else {entry}" if entry else "b = 0"
        )
        with w.block("while True"), w.block("match b"):
            for number, lines in enumerate(resuming + blocks):
                with w.block(f"case {number}"):
                    w.splice(lines)
        w.lines = [
            line._replace(text=TARGET.sub(lambda to: str(entry + numbers[int(to[1])]), line.text))
            for line in w.lines
        ]
        return bool(resuming)
