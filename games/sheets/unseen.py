"""What calamine does not tell of every kind of workbook: hidden rows, merged cells, and formulas with no value."""

import io
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from math import inf
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import xlrd

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"

Merged = dict[tuple[int, int], tuple[int, int]]  # From the first cell's row and column, to the last one's.


@dataclass
class Unseen:
    hidden: list[tuple[int, int]] = field(default_factory=list)  # The first and last row of each stretch, in order.
    unsaved: dict[int, list[int]] = field(default_factory=dict)  # Columns, by row.
    merged: Merged = field(default_factory=dict)

    def hides(self, row: int) -> bool:
        return bool(at := bisect(self.hidden, (row, inf))) and row <= self.hidden[at - 1][1]


def in_old_excel(content: bytes) -> dict[str, Unseen]:
    """By title. This format cannot hold a formula without a value."""
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    found = defaultdict[str, Unseen](Unseen)
    for sheet in book.sheets():
        found[sheet.name].hidden = [(at + 1, at + 1) for at, row in sorted(sheet.rowinfo_map.items()) if row.hidden]
        found[sheet.name].merged = {(top + 1, left): (end, right - 1) for top, end, left, right in sheet.merged_cells}
    return found


def in_archive(content: bytes) -> dict[str, Unseen]:
    with ZipFile(io.BytesIO(content)) as packed:
        return defaultdict(Unseen, _in_ods(packed) if "content.xml" in packed.namelist() else _in_xlsx(packed))


def _elements(packed: ZipFile, part: str, *names: str) -> Iterator[Element]:
    """Each is emptied once it has been read, so that a large sheet is never all in memory."""
    with packed.open(part) as file:
        for _event, element in iterparse(file):
            if element.tag.rpartition("}")[2] in names:
                yield element
                element.clear()


def _in_xlsx(packed: ZipFile) -> Iterator[tuple[str, Unseen]]:
    links = _elements(packed, "xl/_rels/workbook.xml.rels", "Relationship")
    parts = {link.get("Id"): "xl/" + link.attrib["Target"].lstrip("/").removeprefix("xl/") for link in links}
    for sheet in _elements(packed, "xl/workbook.xml", "sheet"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        found, number = Unseen(), 0
        for row in _elements(packed, parts.pop(link), "row", "mergeCell"):
            if row.tag.endswith("mergeCell"):
                corners = [(int(re.sub(r"\D", "", each)), _column(each)) for each in row.attrib["ref"].split(":")]
                found.merged[corners[0]] = corners[-1]
                continue
            number, space = int(row.get("r", number + 1)), row.tag.removesuffix("row")
            if row.get("hidden") in ("1", "true"):
                found.hidden.append((number, number))
            for at, cell in enumerate(row):
                # A formula that gives no text has saved that.
                if cell.find(f"{space}f") is not None and not cell.findtext(f"{space}v") and cell.get("t") != "str":
                    found.unsaved.setdefault(number, []).append(_column(cell.attrib["r"]) if cell.get("r") else at)
        yield sheet.attrib["name"], found


def _column(address: str) -> int:
    return reduce(lambda number, letter: 26 * number + ord(letter) - ord("@"), re.sub(r"\d", "", address), 0) - 1


def _in_ods(packed: ZipFile) -> Iterator[tuple[str, Unseen]]:
    found, number = Unseen(), 1
    for element in _elements(packed, "content.xml", "table", "table-row"):
        if element.tag == f"{_TABLE}table":
            yield element.get(f"{_TABLE}name", ""), found
            found, number = Unseen(), 1
            continue
        rows, at = int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
        if element.get(f"{_TABLE}visibility") in ("collapse", "filter"):
            found.hidden.append((number, number + rows - 1))
        for cell in element:
            if cell.get(f"{_TABLE}formula") and not (cell.get(_VALUE_TYPE) or len(cell)):
                found.unsaved.setdefault(number, []).append(at)
            down, across = (int(cell.get(f"{_TABLE}number-{each}-spanned", 1)) - 1 for each in ("rows", "columns"))
            if down or across:
                found.merged[number, at] = number + down, at + across
            at += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        number += rows
