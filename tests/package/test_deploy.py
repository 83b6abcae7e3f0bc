"""The examples for hosting. tools/try_proxies.py runs those for the proxies."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["Caddyfile", "nginx.conf", "nginx-several.conf", "spieltisch.service"])
def test_the_docs_show_the_file_as_it_is(name):
    example = (ROOT / "deploy" / name).read_text("utf-8")
    assert f"\n{example}```" in (ROOT / "docs/hosting.md").read_text("utf-8")
