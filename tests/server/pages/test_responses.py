import pytest

from spieltisch.server.pages.responses import preferred_language


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("fr, en;q=0.4, DE;q=0.7", "de"),
        ("en-US,de", "en"),
        ("de;q=0", "en"),
        ("de;q=much", "en"),
        ("", "en"),
    ],
)
def test_the_browsers_favourite_language_is_taken(header, language):
    assert preferred_language(header) == language
