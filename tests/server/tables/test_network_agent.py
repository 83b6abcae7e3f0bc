"""A search with a user's network at the table."""

from fastapi.testclient import TestClient

from spieltisch.cli.entrants import player_factory
from spieltisch.server.app import create_app
from spieltisch.server.roster import Roster
from spieltisch.server.timing import Timing
from tests.server.support.client import ANN, TableClient, kinds


def test_an_agent_with_a_network_and_settings_plays_a_whole_game(tmp_path):
    roster = Roster([("Ada", player_factory("tests.lab.own_agents:guided:iterations=3"))])
    with TestClient(create_app(tmp_path, Timing(pace=0, thinking=0.002), roster=roster)) as client:
        table = TableClient(client, "whisper", [ANN, {"bot": "Ada"}])
        assert "agent-failed" not in kinds(table.play_out())
        assert table.record().json()["seats"][1]["bot"] == "Ada"
