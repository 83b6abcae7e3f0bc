"""Whatever is written in the notation reads back the same."""

import functools
import operator

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.notation import notation_of
from spieltisch.core.packs.shapes import shape_of
from spieltisch.core.registry import box_named

GAMES = ("pirates", "topoum")
KEYS = st.from_regex(r"[a-z0-9]{1,6}(-[a-z0-9]{1,3})?", fullmatch=True)
NAMES = st.one_of(
    st.text(min_size=1, max_size=12),
    st.text('ab :;,/"“”„(', min_size=1),
    st.sampled_from(["Income", "Raid", "2"]),
)
TEXTS = {
    "en": NAMES,
    "de": NAMES,
    "picture": NAMES,
    "columns": st.text(".#gep", min_size=1, max_size=5),
    "ice": st.sampled_from(["A1", "B2", "B3"]),
}


def builtin_components(game):
    box = box_named(game)
    data = box.builtin_data()
    for section in notation_of(box).sections.values():
        for place in section.places_in(data):
            yield place, functools.reduce(operator.getitem, place, data)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_builtin_component_reads_back_as_a_line_and_field_by_field(game, language):
    notation, pack = notation_of(box_named(game)), box_named(game).builtin_data()
    for place, component in builtin_components(game):
        own = {key: value for key, value in component.items() if key in notation.fields(place)}
        line = notation.write(place, component, language)
        assert notation.read(place, line) == (own, []), line
        assert notation.read(place, line, pack=pack) == (own, []), line
        for key in notation.fields(place):
            cell = notation.write_field(place, key, own.get(key), language)
            assert notation.read_field(place, key, cell) == (own.get(key), []), cell


def draw_value(draw, node, field, depth):
    match node.kind:
        case "number":
            return draw(st.integers(node.low, node.high))
        case "yes" | "flag":
            return node.kind == "yes" or draw(st.booleans())
        case "choice":
            return draw(st.sampled_from(list(node.choices)))
        case "list":
            size = draw(st.integers(node.low, min(node.high, max(node.low, 2))))
            return [draw_value(draw, node.item, field, depth) for _ in range(size)]
        case "shape" if node.shape.verbs:
            return draw_effect(draw, node.shape, field.only, depth + 1)
        case "shape":
            return draw_table(draw, node.shape.fields, depth)
    return draw(TEXTS.get(field.key, KEYS))


def draw_table(draw, fields, depth=0):
    table = {}
    for key, field in fields.items():
        if field.required or (field.needs in (None, *table) and draw(st.booleans())):
            table[key] = draw_value(draw, field.node, field, depth)
    return table


def draw_effect(draw, shape, only, depth):
    verbs = [shape.verbs[name] for name in only or shape.verbs]
    infixes = [verb for verb in verbs if verb.is_infix]
    verb = draw(
        st.sampled_from(verbs + 3 * infixes if depth < 3 else [each for each in verbs if each not in infixes])
    )
    value = draw_value(draw, verb.value.node, verb.value, depth) if verb.value else verb.name
    return {shape.verb_key or verb.name: value} | draw_table(draw, verb.modifiers, depth)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=120, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_component_reads_back_the_same(game, data):
    box = box_named(game)
    notation = notation_of(box)
    section = data.draw(st.sampled_from(list(notation.sections.values())))
    place = data.draw(st.sampled_from(list(section.places_in(builtin(game)))))
    model = shape_of(box.pack_schema()).at(place).model
    component = draw_table(data.draw, notation.fields(place))
    try:
        expected = model.model_validate(notation.completed(place, component))
    except ValidationError:
        assume(False)
    for language in LANGUAGES:
        line = notation.write(place, component, language)
        value, mistakes = notation.read(place, line)
        assert not mistakes, line
        assert model.model_validate(notation.completed(place, value)).model_dump() == expected.model_dump(), (
            line
        )


@functools.cache
def builtin(game):
    return box_named(game).builtin_data()


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(
            [*'(),;:/"+-.\n', "2", "or", "per", "for", "income", "raid", "fork", "upper", "a", "ß"]
        )
    ).map(" ".join),
    st.sampled_from([("improvements", "*"), ("quests", "*"), ("tracks", "*", "spaces", "*"), ("chart",)]),
)
def test_any_text_is_read_or_has_mistakes_within_it(text, place):
    notation = notation_of(box_named("pirates"))
    readings = [
        notation.read(place, text),
        *(notation.read_field(place, key, text) for key in notation.fields(place)),
    ]
    for mistake in (each for reading in readings for each in reading.mistakes):
        assert 0 <= mistake.start <= mistake.end <= len(text)
        assert mistake.message.said_in("de")
    assert all(each.start <= len(text) for each in notation.complete(place, text, "en"))
