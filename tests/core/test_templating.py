"""The shortcuts in the generated code leave templates meaning what they mean in Jinja."""

import jinja2
import pytest
from markupsafe import Markup

from spieltisch.core.i18n import translator
from spieltisch.core.templating import SHORTEST_PART, render_parts

TEMPLATES = translator("spieltisch.server.pages", "en").templates
VALUES = {
    "name": "<A & 'B'>",
    "bold": Markup("<b>"),
    "seat": {"items": 1, "ship": {"at": "<2>"}},
    "half": 0.5,
}


@pytest.mark.parametrize(
    "source",
    [
        "{{ name }}{{ bold }}{{ half }}{{ none }}{{ seat }}",
        "{{ name if half }}|{{ name if not half }}|{{ bold if half else name }}",
        "{{ seat.ship.at }}{{ seat.items() | list | length }}{{ seat.hand is defined }}",
        "{% autoescape false %}{{ name }}{% endautoescape %}{{ name }}",
        "{% macro m(tag) %}{{ tag }}{{ caller() }}{% endmacro %}{% call m(bold) %}{{ name }}{% endcall %}",
        "{% for letter in name.upper() if letter.strip() %}{{ loop.cycle(letter, bold) }}{% endfor %}",
    ],
)
def test_a_template_prints_what_it_does_in_plain_jinja(source):
    plain = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    assert TEMPLATES.from_string(source).render(VALUES) == plain.from_string(source).render(VALUES)


@pytest.mark.parametrize("source", ["{{ hand }}", "{{ seat.hand }}", "{{ hand() }}", "{{ hand if half }}"])
def test_an_unknown_name_is_an_error(source):
    with pytest.raises(jinja2.UndefinedError, match="hand"):
        TEMPLATES.from_string(source).render(VALUES)


def test_a_long_value_stays_a_part_by_itself():
    board = Markup("x" * SHORTEST_PART)
    template = TEMPLATES.from_string("<p>{{ name }}</p>{{ board }}<hr>")
    parts = render_parts(template, {"name": "&", "board": board})
    assert parts == ["<p>&amp;</p>", board, "<hr>"]
    assert parts[1] is board
