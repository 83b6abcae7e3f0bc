"""Compression, and the files that browsers keep for good."""

import re
from urllib.parse import urljoin

import pytest

import spieltisch
from spieltisch.server.pages.assets import assets_prefix
from tests.server.support.client import ANN, BEN, CY, TableClient

LINKS = r'(?:href|src)="([^"]*/static/[^"]*)"'
IMPORTS = r'(?:from |^import |@import url\()"([^"]+)"'


def files_of(client, page):
    """The responses for all static files that a page links to, and for all that those import."""
    found, waiting = {}, re.findall(LINKS, page.text)
    while waiting:
        if (address := waiting.pop()) not in found:
            found[address] = client.get(address).raise_for_status()
            waiting += [urljoin(address, each) for each in re.findall(IMPORTS, found[address].text, re.M)]
    return found


def art_of(table, **query):
    page = table.client.get(f"/tables/{table.id}", params=query)
    address = re.search(r'data-art="([^"]+)"', page.text)[1]
    return table.client.get(address, headers={"Spieltisch-Table": table.id})


@pytest.mark.parametrize("path", ["/", "/records", "/workshop/havalandi/edit", "/workshop/topoum/edit"])
def test_a_page_loads_only_lasting_files_and_their_plain_addresses_work_too(client, path):
    files = files_of(client, client.get(path).raise_for_status())
    assert f"{assets_prefix()}/static/api.js" in files
    for address, response in files.items():
        assert address.startswith(assets_prefix())
        assert ("immutable" in response.headers["cache-control"]) == ("/murmur/" not in address)
        plain = client.get(address.removeprefix(assets_prefix()))
        assert plain.headers["cache-control"] == "no-cache"
        assert plain.text == response.text.replace(assets_prefix(), "")


def test_the_prefix_follows_the_content_of_any_static_file(tmp_path, monkeypatch):
    monkeypatch.setattr(spieltisch, "__file__", str(tmp_path / "__init__.py"))
    file, prefixes = tmp_path / "games/chess/static/board/board.css", []
    file.parent.mkdir(parents=True)
    for content in "a", "b", "a":
        file.write_text(content)
        prefixes.append(assets_prefix.__wrapped__())
    assert prefixes[0] == prefixes[2] != prefixes[1]


def test_only_this_releases_static_files_have_a_prefix(client):
    for path in "/assets/0123456789abcdef/static/api.js", f"{assets_prefix()}/health":
        response = client.get(path)
        assert (response.status_code, response.headers["cache-control"]) == (404, "no-store")


def test_tables_with_the_same_art_share_its_address(client):
    one, other = (TableClient(client, "pirates") for _ in range(2))
    art = art_of(one)
    assert "<symbol" in art.text
    assert "immutable" in art.headers["cache-control"]
    assert art.url == art_of(other).url
    assert art.url.path != art_of(one, lang="de").url.path
    client.cookies.clear()
    foreign = client.get(art.url, headers={"Spieltisch-Table": TableClient(client, "topoum").id})
    assert (foreign.status_code, foreign.headers["cache-control"]) == (410, "no-store")


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_a_first_visit_to_a_table_takes_at_most_250_kb(client, game):
    table = TableClient(client, game, [ANN, BEN, CY])
    page = client.get(f"/tables/{table.id}")
    drawing = client.get(f"/tables/{table.id}/drawing", headers=table.headers(0))
    responses = [page, drawing, art_of(table), *files_of(client, page).values()]
    headers = sum(len(name + value) + 4 for each in responses for name, value in each.headers.raw)
    assert headers + sum(each.num_bytes_downloaded for each in responses) <= 250_000


def test_an_answer_with_a_token_is_not_compressed(client):
    table = TableClient(client, "havalandi")
    stored = {"host_token": table.created["host_token"], "tokens": table.tokens}
    dialog = client.post(f"/tables/{table.id}/company", json=stored)
    assert table.tokens[1] in dialog.text
    assert "content-encoding" not in dialog.headers
    assert client.get(f"/tables/{table.id}").headers["content-encoding"] == "gzip"
