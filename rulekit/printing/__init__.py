"""Turns a game into a prototype on paper, or into pictures for a virtual tabletop.

`parts` sorts the box into cards, tokens and dice, at sizes that fit the boards. Each is drawn
once, as plain `marks` in millimetres. `prototype` lays the drawings out on pages and `tabletop`
on pictures, and `press` has Typst set them. An author's text reaches Typst only as JSON data.
"""
