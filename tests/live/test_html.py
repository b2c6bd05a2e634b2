import pytest
from django.utils import translation

from games.live.html import fragment, render


@pytest.fixture
def template(settings, tmp_path):
    """The name of a new template that has this text."""
    settings.TEMPLATES = [{**settings.TEMPLATES[0], "DIRS": [tmp_path]}]

    def template(text):
        (tmp_path / tmp_path.name).write_text(text)
        return tmp_path.name

    return template


def test_how_a_template_is_wrapped_makes_no_difference(template):
    name = template('<ul id="a"\n    class="b">\n  <li>1</li>\n</ul>\n\n<p>\n  {{ name }}\n</p>')
    assert render(name, name="Bo").split("\n") == ['<ul id="a" class="b">', "<li>1</li> </ul>", "<p> Bo </p>"]


@pytest.mark.parametrize(
    ("text", "shown"), [("<b>&", "&lt;b&gt;&amp;"), ("%(line)s 5%", "%(line)s 5%"), ("a\nb", "a b")]
)
def test_text_stays_text_on_one_line(template, text, shown):
    assert fragment(template("<li>{{ line }}</li>"), line=text) == f"<li>{shown}</li>"


def test_a_fragment_is_rendered_once_for_each_language(template):
    name = template('{% translate "Your turn" %}')
    english = fragment(name)
    with translation.override("fr"):
        assert fragment(name) == translation.gettext("Your turn") != english
    assert fragment(name) is english
