"""Small files of each kind that users bring."""

import base64
import csv
import io
import json

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from PIL import Image

from tests.server.cast import call


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def plain(colour="olive", size=(140, 80), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def uvtt(size=(8, 6), origin=(0, 0), **fields):
    map_size, map_origin = line(size, origin)
    resolution = {"map_size": map_size, "map_origin": map_origin, "pixels_per_grid": 256}
    image = base64.b64encode(plain(size=(80, 60))).decode()
    return json.dumps({"format": 0.3, "resolution": resolution, "image": image, **fields}).encode()


def separated(table, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(table)
    return text.getvalue().encode(encoding)


def xlsx(table, **other_sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in {**other_sheets, "Army": table}.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([float(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def ods(table):
    book, sheet, file = OpenDocumentSpreadsheet(), Table(name="Army"), io.BytesIO()
    for words in table:
        sheet.addElement(row := TableRow())
        for word in words:
            number = {"valuetype": "float", "value": word}
            row.addElement(
                cell := TableCell(**number if word.isdecimal() else {"valuetype": "string"})
            )
            cell.addElement(P(text=word))
    book.spreadsheet.addElement(sheet)
    book.write(file)
    return file.getvalue()


def send_map(game, data, name=""):
    return call(f"/api/battle/map?name={name}", game.keys["gm"], data)


def send_roster(game, data, side="blue"):
    return call(f"/api/battle/roster?side={side}", game.keys["gm"], data)
