"""Aladdins Erbe against a second statement of its rules, which reads only views."""

import random
from collections import Counter
from itertools import islice, permutations

import pytest
from engine.matches import load, zone
from rule_sheets.seeing import cells

# Columns and rows count from the top left here, unlike the game's own.
ENTRANCES = {1: (5, 1), 2: (9, 1), 3: (13, 6), 4: (9, 11), 5: (5, 11), 6: (1, 6)}
PATHS = {(x, y) for x in range(1, 14) for y in range(1, 12) if x % 2 or y % 2}
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def name_of(square):
    return f"{'abcdefghijklm'[square[0] - 1]}{12 - square[1]}"


def square_of(name):
    return ord(name[0]) - ord("a") + 1, 12 - int(name[1:])


def values(pieces):
    return [piece["attributes"]["value"] for piece in pieces]


class Cave:
    """What a spectator sees."""

    def __init__(self, state):
        view = state.view(None)
        self.dice, self.arena = values(zone(view, "cup")), values(zone(view, "arena"))
        self.kinds = [
            {piece["attributes"]["kind"] for piece in zone(view, f"P{seat + 1}.hoard")}
            for seat in range(state.players)
        ]
        self.guards = {
            cell["pieces"][0]["attributes"]["kind"]: cell["attributes"]["number"]
            for cell in cells(view, "guards")
        }
        self.wizards, self.treasures = {}, {}
        for cell in cells(view, "cave"):
            square = cell["column"], 12 - cell["row"]
            for piece in cell["pieces"]:
                if piece["type"] == "figure":
                    self.wizards[piece["owner"], piece["attributes"]["value"]] = square
                else:
                    assert "value" not in piece["attributes"]
                    self.treasures[square] = piece["attributes"]["kind"]
        self.standing = {square: wizard for wizard, square in self.wizards.items()}

    def ends(self, trail, left):
        if not left:
            yield trail[-1]
            return
        x, y = trail[-1]
        for square in [(x + dx, y + dy) for dx, dy in STEPS]:
            passable = left == 1 or square not in self.standing
            if square in PATHS and square not in trail and passable:
                yield from self.ends([*trail, square], left - 1)

    def goals(self, wizard, distance):
        if wizard in self.wizards:
            return self.ends([self.wizards[wizard]], distance)
        door = ENTRANCES[wizard[1]]
        return [] if distance > 1 and door in self.standing else self.ends([door], distance - 1)

    def may_stop(self, seat, square):
        if square not in self.standing:
            return True
        rival = self.standing[square][0]
        return rival != seat and bool(self.kinds[seat] & self.kinds[rival])

    def walks(self, seat):
        return {
            f"walk {who} {far} {name_of(goal)}"
            for who, far in set(permutations(self.dice, 2))
            for goal in self.goals((seat, who), far)
            if self.may_stop(seat, goal)
        }

    def prizes_from(self, square, wizard):
        """The treasures that a wizard would win by walking there."""
        x, y = square
        for dx, dy in STEPS:
            kind = self.treasures.get((x + dx, y + dy))
            owner, value = self.standing.get((x + 2 * dx, y + 2 * dy), (None, 0))
            friendly = owner == wizard[0] and value != wizard[1]
            if kind and friendly and value + wizard[1] >= self.guards[kind]:
                yield name_of((x + dx, y + dy))


def hoard(state, seat):
    """The value of each kind, as its owner sees it."""
    pieces = zone(state.view(seat), f"P{seat + 1}.hoard")
    return {piece["attributes"]["kind"]: piece["attributes"]["value"] for piece in pieces}


def eager_move(state, chance):
    """Random, but for a walk that wins a treasure: aimless games take thousands of turns."""
    seat = state.waiting[0]
    moves = state.moves(seat)
    if moves[0].action != "walk":
        return seat, chance.choice([move for move in moves if move.action != "pass"])
    cave, winning = Cave(state), []
    for move in moves:
        who, _, goal = str(move).split()[1:]
        if any(cave.prizes_from(square_of(goal), (seat, int(who)))):
            winning.append(move)
    return seat, chance.choice(winning or moves)


def eager_moves(state, seed):
    """Yields each seat and move just before it is played."""
    chance = random.Random(seed)
    while not state.over:
        seat, move = eager_move(state, chance)
        yield seat, move
        state.play(seat, move)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_walks_duels_and_prizes_match_the_referee(players):
    state = load("aladdins-erbe").start(players, players)
    seen, owed, duel = Counter(), [], None
    for seat, move in islice(eager_moves(state, players), 400):
        cave, offered = Cave(state), {str(legal) for legal in state.moves(seat)}
        seen[move.action] += 1
        if duel and move.action not in ("duel", "wager"):
            check_duel(cave, *duel)
            if duel[0] not in cave.wizards:
                owed = []
            duel = None
        if move.action == "walk":
            assert offered == cave.walks(seat) and not owed
            who, _, goal = str(move).split()[1:]
            mover = seat, int(who)
            rival = cave.standing.get(square_of(goal))
            owed = list(cave.prizes_from(square_of(goal), mover))
        elif move.action == "take":
            owed.remove(move.args[0])
        elif move.action in ("duel", "wager"):
            shared = cave.kinds[seat] & cave.kinds[rival[0]]
            assert offered == {"duel", *(f"wager {kind}" for kind in shared)}
            stakes = [
                hoard(state, side[0])[move.args[0]] if move.args else 0 for side in (mover, rival)
            ]
            duel = mover, rival, stakes
    assert all(seen[action] for action in ("walk", "take", "duel", "wager", "give"))


def check_duel(cave, attacker, defender, stakes):
    attack = attacker[1] + cave.arena[0] + stakes[0]
    defence = defender[1] + cave.arena[1] + stakes[1]
    assert (attacker in cave.wizards) == (attack > defence)
    assert (defender in cave.wizards) == (attack <= defence)


@pytest.mark.parametrize(("variant", "enough"), [("duel-for-treasure", all), ("first-to-six", any)])
def test_the_ending_and_the_scores_match_the_referee(variant, enough):
    state = load("aladdins-erbe", variant).start(2, 1)
    for _, move in eager_moves(state, 1):
        if move.action == "walk":
            assert not enough(len(kinds) == 6 for kinds in Cave(state).kinds)
    cave = Cave(state)
    assert enough(len(kinds) == 6 for kinds in cave.kinds)
    assert state.result.scores == tuple(
        sum(value * cave.guards[kind] for kind, value in hoard(state, seat).items())
        for seat in (0, 1)
    )
    said = [event["text"] for event in state.events(None) if event["kind"] == "say"]
    for seat in (0, 1):
        assert all(piece["seen"] for piece in zone(state.view(None), f"P{seat + 1}.hoard"))
        assert f"P{seat + 1} has {state.result.scores[seat]} in all." in said
        for kind, value in hoard(state, seat).items():
            guard = cave.guards[kind]
            assert f"P{seat + 1}'s {kind}: {value} × {guard} = {value * guard}." in said


def just_after(action, players):
    state = load("aladdins-erbe").start(players, 3)
    for seat, move in eager_moves(state, 3):
        if move.action == action:
            state.play(seat, move)
            return state, seat, move
    raise AssertionError(f"nobody chose {action}")


def test_only_the_giver_and_the_receiver_know_a_gift():
    state, giver, move = just_after("give", 3)
    kind, value, friend = move.args[0][:-1], int(move.args[0][-1]), int(move.args[1][1]) - 1
    (third,) = {0, 1, 2} - {giver, friend}

    def guesses(seat):
        return {hoard(state.sample(seat, seed), friend)[kind] for seed in range(20)}

    assert guesses(giver) == guesses(friend) == {value}
    assert len(guesses(third)) > 1


def test_wagered_treasures_are_turned_down_again_and_remembered():
    state, attacker, move = just_after("wager", 3)
    (kind,) = move.args
    for seat in {0, 1, 2} - {attacker}:
        assert not any(piece["seen"] for piece in zone(state.view(seat), f"P{attacker + 1}.hoard"))
        guesses = {hoard(state.sample(seat, seed), attacker)[kind] for seed in range(10)}
        assert guesses == {hoard(state, attacker)[kind]}


def test_the_estimate_leads_a_bot_to_all_six_kinds():
    """One move of lookahead on one sample is enough. Random play takes over a thousand moves."""
    state, chance = load("aladdins-erbe", "first-to-six").start(2, 1), random.Random(1)
    while not state.over and state.move_count < 200:
        seat = state.waiting[0]
        world = state.sample(seat, state.move_count)

        def outlook(move, world=world, seat=seat):
            after = world.copy()
            after.play(seat, move)
            return after.estimate(seat), chance.random()

        state.play(seat, str(max(world.moves(seat), key=outlook)))
    assert state.over
