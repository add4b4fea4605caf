"""The clean sheet, and ways to write it as a workbook."""

import io
import zipfile

import openpyxl

HEADER, FARM, MINE, KEEP = "name,cost,vp,count", "Farm,1,1,3", "Mine,2,3,2", "Keep,5,8,1"
DECK = {"Farm": 3, "Mine": 2, "Keep": 1}
CELLS = [["name", "cost", "vp", "count"], ["Farm", 1, 1, 3], ["Mine", 2, 3, 2], ["Keep", 5, 8, 1]]


def lines(*rows):
    return "\n".join(rows) + "\n"


CLEAN = lines(HEADER, FARM, MINE, KEEP)


def with_column(heading, *cells):
    pairs = zip(CLEAN.splitlines(), [heading, *cells], strict=True)
    return lines(*(f"{row},{cell}" for row, cell in pairs))


def workbook(rows, change=None, **others):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in {**others, "Cards": rows}.items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
    if change:
        change(sheet)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def repacked(data, old=b"", new=b"", more=()):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(saved, "w") as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
        for name, content in more:
            after.writestr(name, content)
    return saved.getvalue()
