from lsp.samples import at

GAME = """\
rulekit: 1
name: Small
players: 2
options: {last: 3}
boards: {path: {track: 1..last}}
pieces: {card: {count: 2, start: path}}
variables: {per_piece: {wear: 0}}
actions: {pick: {choose: {it_is: pieces(path)}, do: add 1 to it_is.wear}}
turns: ask P1 to pick
look:
  faces:
    card: {text: "Worn {wear} times"}
    path[last]: {picture: castle}
"""


def test_a_rename_reaches_into_faces(editor):
    for marked, old, new in (("{we‸ar: 0", "wear", "uses"), ("{la‸st: 3", "last", "goal")):
        renamed = editor.type(at(GAME, marked)).rename(new)
        assert renamed == {"game.yaml": GAME.replace(old, new)}
