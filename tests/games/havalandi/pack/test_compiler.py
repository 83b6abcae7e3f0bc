"""A pack that cannot hold the chosen game says why, in each language."""

import pytest

from spieltisch.core.errors import PackTooSmall
from tests.games.havalandi.positions import game_on_board, uniform_map

pytestmark = pytest.mark.engine


@pytest.mark.parametrize(
    ("options", "english", "german"),
    [
        ({"side": "B"}, "The pack 'Test' has no side B. Choose side A.", "keine Seite B. Wähle Seite A."),
        ({"players": 3}, "does not seat 3 players: they need 66 sites", "für 3 Spieler: Sie brauchen 66"),
    ],
)
def test_a_missing_or_small_side_is_refused(options, english, german):
    with pytest.raises(PackTooSmall) as caught:
        game_on_board(uniform_map(9), **options)
    assert english in str(caught.value)
    assert german in caught.value.translations["de"]
