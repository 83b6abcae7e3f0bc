"""Functions of an earlier release that the package itself no longer calls."""

import pytest

from spieltisch import BadPack
from spieltisch.core.packs.model import checked_pack
from spieltisch.core.registry import box_named
from spieltisch.games.pirates.pack.checks import flaws
from spieltisch.games.pirates.pack.schema import PiratesPack
from spieltisch.games.pirates.pack.vocabulary import Effect, require_verbs


def test_a_whole_pack_is_checked_against_its_schema():
    data = box_named("pirates").builtin_data()
    pack = checked_pack("pirates", PiratesPack, data, "Mine")
    assert list(flaws(pack)) == []
    assert "The base game needs 4 Residences." in list(flaws(pack.model_copy(update={"residences": {}})))
    with pytest.raises(BadPack, match="Mine is for the game 'pirates'"):
        checked_pack("topoum", PiratesPack, data, "Mine")


def test_equal_names_are_numbered_from_one():
    with pytest.deprecated_call():
        from spieltisch.lab.names import numbered
    assert numbered(["Ben", "Ann", "Ann"]) == ["Ben", "Ann 1", "Ann 2"]


def test_only_the_given_verbs_pass():
    require_verbs([Effect(points=1)], ("points",), "a Residence")
    with pytest.raises(ValueError, match="a Residence can give only points, not rum"):
        require_verbs([Effect(rum=1)], ("points",), "a Residence")
