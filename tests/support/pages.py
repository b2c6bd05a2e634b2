"""Reading HTML in tests."""

import re

from selectolax.lexbor import LexborHTMLParser


class Page:
    def __init__(self, source):
        self.html = source if isinstance(source, str) else source.content.decode()
        self.tree = LexborHTMLParser(self.html)

    def texts(self, selector):
        return [" ".join(node.text(separator=" ").split()) for node in self.tree.css(selector)]

    def text(self, selector="body"):
        return " ".join(self.texts(selector))

    def values(self, selector, attribute="value"):
        return [node.attributes.get(attribute) for node in self.tree.css(selector)]

    def has(self, selector):
        return bool(self.tree.css(selector))

    def mentions(self, tile):
        """Anywhere in its source but in a code, which is random, and may read FP6-2SP-826."""
        return tile in re.sub(r"\b[A-Z][A-Z2-9]{2}(-[A-Z2-9]{3}){2}\b", "", self.html)

    @property
    def status(self):
        (status,) = self.values("[data-status]", "data-status")
        return status

    @property
    def version(self):
        (version,) = self.values("[data-version]", "data-version")
        return int(version)

    @property
    def moves(self):
        return sorted(self.values("button[name=move]"))

    @property
    def board(self):
        return self.values("[data-tile]", "data-tile")
