import re

import pytest
from django.template import TemplateSyntaxError

from games.live.lines import Lines
from games.live.stencils import stencils
from tests.support.programs import ROOT


@pytest.fixture
def fill(settings, tmp_path):
    """Fills in a stencil that has this text."""
    settings.TEMPLATES = [{**settings.TEMPLATES[0], "DIRS": [tmp_path]}]
    (tmp_path / "stencils").mkdir()

    def fill(text, blanks, **facts):
        (tmp_path / f"stencils/{tmp_path.name}.html").write_text(text)
        return stencils()(tmp_path.name, blanks, **facts)

    return fill


@pytest.mark.parametrize(
    "misuse",
    [
        "{% if n %}some{% endif %}",
        "{% if n == 0 %}none{% endif %} {% blocktranslate %}{{ n }} tiles{% endblocktranslate %}",
        "{{ n }} tile{{ n|pluralize }}",
        "{% blocktranslate count n=n %}{{ n }} tile{% plural %}{{ n }} tiles{% endblocktranslate %}",
        "{% with m=n %}{% if m %}some{% endif %}{{ m }}{% endwith %}",
        '{{ n|default:"none" }}',
        "{{ n|lower }}",
        "{{ n|add:1 }}",
        "{{ n.real }}",
    ],
)
def test_a_stencil_that_does_more_than_print_a_blank_is_refused(fill, misuse):
    with pytest.raises(TemplateSyntaxError, match=r"may only print the blank 'n'|must be a number"):
        fill(misuse, {"n": 0})


def test_a_fact_can_be_tested_and_counted(fill):
    assert fill("{% if n %}{{ n }} tile{{ n|pluralize }}{% endif %} for {{ who }}", {"who": "Bo"}, n=3) == (
        "3 tiles for Bo",
    )


@pytest.mark.parametrize(
    ("text", "shown"), [("<b>&", "&lt;b&gt;&amp;"), ("%(line)s 5%", "%(line)s 5%"), ("a\nb", "a b")]
)
def test_a_blank_is_filled_with_text_on_one_line(text, shown):
    assert stencils()("log_line", {"line": text}) == Lines([f"<li>{shown}</li>"])


def test_how_a_template_is_wrapped_makes_no_difference(fill):
    text = '<ul id="a"\n    class="b">{{ items }}</ul>\n<p>\n  {{ name }}\n</p>'
    filled = fill(text, {"items": Lines(["<li>1</li>", "<li>2</li>"]), "name": "Bo"})
    assert filled == ('<ul id="a" class="b">', "<li>1</li>", "<li>2</li>", "</ul>", "<p> Bo </p>")


def test_the_folder_holds_exactly_the_stencils_that_are_used():
    source = "".join(file.read_text() for file in (ROOT / "games").rglob("*.py"))
    used = set(re.findall(r'stencil\(\s*"(\w+)"', source))
    assert used == {file.stem for file in (ROOT / "templates/stencils").iterdir()}
