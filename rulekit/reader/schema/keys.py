"""Every key of a game file. This one table drives both the reader and the editors' schema."""

from rulekit.reader.schema.shapes import Choice, Fields, ListOf, Named, Shape, Single

_VALUE = Single("value")


def _rule(help: str) -> Single:
    return Single("expression", help)


def _script(help: str) -> Single:
    return Single("script", help)


def _text(help: str) -> Single:
    return Single("text", help)


def _names(help: str) -> ListOf:
    return ListOf(_VALUE, "wrap", help)


def _one_or_more(help: str) -> ListOf:
    return ListOf(_VALUE, "keep", help)


def _seen_by(help: str) -> Choice:
    return Choice(("everyone", "owner", "others", "nobody", "team"), help)


_CELLS = Named(Single("cell"), "Attributes and their values.", skips_blanks=True)

_EACH = _one_or_more("Makes one for each value of this attribute, or for each name in this list.")

_OPTION = Fields(
    "option",
    {
        "default": Single("value", "The value when none is chosen: a number, a name, yes or no."),
        "from": _one_or_more("The values allowed: a range such as 5..10, or a list."),
        "help": _text("What the option changes."),
    },
    "An option, or just its default.",
    required=("default",),
    short="default",
)

_ABOUT_COLUMNS: dict[str, Shape] = {
    "columns": Named(
        Single("value", "The attribute's name, count for the copies, or none to leave it out."),
        "What the table's headings mean.",
    ),
    "blank": _names("The texts that mean none in the table's cells, such as X."),
    "holds": Named(
        _one_or_more(
            "number, yes/no, word, text, player, place, `list of words`, step or rule, "
            "or a list of its names in their order."
        ),
        "The type of each attribute, where its values do not make that plain.",
        has_parameters=True,
    ),
}

_PIECE = Fields(
    "piece",
    {
        "every": Named(
            _one_or_more("This attribute's values, in order: a list, or a range such as 1..10."),
            "One piece for every combination of these attributes.",
        ),
        "list": ListOf(_CELLS, "refuse", "The pieces one by one, each with its attributes."),
        "table": ListOf(
            _CELLS, "keep", "A CSV or .xlsx file with a row for each piece, or those rows."
        ),
        **_ABOUT_COLUMNS,
        "rows": Named(_CELLS, "New values for the pieces with each label, and their count."),
        "count": _rule("How many copies there are of each piece."),
        "per_player": Single("yes/no", "Whether each player owns a set of these."),
        "sides": _one_or_more("Makes it a die: the number of sides, or a list of its faces."),
        "start": _rule("The place where these pieces lie before setup."),
        "back": _names("The attributes that everyone sees, even from behind."),
        "seen_by": _seen_by("Who sees the front, wherever the piece lies."),
        "label": _text('How a piece is written, such as "{rank}{suit}".'),
    },
    "A type of piece: cards, tiles, figures or dice.",
)

_ZONE = Fields(
    "zone",
    {
        "per_player": Single("yes/no", "Whether each player has one."),
        "per_team": Single("yes/no", "Whether each fixed team has one, which its members share."),
        "count": _rule("Makes it a list of this many places."),
        "each": _EACH,
        "seen_by": _seen_by("Who sees the fronts of the pieces here. The default is everyone."),
        "layout": Choice(
            ("stack", "spread"), "In a spread, a piece keeps its position when others leave."
        ),
    },
    "A place that holds pieces in order, such as a deck or a hand.",
)

_BOARD = Fields(
    "board",
    {
        "grid": Single("value", "Columns by rows, such as 7x6. Cell a1 is at the bottom left."),
        "track": _rule("The numbers of a row of cells, such as 1..20."),
        "map": Single("drawing", "The board drawn in text after a |, one character for a cell."),
        "legend": Named(_CELLS, "The attributes of the cells that each character draws."),
        "hexes": Single(
            "value", "A rhombus such as 11x11, the side of a hexagon, or yes beside a `map`."
        ),
        "lines": ListOf(
            ListOf(_VALUE, "refuse", "The cells of one line in order, such as [a1, d1, g1]."),
            "refuse",
            "Cells that are placed as on a grid, and joined along these lines.",
        ),
        "links": ListOf(
            _CELLS,
            "keep",
            "A CSV or .xlsx file with a row for each link, or those rows. Each has from and to.",
            short=("from", "to"),
        ),
        "points": ListOf(
            _CELLS,
            "keep",
            "A file with a row for each point, or those rows. Each has a name, and maybe x and y.",
            short=("name",),
        ),
        **_ABOUT_COLUMNS,
        "with": ListOf(Choice(("edges", "corners")), "wrap", "Makes these places too."),
        "per_player": Single("yes/no", "Whether each player has one."),
        "seen_by": _seen_by("Who sees the fronts of the pieces here. The default is everyone."),
    },
    "A set of cells: a grid, a track, a map, hexes, lines or links.",
)

_VARIABLE = Fields(
    "variable",
    {
        "holds": _one_or_more("The type of value it holds, or a list of the names it may hold."),
        "start": _rule("Its first value."),
        "each": _EACH,
        "seen_by": _seen_by("Who sees its value. The default is everyone."),
        "from": _rule("The numbers that a secret one may hold, such as 0..20."),
    },
    "A variable, or just its first value.",
    short="start",
)

_ACTION = Fields(
    "action",
    {
        "about": _text("What the action does, for players."),
        "seen_by": Choice(
            ("everyone", "owner", "team"), "Who learns which move was made. The owner is the mover."
        ),
        "choose": Named(
            _rule("The list to choose from. `2 of hand` chooses a set."),
            "What the player picks, in order.",
        ),
        "prompts": Named(
            Single("sentence", "The question. It may use earlier choices, as in {card}."),
            "What the player is asked, for each name under `choose`.",
        ),
        "require": Named(
            _rule("The condition that must hold."),
            "Conditions, each under the sentence that a player reads when it refuses a move.",
        ),
        "says": Single("sentence", 'The move in the log, such as "{player} plays {card}."'),
        "do": _script("What happens."),
    },
    "Something that a player can be asked to do.",
)

_TRIGGER = Fields(
    "trigger",
    {
        "after": _names(
            "What it follows: an action, `card enters zone`, `card leaves zone`, `turn begins`, "
            "`turn ends` or `do step`."
        ),
        "when": _rule(
            "The condition that must hold. It sees the action's choices, or the event's values."
        ),
        "do": _script("What happens."),
    },
    "A rule that follows an action or an event.",
    required=("after", "do"),
)

_ENDING = Fields(
    "ending",
    {
        "when": _rule("The condition. Without one, this ending applies when the turns run out."),
        "do": _script("What happens last, before the scores and the winners are worked out."),
        "winners": _rule("Who wins. The default is the highest scores."),
    },
    "One way for the game to end.",
)

_TEST = Fields(
    "test",
    {
        "players": Single("value", "How many play."),
        "variants": _names("The variants to apply, in order."),
        "options": Named(_VALUE, "Values for the game's options."),
        "seed": Single("value", "The number that decides shuffles and rolls."),
        "do": _script("The example: play, refuse, expect, rig and any other statement."),
    },
    "An example of play, or just its script.",
    required=("do",),
    short="do",
)

_FACE = Fields(
    "face",
    {
        "title": _text('Its heading, such as "{name}".'),
        "corner": _text('A number or a few signs for its corner, such as "{cost}".'),
        "text": _text('What is written on it, such as "{text}".'),
        "picture": ListOf(
            _text("A built-in picture, or a PNG, JPEG or SVG file in the game's folder."),
            "wrap",
            "Its picture, or several to draw side by side.",
        ),
    },
    "What it shows. Each `{attribute}` is filled in.",
)

_RIMS = Fields(
    "a board's rims",
    {
        name: Single("value", f"The seat, such as P1, whose colour the {name} rim has.")
        for name in ("top", "bottom", "left", "right")
    },
    "Whose each rim is.",
)

_LOOK = Fields(
    "look",
    {
        "colours": Named(_text("A colour."), "The colour in which to show each word."),
        "symbols": Named(_text("A symbol."), "The symbol to show for each word."),
        "hide": _names(
            "Variables, attributes and zones to keep off the screens. They are no secret."
        ),
        "pips": Named(_VALUE, "For each type of piece, the attribute to draw as pips."),
        "turn": Single("value", "The variable of the pieces that says how far each is turned."),
        "titles": Named(_text("A heading."), "What screens call a zone, a board or a variable."),
        "scores": Choice(
            ("open",), "Shows a running score sheet, of the rows that read no secret."
        ),
        "faces": Named(_FACE, "The face of each type of piece, and of each board's cells."),
        "rims": Named(_RIMS, "For each board, the rims to draw in a seat's colour."),
        "font": _names("Font files in the game's folder, for letters that print would lack."),
    },
    "How the game is drawn. It never changes the rules.",
)

_RULES: dict[str, Shape] = {
    "name": _text("The game's title."),
    "about": _text("A few lines that describe it."),
    "players": Single("value", "How many can play: a number, or a range such as 2-4."),
    "plugins": _names("The plugins whose functions the rules use."),
    "options": Named(_OPTION, "Settings that can be changed without editing the rules."),
    "teams": Named(
        _rule("Its players: a list such as [P1, P3], or a rule such as `seats where …`."),
        "The sides that win or lose together.",
    ),
    "pieces": Named(_PIECE, "The types of piece in the box."),
    "zones": Named(_ZONE, "The places that hold pieces."),
    "boards": Named(_BOARD, "The boards."),
    "variables": Named(
        _VARIABLE,
        "Values that change during play.",
        sections={
            "per_player": Named(_VARIABLE, "Variables that each player has."),
            "per_team": Named(
                _VARIABLE, "In a game with fixed teams, variables that each team has."
            ),
            "per_piece": Named(_VARIABLE, "Variables that each piece has."),
            "per_cell": Named(_VARIABLE, "Variables that each cell has."),
        },
    ),
    "define": Named(
        _rule("Any `let` lines, then one expression."),
        "Named values, such as `strength(p)`. They change nothing.",
        has_parameters=True,
    ),
    "steps": Named(
        _script("What happens."), "Named procedures, run by `do name(...)`.", has_parameters=True
    ),
    "setup": _script("What happens once, before the first turn."),
    "turns": _script("The course of the game after setup."),
    "actions": Named(_ACTION, "What players can be asked to do.", has_parameters=True),
    "triggers": Named(_TRIGGER, "Rules that follow actions: card effects and house rules."),
    "scoring": Named(_rule("The points that `player` gets."), "The rows of the score sheet."),
    "always": Named(_rule("A condition."), "What must hold after every move."),
    "end": Named(_ENDING, "The endings. The first that holds ends the game."),
    "tests": Named(_TEST, "Examples of play, run by `rulekit validate`.", inherited=False),
    "bots": Fields(
        "bots section",
        {
            "estimate": _rule("How well `player` stands. Higher is better."),
            "plans": Named(
                Named(_rule("How much the plan wants such a move, or none."), "A plan, by action."),
                "Fixed ways to play, each of which can take a seat as `plan:NAME`.",
            ),
        },
        "Hints for computer players. They never change the rules.",
    ),
    "look": _LOOK,
}

VARIANT = Fields("variant", _RULES, "Changes to the game. `null` removes a key.", is_overlay=True)

GAME = Fields(
    "game",
    {
        "rulekit": Single("value", "The version of the file format: 1."),
        "extends": _text("The game that this one changes: an installed game, or a relative path."),
        **_RULES,
        "variants": Named(VARIANT, "Named sets of changes that players can switch on."),
    },
    "A tabletop game for rulekit.",
    required=("name", "players"),
)
