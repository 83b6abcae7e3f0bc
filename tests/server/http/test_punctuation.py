"""A link that ends a sentence in a chat still opens its page."""

import pytest

from tests.server.support.client import TableClient

BROWSER = {"Accept": "text/html,*/*"}


def redirect_of(client, address, headers=BROWSER):
    return client.get(address, headers=headers, follow_redirects=False).headers.get("location")


@pytest.mark.parametrize(
    "tail", [".", ",", "!", ").", "...", "…", "“", "»", "_", "*", ">", "%22", "%20", "。"]
)
def test_punctuation_after_a_link_is_dropped(client, tail):
    for address in (
        "/tables/0a1b",
        "/tables/0a1b/replay",
        "/records/0a1b?at=12&eyes=1&mistake",
        "/games/topoum/new?pack=0a1b",
        "/api/packs/0a1b/file",
    ):
        assert redirect_of(client, address + tail) == address


def test_a_watcher_arrives_at_the_table(client):
    link = TableClient(client, "havalandi").created["watch_url"]
    answer = client.get(f"{link}.", headers=BROWSER)
    assert (answer.status_code, answer.url) == (200, link)


def test_whole_links_and_programs_are_not_redirected_and_nobody_leaves_the_server(client):
    assert redirect_of(client, "/games/topoum/new?pack=") is None
    assert redirect_of(client, "/api/tables/0a1b.", {}) is None
    assert redirect_of(client, f"{client.base_url}//tables/0a1b.") == "/tables/0a1b"
