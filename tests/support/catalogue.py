"""The French catalogue, kept without gettext's tools. `make messages` adds new text to it and compiles it."""

import ast
import re

import polib
from django.conf import settings
from django.utils.translation.template import templatize

from tests.support.programs import ROOT

PO = ROOT / "games/locale/fr/LC_MESSAGES/django.po"
MO = PO.with_suffix(".mo")
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL = re.compile(rf"\b(?:n?gettext|_)\(({_STRING})(?:, ({_STRING}))?")


def messages():
    """Each marked text, with its plural or an empty string."""
    found = {}
    for file in sorted((ROOT / "games").rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "gettext", "ngettext"):
                found[node.args[0].value] = node.args[1].value if node.func.id == "ngettext" else ""
    for file in sorted((ROOT / "templates").rglob("*.*")):
        for one, many in _CALL.findall(templatize(file.read_text())):
            found[ast.literal_eval(one)] = many and ast.literal_eval(many)
    return found


def update():
    catalogue = polib.pofile(PO, wrapwidth=0)
    known = {(entry.msgid, entry.msgid_plural): entry for entry in catalogue}
    catalogue[:] = [
        known.get((one, many))
        or polib.POEntry(msgid=one, msgid_plural=many, msgstr_plural={0: "", 1: ""} if many else {})
        for one, many in messages().items()
    ]
    catalogue.save()
    catalogue.save_as_mofile(MO)
    print(f"{len(catalogue.untranslated_entries())} texts are left to translate in {PO.relative_to(ROOT)}")


if __name__ == "__main__":
    settings.configure()
    update()
