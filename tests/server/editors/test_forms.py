"""The model from which the component editor builds its forms."""

import pytest

from spieltisch.core import forms
from spieltisch.core.registry import box_named
from spieltisch.games.pirates.pack.vocabulary import Effect
from spieltisch.games.topoum.pack.vocabulary import TAKES

EDITORS = {game: box_named(game).editor() for game in ("pirates", "topoum")}


def model_of(game, language="en", extend=lambda schema: None):
    schema = box_named(game).pack_schema().model_json_schema()
    extend(schema)
    return forms.form_model(schema, EDITORS[game], language)


def fields_of(model, shape):
    return {field["key"]: field for field in model["shapes"][shape]["fields"]}


def effects_of(model, shape):
    return {effect["value"]: effect for effect in model["shapes"][shape]["effects"]}


def test_a_cards_fields_follow_the_schema():
    fields = fields_of(model_of("pirates", "de"), "Improvement")
    assert next(iter(fields)) == "name"
    assert "source" not in fields
    cost = fields["cost"]
    assert (cost["label"], cost["required"]) == ("Preis in Dublonen", True)
    assert cost["node"] == {"type": "number", "min": 0, "max": 200}
    assert [choice["value"] for choice in fields["tier"]["node"]["choices"]] == [1, 2]
    assert fields["now"]["node"]["item"] == {"type": "shape", "shape": "Effect"}
    assert fields["income"]["only"] == ("doubloons", "points")


def test_a_pirates_effect_takes_its_value_and_its_own_modifiers():
    model = model_of("pirates")
    effects = effects_of(model, "Effect")
    assert list(effects) == Effect.verbs()
    assert list(effects["points"]["takes"]) == ["points", "per", "every", "max"]
    assert list(effects["treasure"]["takes"]) == ["treasure", "kind"]
    either = fields_of(model, "Effect")["either"]["node"]
    assert (either["min"], either["max"], either["item"]["item"]["shape"]) == (2, 4, "Effect")
    assert fields_of(model, "Power")["gives"]["node"]["min"] == 1


def test_a_topoum_effect_takes_what_its_checks_allow():
    effects = effects_of(model_of("topoum"), "Effect")
    assert list(effects) == list(TAKES)
    assert effects["periscope"]["takes"] == {"may": None}
    assert effects["reporter"]["takes"]["where"] == ["sight"]
    assert effects["capture"]["takes"]["what"] == ("enemy",)
    assert [name for name, effect in effects.items() if "flanks" in effect["takes"]] == ["remove"]
    assert [name for name, effect in effects.items() if "points" in effect["takes"]] == ["score", "drain"]


def test_a_new_effect_needs_no_editor_code(monkeypatch):
    def extend(schema):
        value = {"anyOf": [{"type": "integer", "minimum": 1, "maximum": 3}, {"type": "null"}]}
        schema["$defs"]["Effect"]["properties"]["walk_plank"] = value | {"description": "Lose crew."}

    verbs = [*Effect.verbs(), "walk_plank"]
    monkeypatch.setattr(Effect, "verbs", lambda: verbs)
    model = model_of("pirates", extend=extend)
    assert effects_of(model, "Effect")["walk_plank"]["label"] == "Walk plank"
    field = fields_of(model, "Effect")["walk_plank"]
    assert (field["hint"], field["node"]) == ("Lose crew.", {"type": "number", "min": 1, "max": 3})


@pytest.mark.parametrize("game", ["pirates", "topoum"])
def test_all_that_a_form_shows_has_a_label(game, monkeypatch):
    monkeypatch.setattr(forms, "_label_from_key", lambda word: f"?{word}")
    model = model_of(game, "de")
    del model["shapes"][model["root"]]

    def unlabelled(value):
        if isinstance(value, dict):
            if str(value.get("label")).startswith("?"):
                yield value["label"][1:]
            value = list(value.values())
        for item in value if isinstance(value, list) else ():
            yield from unlabelled(item)

    # Letters need no words, and the other keys lead to things with forms of their own, or name the effect.
    without = {
        "pirates": {"A", "B", "front", "back", "scrolls", "slots", "spaces", "ship", "cards"},
        "topoum": set(TAKES),
    }
    assert set(unlabelled(model)) <= without[game]
