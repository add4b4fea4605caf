"""The words that designers use in sheets for names, copies and totals."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NAMES = _words("name title nom titre titel nombre título titulo nome naam navn namn nazwa název")
_NAMES |= _words("cardname kartenname название имя 名前 名称 カード名 이름")
_THINGS = _words("card karte carte carta kaart karta tile piece character hero item unit")
_COPIES = _words("count qty qnty quant quantity quantities copies anzahl stückzahl quantité qté")
_COPIES |= _words("exemplaires cantidad copias quantità copie quantidade cópias aantal antal")
_COPIES |= _words("ilość počet количество 枚数 数量 수량")
_PERHAPS_COPIES = _words("amount amt number num no nr n x # q cnt copy cards deck total print sets")
_PERHAPS_COPIES |= _words("duplication duplicate duplicates dupes frequency freq multiplicity")
_PERHAPS_COPIES |= _words("multiples occurrences instances repeat repeats stock supply times")
_PERHAPS_COPIES |= _words("distribution pcs pieces menge stück zahl liczba sztuk número numero")
_FILLER = _words("of the in per to a all no num number # card cards deck pile box print total")
_FILLER |= _words("size game how many pieces tiles karten cartes cartas carte de der des")
_TOTALS = _words("total totals subtotal subtotals sum sums summe zwischensumme gesamt insgesamt")
_TOTALS |= _words("gesamtsumme gesamtzahl totale totali totaal totalt totaux somme somma suma soma")
_TOTALS |= _words("summa razem celkem toplam összesen yhteensä итого всего сумма σ 合計 合计 总计")
_TOTALS |= _words("小計 합계")
_AVERAGES = _words("average averages avg mean median durchschnitt mittelwert moyenne promedio")
_EXTREMES = _words("min max minimum maximum")
_DECK = _words("cards deck count karten cartes cartas")
_TYPES = _words("text string str int integer number numeric float decimal bool boolean enum date")
_OTHER_HEADINGS = _words("cost value points vp type kind text effect description notes suit rank")
_OTHER_HEADINGS |= _words("colour color power attack health rarity id kosten punkte typ wert")
_NOTES = _words("note notes comment comments remark remarks todo status feedback changelog")
_NOTES |= _words("notiz notizen bemerkung bemerkungen kommentar remarques notas uwagi")
_WORD = re.compile(r"[^\W\d_]+|#")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text[:200].casefold())


def is_heading(text: str) -> bool:
    words = set(words_of(text))
    known = _NAMES | _COPIES | _OTHER_HEADINGS
    return 0 < len(words) <= 3 and (not words.isdisjoint(known) or words <= _THINGS)


def names_a_column(text: str) -> bool:
    """`Cost` does. `Power Surge` only has a heading's word in it."""
    words = words_of(text)
    return bool(words) and _COPIES.union(_OTHER_HEADINGS).issuperset(words)


def names_a_type(text: str) -> bool:
    return text.casefold() in _TYPES


def title_rank(title: str) -> int:
    """What the title of a workbook's sheet adds to the signs that it lists cards."""
    return 2 * bool({"card", "cards", "deck"} & set(words_of(title)))


def naming_rank(heading: str) -> int:
    """How surely a heading stands over the pieces' names, from 0 up."""
    words = set(words_of(heading))
    if words & _NAMES:
        return 3 if words <= _NAMES | _THINGS else 1
    return 2 if len(words) == 1 and words <= _THINGS else 0


def means_copies(heading: str) -> bool:
    """`Qty` and `No. of copies` do. `Qty 2p` and `Wood count` may mean something else."""
    words = words_of(heading)
    phrase, core = " ".join(words), set(words) - _FILLER
    counts_cards = re.fullmatch(r"how many|(?:#|no|num|number) (?:of )?(?:cards|in deck)", phrase)
    return not re.search(r"\d", heading) and bool(counts_cards or (core and core <= _COPIES))


def may_mean_copies(heading: str) -> bool:
    words = set(words_of(heading))
    if words <= _PERHAPS_COPIES | _FILLER:
        return bool(words & _PERHAPS_COPIES)
    return bool(words & _COPIES - {"count"}) or words - _FILLER - {"p", "players"} == {"count"}


def means_notes(heading: str) -> bool:
    return not _NOTES.isdisjoint(words_of(heading))


def names_a_figure(text: str, own_words: frozenset[str]) -> bool:
    """`Avg cost` and `Cards in deck` do. `Total War` and `Average Joe` have words of their own."""
    words, figures = set(words_of(text)), _TOTALS | _AVERAGES | _EXTREMES
    rest = words - figures - _FILLER - _COPIES - {"grand", "sub", "overall"}
    if words & figures:
        return {word.removesuffix("s") for word in rest} <= own_words
    return not rest and bool(words & _DECK)


def totals_everything(text: str) -> bool:
    """`Total cards`, a bare number or `Deck size`, as against `Total spells` or `Average`."""
    words = set(words_of(text)) - _FILLER - _COPIES - {"grand", "overall"}
    return words <= _TOTALS - {"subtotal", "subtotals", "zwischensumme", "小計"}


def is_only_ever_a_total(text: str) -> bool:
    """A card may be called `Sum` or `Soma`."""
    return text.casefold().rstrip(":") in ("total", "totals", "subtotal", "summe", "gesamt")


def totalling(text: str, own_words: frozenset[str]) -> int:
    """2 for the title of a total, 1 for one that may be, and else 0.

    `own_words` are the sheet's headings and kinds, as in `Total cost` or `Buildings total`.
    """
    words = set(words_of(text))
    rest = words - _TOTALS - _AVERAGES - _FILLER - _COPIES - {"grand", "sub", "overall"}
    if words & _TOTALS and {word.removesuffix("s") for word in rest} <= own_words:
        return 2
    counts_cards = not rest and words & _DECK
    return int(len(words) <= 5 and bool(words & (_TOTALS | _AVERAGES) or counts_cards))
