"""The check that a stencil does nothing with a blank but print it, since its value is not yet known."""

import re
from typing import NoReturn

from django.template import TemplateSyntaxError


class Blank:
    """Stands where the value will go. Each look-up gives a new marker, and every marker must come out whole."""

    def __init__(self, template: str, name: str, number: int = 0) -> None:
        self._template, self._name, self._number = template, name, number
        self._look_ups = 0

    def __call__(self) -> "Blank":
        """A template calls any callable that it looks up."""
        if self._number:
            return self
        self._look_ups += 1
        return Blank(self._template, self._name, self._look_ups)

    def __str__(self) -> str:
        return f"\0Blank {self._name} {self._number}\0"  # With both cases and spaces, so that a filter spoils it.

    def __bool__(self) -> NoReturn:
        self._refuse()

    def replace_in(self, rendered: str, marker: str) -> str:
        printed = re.compile(f"\0Blank {self._name} (\\d+)\0")
        if set(range(1, self._look_ups + 1)) - set(map(int, printed.findall(rendered))):
            self._refuse()
        return printed.sub(lambda _found: marker, rendered)

    def _refuse(self) -> NoReturn:
        raise TemplateSyntaxError(
            f"{self._template} may only print the blank {self._name!r}. To test or filter it, pass it as a fact."
        )
