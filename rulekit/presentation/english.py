"""What is known of the English words that actions and choices tend to be called by.

A name that is not here may be a noun, or in another language, and is never bent.
"""

from rulekit.model.wording import plural

_GOING = "advance climb fly go hop jump leap march move retreat ride run sail shift slide step"
_GOING += " travel walk"
_PUTTING = "build lay place plant play put settle"
# Whoever does one of these with a piece of their own does not do it to that piece.
FIGHTING = ("attack", "block", "defend", "fight", "respond")
_OTHERS = """
    abstain accept accuse activate add answer ask attack bank barter bet bid block borrow bribe
    buy call capture cast castle challenge check choose claim collect concede cut deal declare
    decline defend discard double draft draw drop duel end enter exchange explore fight finish
    fire flip fold gain gather give guess harvest heal hint hire hit hold inspect invest join keep
    knock lead leave look mark maul meld name nominate offer open order pass pay peek pick predict
    promote propose protect pull push raise recruit refuse reject remove reroll reserve resign
    respond rest return reveal rob roll rotate score search select sell send shoot shop show skip
    sleep sow spend split stand stay steal stop summon survey swap take throw trade trash turn
    uncover upgrade use vote wager wait withdraw
"""
VERBS = frozenset(f"{_GOING} {_PUTTING} {_OTHERS}".split())
PREPOSITIONS = frozenset(["against", "at", "by", "for", "from", "in", "into", "on", "to", "with"])
# A number by one of these names needs no word to explain it.
AMOUNTS = frozenset(["amount", "count", "n", "number", "points", "sum", "total", "value"])
_NO_NOUNS = PREPOSITIONS | {"far", "get", "give", "how", "kept", "many", "mine", "much", "take"}
_NO_NOUNS |= {"theirs", "wanted", "what", "when", "where", "which", "who", "whom", "whose"}


def is_noun(word: str) -> bool:
    """As far as can be told."""
    return len(word) > 1 and word not in _NO_NOUNS


def singular(noun: str) -> str:
    return next((stem for stem in (noun[:-1], noun[:-2], "die") if plural(stem) == noun), noun)


def third_person(verb: str) -> str:
    if verb.endswith(("s", "sh", "ch", "o")):
        return f"{verb}es"
    return f"{verb[:-1]}ies" if verb.endswith("ly") else f"{verb}s"


def towards(verb: str) -> str:
    """The word between a verb and a place, with a space after it."""
    return "to " if verb in _GOING.split() else "on " if verb in _PUTTING.split() else ""
