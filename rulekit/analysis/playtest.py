"""Validation by play: shares a budget of moves among the settings, and says what came of it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rulekit.analysis.endless_games import is_trapped, never_ends, outlasted
from rulekit.analysis.findings import Findings, Key, key_of, with_help
from rulekit.analysis.leaks import find_leak
from rulekit.analysis.narration import WATCHED_MOVES, last_moves
from rulekit.analysis.settings import Setting
from rulekit.analysis.trial import Trial
from rulekit.api.examples import Reached
from rulekit.api.rulebook import Rulebook
from rulekit.language.syntax.logical_lines import logical_lines
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.source import Span

# All of these count moves as `Trial.spent` does. The first two are shared among the settings.
_QUICK, _LEAST_QUICK = 48_000, 500
_WATCHED, _LEAST_WATCHED = 6_000, 60
_CUT_OFF = 2_000
_LONG_GAMES, _ONE_LONG_GAME = 20_000, 1_000_000
_RARITIES = 80_000
_NEAR_THE_LIMIT = 40_000

_MOVES_BETWEEN_SAMPLES = 3
_MOVES_LISTED_IN_A_MOVE = 8
# Beside games that all end within this many moves, one that outlasts the limit is stuck.
_SHORT_GAME = 5_000
_GAMES_FOR_A_WARNING = 20


class Playtest:
    """`command` gives the command that plays one game again, from its setting and seed."""

    def __init__(
        self,
        rulebooks: dict[Setting, Rulebook],
        reached: Reached,
        findings: Findings,
        command: Callable[[Setting, int | None], str],
    ) -> None:
        self._rulebooks, self._reached = rulebooks, reached
        self._findings, self._command = findings, command
        self._seeds = dict.fromkeys(rulebooks, 0)
        self._lengths: dict[Setting, list[int]] = {setting: [] for setting in rulebooks}
        self._unfinished: dict[Setting, Trial] = {}
        self._spare = _NEAR_THE_LIMIT
        self._shortest: dict[Key, tuple[int, Setting, int, Diagnostic]] = {}

    def run(self, games: int | None) -> None:
        """Plays so many games in each setting, or else as many as the budget allows."""
        share = max(_QUICK // len(self._rulebooks), _LEAST_QUICK)
        watched = max(_WATCHED // len(self._rulebooks), _LEAST_WATCHED)
        for setting in self._rulebooks:
            spent = 0
            while spent < share if games is None else self._seeds[setting] < games:
                trial = self._quick_game(setting, share if games is None else _CUT_OFF)
                spent += trial.spent
                # Each such game would take seconds, and show the same.
                if any(found.code == "endless-loop" for found in trial.faults):
                    break
            else:
                self._watch(setting, max(watched, games or 0))
        if not self._findings.failed:
            self._follow_long_games(
                max(_LONG_GAMES, (games or 0) * len(self._seeds) * _CUT_OFF // 2)
            )
        if not self._findings.failed:
            self._seek_rarities()
        for moves, setting, seed, found in self._shortest.values():
            trial = Trial(self._rulebooks[setting].program(setting.players), seed, watched=True)
            story = "" if found.code == "never-ends" else last_moves(trial, moves)
            told = replace(with_help(found, story), reproduce=self._command(setting, seed))
            self._findings.improve(told)

    def _note(self, setting: Setting, trial: Trial, diagnostics: Iterable[Diagnostic]) -> None:
        moves = trial.table.move_count
        for found in diagnostics:
            self._findings.add([found], setting)
            known = self._shortest.get(key_of(found))
            if known is None or moves < known[0]:
                self._shortest[key_of(found)] = (moves, setting, trial.seed, found)

    def _go_on(self, setting: Setting, trial: Trial, budget: int) -> None:
        trial.play(budget, reached=self._reached)
        self._note(setting, trial, trial.faults)
        if trial.table.over:
            self._lengths[setting].append(trial.table.move_count)

    def _quick_game(self, setting: Setting, budget: int) -> Trial:
        self._seeds[setting] += 1
        trial = Trial(self._rulebooks[setting].program(setting.players), self._seeds[setting])
        self._go_on(setting, trial, budget)
        if trial.going:
            self._unfinished.setdefault(setting, trial)
        return trial

    def _watch(self, setting: Setting, budget: int) -> None:
        """Plays with events and memory, which only `say` and secrets need."""
        rulebook, seed = self._rulebooks[setting], 0

        def inspect(trial: Trial) -> None:
            nonlocal budget
            if (trial.table.move_count + trial.seed) % _MOVES_BETWEEN_SAMPLES == 0:
                leak, listed = find_leak(rulebook.rules, trial.table, trial.seed)
                budget -= listed // _MOVES_LISTED_IN_A_MOVE
                self._note(setting, trial, [leak] if leak else [])

        while budget > 0:
            seed += 1
            trial = Trial(rulebook.program(setting.players), seed, watched=True)
            trial.play(min(budget, WATCHED_MOVES), inspect)
            self._note(setting, trial, trial.faults)
            budget -= trial.spent
            # Each such game would take seconds, and show the same.
            if any(found.code == "endless-loop" for found in trial.faults):
                return
            # Where listing takes most of the steps allowed, another position may take them all.
            if trial.dearest > limits.STEPS_BETWEEN_MOVES // 2:
                budget, self._spare = budget + self._spare, 0

    def _follow_long_games(self, budget: int) -> None:
        """Plays on some games that were cut off, to their end or to the limit on moves."""
        followed = set()
        for setting, trial in self._unfinished.items():
            if budget <= 0:
                return
            followed.add(setting)
            budget += trial.spent
            self._go_on(setting, trial, _ONE_LONG_GAME)
            budget -= trial.spent
            if outlasted(trial) and (self._should_have_ended() or is_trapped(trial)):
                found = never_ends(self._rulebooks[setting], trial)
                self._note(setting, trial, [found])
                self._findings.leave_open(found, self._unfinished.keys() - followed)

    def _should_have_ended(self) -> bool:
        """Not if aimless games are long anyway, or if only a test has shown how to end one."""
        lengths = [length for lengths in self._lengths.values() for length in lengths]
        return max(lengths) <= _SHORT_GAME if lengths else not self._reached.endings

    def _missing(self, setting: Setting) -> dict[tuple[str, str], Span]:
        rulebook = self._rulebooks[setting]
        missing = {
            ("action", offer.action.name): offer.action.span
            for ask in rulebook.program(setting.players).asks
            for offer in ask.offers
            if offer.action.name not in self._reached.actions
        }
        for ending in rulebook.checked(setting.players).rules.endings:
            if ending.name not in self._reached.endings:
                missing["ending", ending.name] = ending.span
        checked = rulebook.checked(setting.players)
        for name, carried in checked.names.box.carried.items():
            for piece, cell in carried.cells.items():
                label = checked.rules.layout.labels[piece]
                if (name, label) not in self._reached.rules and logical_lines(cell.text):
                    missing["rule", f"the {name} of {label}"] = cell.span
        # A base's own tests do not run here, and they may be what reaches its rarities.
        inherited = rulebook.files.inherited
        return {key: span for key, span in missing.items() if span.source.name not in inherited}

    def _seek_rarities(self) -> None:
        """Spends more on the settings with an action, ending or card's rule not yet reached."""
        wanted, budget = list(self._rulebooks), _RARITIES
        while budget > 0 and (wanted := [setting for setting in wanted if self._missing(setting)]):
            for setting in wanted:
                trial = self._quick_game(setting, _CUT_OFF)
                budget -= trial.spent
                if trial.faults:
                    return
        homes: dict[tuple[str, str], list[Setting]] = {}
        missing = {setting: self._missing(setting) for setting in wanted}
        for setting in wanted:
            for key in missing[setting]:
                homes.setdefault(key, []).append(setting)
        for key, settings in homes.items():
            games = [len(self._lengths[setting]) for setting in settings]
            # What comes late in a game cannot be missed unless games have run their course.
            is_sure = all(games) and sum(games) >= _GAMES_FOR_A_WARNING
            if is_sure or key[0] == "rule":
                played = sum(games) if is_sure else sum(self._seeds[own] for own in settings)
                found = _unreached(*key, missing[settings[0]][key], played)
                found = found if is_sure else replace(found, severity="advice")
                self._findings.add([replace(found, reproduce=self._command(settings[0], None))])


def _unreached(kind: str, name: str, span: Span, games: int) -> Diagnostic:
    where = f"in any test or in {games:,} random games"
    if kind == "rule":
        advice = "Check that the piece can come into play. If it is just rare, add a test for it."
        return Diagnostic("never-run", f"{name} never runs, {where}", span, advice, "warning")
    if kind == "action":
        message = f"the action {name} is never offered, {where}"
        advice = "Check its choices and requirements. If it is just rare, add a test that plays it."
        return Diagnostic("never-offered", message, span, advice, "warning")
    message = f'the ending "{name}" is never reached, {where}'
    advice = "Check its `when`, and the endings above it. If it is just rare, add a test for it."
    return Diagnostic("never-reached", message, span, advice, "warning")
