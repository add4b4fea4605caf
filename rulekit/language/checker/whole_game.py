"""Checks a whole game for one player count."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rulekit.language.box.boards import make_boards, type_cells
from rulekit.language.box.fronts import CellSettings
from rulekit.language.box.inventory import Box, spec_of, word_at
from rulekit.language.box.options import Option
from rulekit.language.box.pieces import PiecePlan, make_pieces, plan_pieces
from rulekit.language.box.sheet_checks import check_sheets
from rulekit.language.box.sizes import Constants
from rulekit.language.box.teams import check_seen_by_team, fix_teams
from rulekit.language.box.zones import make_zones
from rulekit.language.checked.rules import Ending, Rules
from rulekit.language.checked.statements import (
    EndGame,
    Statement,
)
from rulekit.language.checked.values import (
    Definition,
    Expr,
    Local,
    Located,
    OnTurn,
    Otherwise,
    constant,
    read,
    unknown,
)
from rulekit.language.checker import asks, declarations, idle, triggers
from rulekit.language.checker.attributes import type_names
from rulekit.language.checker.branches import split_if
from rulekit.language.checker.calls import use_scoring_row
from rulekit.language.checker.carried_rules import read_carried, use_carried
from rulekit.language.checker.carried_steps import run_carried
from rulekit.language.checker.coercion import as_list_of, check_condition, check_one
from rulekit.language.checker.conditionals import chain
from rulekit.language.checker.definitions import CheckResult, check_value, use_definition
from rulekit.language.checker.expressions import check_expression
from rulekit.language.checker.faces import check_faces
from rulekit.language.checker.plans import check_planned_moves, plans_in
from rulekit.language.checker.scope import Names, Recorder, Scope
from rulekit.language.checker.statements import check_block
from rulekit.language.checker.steps import is_for_tests, run_step
from rulekit.language.checker.teams import use_team
from rulekit.language.checker.variables import declare_variables, place_pieces
from rulekit.language.checker.wordings import guard_wordings
from rulekit.language.mistakes import Mistakes, echoes_in
from rulekit.language.syntax.parser import Parser, Syntax
from rulekit.model import types
from rulekit.model.diagnostics import Diagnostic, Report
from rulekit.model.functions import Signature
from rulekit.model.layout import Layout
from rulekit.model.types import Type, Value
from rulekit.reader import Mapping, Node, Scalar

_MOST_PASSES = 10
_WINNERS = types.list_of(types.PLAYER.or_none())


@dataclass(frozen=True)
class Setting:
    """What is settled before the rules are checked."""

    game: Mapping
    parser: Parser
    functions: dict[str, Signature]
    options: dict[str, tuple[Option, Value]]
    player_range: range
    cells: dict[str, str]
    reading: int
    # The names of the files that came with a game that this one extends.
    inherited: frozenset[str]
    recorder: Recorder | None = None


@dataclass(frozen=True)
class CheckedGame:
    rules: Rules
    names: Names
    # Warnings, by section and name, that hold only if nothing else uses the name either.
    never_used: dict[idle.Key, Diagnostic]
    cells: CellSettings
    plans: list[PiecePlan]

    def check_test(self, rule: Node | None) -> tuple[list[Statement], set[tuple[str, str]]]:
        """A test's statements, and the names that they use. Raises RuleError."""

        def check(names: Names) -> list[Statement]:
            scope = _on_turn(Scope(names, in_test=True), self.rules)
            scope = replace(scope, cannot_ask="a test makes its moves with `play`")
            return scope.block(names.parser.statements(rule))

        def fresh(own_report: Report, widened: dict[Located, Type]) -> Names:
            # A definition that only tests use may be faulty, and each of them must find that out.
            return replace(
                self.names,
                report=own_report,
                parser=parser,
                widened=widened,
                definitions=dict(self.names.definitions),
                # A test has its own, so that what it passes has no bearing on the game's.
                procedures={},
                legalities={},
                typed_apart={},
                used=set(),
                running=[],
                unfinished={},
                size=0,
            )

        report = Report()
        parser = Parser(report)
        names, statements = _until_settled(fresh, check, report, echoes_in(self.names.game))
        report.raise_errors()
        self.names.definitions.update(names.definitions)
        return statements, names.used


def check_game(setting: Setting, players: int, report: Report) -> CheckedGame:
    """Reports every mistake. Raises RuleError only for one that stops the checking.

    Raises UsageError if a cell is set that the game does not have.
    """
    game = setting.game
    layout = Layout(word_at(game, "name"), players)
    values = {name: value for name, (_, value) in setting.options.items()}
    declarations.check_numbers(game, report)
    withheld = echoes_in(game)
    box = Box(layout, Constants(setting.parser, values, players), Mistakes(withheld))
    plans = plan_pieces(game, box, cells := CellSettings(setting.cells))
    if not box.report.failed:
        cells.check_applied()
    fix_teams(game, setting.parser, box)
    for section in ("zones", "boards", "pieces", "variables", "actions"):
        check_seen_by_team(game.mapping(section), game, box)
    if any(spec_of(entry.value).get("each") for entry in game.mapping("zones")):
        box.settle_types()
    make_zones(game, box)
    make_boards(game, box)
    box.settle_types()
    type_cells(box)
    for plan in plans:
        make_pieces(plan, box)
    layout.has_secret_actions = any(
        word_at(spec_of(entry.value), "seen_by", "everyone") != "everyone"
        for entry in game.mapping("actions")
    )

    def fresh(own_report: Report, widened: dict[Located, Type]) -> Names:
        layout.variables = []
        names = Names(
            game,
            layout,
            setting.parser,
            own_report,
            setting.functions,
            setting.options,
            setting.player_range[-1],
            box,
            setting.reading,
            setting.inherited,
            setting.recorder.check if setting.recorder else check_expression,
            check_block,
            widened,
            setting.recorder,
        )
        names.excused |= box.excused
        names.used |= {("options", name) for name in box.constants.used} | box.changed_rows
        option_types = [option.type for option, _ in setting.options.values()]
        results = [f.returns for f in setting.functions.values() if f.plugin and f.returns]
        for kind in (*layout.attributes.values(), type_names(layout), *option_types, *results):
            if kind.kind == "name":
                names.declare_names(kind)
            elif kind.innermost.kind == "name" and kind not in results:
                names.declare_names(kind.innermost)
        return names

    report.extend(box.report.diagnostics)
    names, (rules, unused) = _until_settled(fresh, _check_rules, report, withheld)
    report.extend(box.report.diagnostics)
    if setting.reading > 1:
        check_sheets(plans, box, names.used, report)
    return CheckedGame(rules, names, unused | box.idle_rows, cells, plans)


def _until_settled(
    fresh: Callable[[Report, dict[Located, Type]], Names],
    check: Callable[[Names], Value],
    report: Report,
    withheld: frozenset[str] = frozenset(),
) -> tuple[Names, Value]:
    """The rules are checked again if a `set` widens a `let`, or a definition uses itself."""
    widened: dict[Located, Type] = {}
    for _ in range(_MOST_PASSES):
        before, names = dict(widened), fresh(Mistakes(withheld), widened)
        result = check(names)
        if widened == before:
            break
    else:
        growing = next(node for node, kind in widened.items() if before.get(node) != kind)
        names.report.error("wrong-type", growing.span, "what this holds keeps changing its type")
    report.extend(names.report.diagnostics)
    return names, result


def _check_rules(names: Names) -> tuple[Rules, dict[idle.Key, Diagnostic]]:
    game, scope = names.game, Scope(names)
    declarations.read_routines(names)
    declarations.check_declarations(names)
    triggers.attach_triggers(names)
    read_carried(names)
    declarations.declare_listed_names(scope)
    for zone in names.layout.zones.values():
        if zone.keys:
            names.declare_keys(zone.keys)
            names.used.add(("attributes", zone.keys.noun))
    first_values = declare_variables(scope)
    lay_out = place_pieces(scope) + first_values
    script = scope.block(names.parser.statements(game.get("setup")))
    turns = game.get("turns")
    if turns is None:
        advice = "Add `turns`, with lines such as `take turns:` and `ask player to …`."
        scope.error(
            "missing-key", game, "the game has no `turns`, so nobody would ever move", advice
        )
    triggers.check_crossings(names)
    in_play = replace(scope, checks_endings=True, fires=True, drains=True, in_turns=True)
    script += in_play.block(names.parser.statements(turns))
    script.append(EndGame(turns or game))
    scoring = {}
    for row in names.routines["scoring"].values():
        player = Local(types.PLAYER)
        scoring[row.name] = Definition(
            (player,), use_scoring_row(scope, row, read(player, row), row)
        )
    invariants = {
        entry.key.text: (
            entry.key.span,
            Definition((), check_value(_on_turn(scope, entry.key), entry.value, check_condition)),
        )
        for entry in game.mapping("always")
    }
    estimate = _of_player(
        scope,
        game.mapping("bots").get("estimate"),
        lambda s, node: check_one(s, node, types.NUMBER),
    )
    teams = {
        name: Definition((), use_team(scope, team, team))
        for name, team in names.routines["teams"].items()
    }
    endings = _endings(scope)
    rules = Rules(
        names.layout,
        game.span,
        lay_out,
        script,
        scoring,
        endings,
        invariants,
        estimate,
        teams,
        [procedure for _, procedure in names.firings.values()],
        names.crossings,
        tuple(names.carried),
        names.trials,
        tuple(plans_in(game).entries),
    )
    guard_wordings(names)
    check_faces(names)
    unused = idle.never_used(names)
    _check_unreached(scope)
    check_planned_moves(names)
    idle.warn_of_no_effect(names)
    return rules, unused


def _on_turn(scope: Scope, at: Located) -> Scope:
    return scope.binding("player", OnTurn(types.PLAYER, at))


def _of_player(scope: Scope, rule: Node | None, result: CheckResult) -> Definition | None:
    if rule is None:
        return None
    player = Local(types.PLAYER)
    return Definition((player,), check_value(scope.binding("player", player), rule, result))


def _endings(scope: Scope) -> list[Ending]:
    endings = []
    for entry in scope.names.game.mapping("end"):
        spec = spec_of(entry.value)
        when = _of_player(scope, spec.get("when"), check_condition)
        winners = _of_player(scope, spec.get("winners"), _winners)
        player = Local(types.PLAYER)
        closing = replace(
            scope.binding("player", player), cannot_ask="the game is ending", is_ending=True
        )
        body = closing.block(scope.names.parser.statements(spec.get("do")))
        endings.append(Ending(entry.key.text, entry.key.span, when, winners, player, body))
    return endings


def _winners(scope: Scope, node: Syntax) -> Expr:
    """None is a draw and becomes [none], unlike an empty list, which is a shared loss."""
    if node.kind == "group":
        return _winners(scope, node.parts[0])
    if node.kind == "if":
        conditions, branches = split_if(node)
        tests = [check_condition(scope, condition) for condition in conditions]
        return chain(scope, node, tests, [_winners(scope, b) for b in branches], _WINNERS)
    value = scope.check(node, types.PLAYERS)
    winners = as_list_of(scope, value, "player")
    if value.type.kind == "list":
        return winners
    return Otherwise(_WINNERS, node, winners, constant((None,), _WINNERS, node))


def _check_unreached(scope: Scope) -> None:
    """A rule that nothing runs is still checked, as far as it can be without its arguments."""
    names = scope.names
    scope = replace(scope.binding("player", Local(types.PLAYER)), end_turn=True)
    # What such a rule passes must have no bearing on the procedures that do run.
    names.procedures, names.legalities = {}, {}
    triggers.check_unfired(scope)
    for name, whole in names.routines["carried"].items():
        if ("carried", name) not in names.used:
            this: Expr = read(Local(types.PIECE), whole)
            given: list[Expr] = [unknown(whole) for _ in whole.parameters[1:]]
            if names.box.carried[name].kind == "step":
                run_carried(scope, name, [this, *given], whole)
            else:
                use_carried(scope, this, name, given, whole)
    for section in ("actions", "steps", "define"):
        for routine in names.routines[section].values():
            if (section, routine.name) in names.used:
                continue
            values: list[Expr] = [unknown(routine) for _ in routine.parameters]
            if section == "define":
                use_definition(scope, routine, values, routine)
            elif section == "steps":
                run_step(
                    replace(scope, in_test=is_for_tests(scope, routine)), routine, values, routine
                )
            else:
                word = Syntax("word", Scalar(routine.name, routine.span), 0, len(routine.name))
                asks.offer_action(scope, word, values)
