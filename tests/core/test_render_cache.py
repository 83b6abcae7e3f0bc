import jinja2
import pytest
from markupsafe import Markup

from spieltisch.core.i18n import translator
from spieltisch.core.render_cache import ENTRY_SIZE, GENERATION_SECONDS, RenderCache, cached


def template(source, language="en"):
    return translator("spieltisch.server.pages", language).templates.from_string(source)


def test_the_cache_keeps_what_is_in_use_and_stays_within_its_capacity():
    cache = RenderCache(ENTRY_SIZE + 100, 5 * (ENTRY_SIZE + 100), clock=lambda: 0)
    cache.put("used", "u" * 100)
    for number in range(100):
        cache.put(number, "x" * 100)
        assert cache.get("used") == "u" * 100
    assert cache.get(99)
    assert not any(cache.get(number) for number in range(90))


@pytest.mark.parametrize(("seconds_a_part", "kept"), [(0, True), (GENERATION_SECONDS, False)])
def test_the_cache_grows_only_while_it_is_busy(seconds_a_part, kept):
    now = 0
    cache = RenderCache(2 * ENTRY_SIZE, 100 * ENTRY_SIZE, clock=lambda: now)
    for number in range(10):
        now += seconds_a_part
        cache.put(number, (number,))
    assert (cache.get(0) is not None) == kept


@pytest.mark.parametrize("large", ["x" * 20_000, ("x" * 20_000, {})], ids=["text", "tuple"])
def test_a_part_larger_than_the_cache_is_not_kept(large):
    cache = RenderCache(10_000, 10_000)
    assert cache.put("large", large) == large
    assert cache.get("large") is None


def test_a_function_and_a_template_render_once_for_each_input():
    calls = []

    def noted(name):
        calls.append(name)
        return name

    greeting = template("{% cached name=person.name, noted %}<b>{{ noted(name) }}</b>{% endcached %}")
    drawn = [greeting.render(person={"name": name}, noted=noted) for name in ("<A>", "B", "<A>")]
    assert drawn == ["<b>&lt;A&gt;</b>", "<b>B</b>", "<b>&lt;A&gt;</b>"]
    assert list(map(cached(noted), "CDC")) == ["C", "D", "C"]
    assert calls == ["<A>", "B", "C", "D"]


def test_languages_do_not_share_a_part():
    source = "{% cached %}{{ _('Players') }}{% endcached %}"
    assert template(source, "en").render() == "Players"
    assert (
        template(source, "de").render() == translator("spieltisch.server.pages", "de")("Players") != "Players"
    )


@pytest.mark.parametrize(
    ("body", "objection"),
    [
        ("{{ seat }}{{ hand }}", "uses hand"),
        ("{% if seat %}{% set hand = 1 %}{% endif %}{{ hand }}", "uses hand"),
        ("{% include 'parts.html' %}", "cannot include"),
    ],
)
def test_a_cached_part_cannot_read_what_is_not_in_its_key(body, objection):
    with pytest.raises(jinja2.TemplateSyntaxError, match=objection):
        template("{% cached seat %}" + body + "{% endcached %}")


def test_a_remembered_translation_tells_text_from_markup():
    sentence = template("{{ _('%(name)s wins', name=name) }}")
    drawn = [sentence.render(name=name) for name in (Markup("<i>"), "<i>", Markup("<i>"))]
    assert drawn == ["<i> wins", "&lt;i&gt; wins", "<i> wins"]
