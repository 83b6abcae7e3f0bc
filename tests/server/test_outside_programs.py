"""Run outside programs against the real server: the client in the docs, and Schemathesis."""

import re

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.server.support.client import ANN, BEN, WAIT_SECONDS, TableClient
from tests.server.support.people import Device
from tests.support.server_process import ROOT, running_server

EXAMPLES = 10


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with (
        running_server(tmp_path_factory.mktemp("data")) as server,
        httpx.Client(base_url=server.url, timeout=WAIT_SECONDS, trust_env=False) as client,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("no_proxy", "127.0.0.1")
        yield server.url, client


def test_the_client_in_the_docs_plays_a_game(served):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL)
    names = {}
    exec(example, names)
    table = names["play"](served[0])
    assert table["over"]
    assert table["winners"]


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_schemathesis_finds_no_server_error(served, mode):
    url, client = served
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) >= 12
    statuses, person = set(), Device(client, "Cy")
    # The call that deletes the person comes last.
    for operation in sorted(operations, key=lambda each: each.label == "DELETE /api/me"):
        # Where there is no input, none can be wrong.
        if operation.body or [*operation.path_parameters, *operation.query] or mode.value == "positive":
            statuses |= fuzz(url, operation, mode, TableClient(client, "pirates", [ANN, BEN]), person.headers)
    assert {403, 404, 422} <= statuses


def fuzz(url, operation, mode, table, person):
    """Run Schemathesis. Most of its cases get a real table and real tokens, or they would all end at 404."""
    statuses = set()

    @settings(
        max_examples=EXAMPLES, derandomize=True, phases=[Phase.generate], suppress_health_check=HealthCheck
    )
    @given(
        operation.as_strategy(mode),
        st.sampled_from([table.headers(0), table.headers(1), table.host, None, person]),
    )
    def attempt(case, headers):
        if headers and "id" in (case.path_parameters or {}):
            case.path_parameters["id"] = table.id
        response = case.call(base_url=url, headers=headers, timeout=WAIT_SECONDS)
        assert response.status_code < 500, response.text
        assert response.status_code < 400 or list(response.json()) in (["detail"], ["detail", "mistakes"])
        statuses.add(response.status_code)

    attempt()
    return statuses
