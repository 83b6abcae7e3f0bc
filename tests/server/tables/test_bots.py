import pytest

from tests.server.support.client import ANN, RANDOM, TableClient, app_client


def test_bots_play_a_registered_game_to_its_end_by_themselves(client, caplog):
    table = TableClient(client, "whisper", [{"bot": level} for level in ("medium", "advanced", "hard")])
    assert table.until(lambda seen: seen["over"])["winners"]
    assert "failed" not in caplog.text


@pytest.mark.parametrize(
    ("fault", "overrun", "cause"),
    [("raise", 60, "The bot has tripped"), ("exit", 60, "its process ended"), ("hang", 0.2, "failed")],
)
def test_a_bot_that_crashes_or_overruns_gets_a_legal_move_and_is_logged(
    tmp_path, caplog, fault, overrun, cause
):
    with app_client(tmp_path, overrun=overrun) as client:
        table = TableClient(client, seats=[ANN, RANDOM], options={"simple": [1], "fault": fault})
        for _ in range(2):
            table.play(0, "pass")
            table.until(lambda seen: seen["actor"] == 0)
        assert table.record().json()["moves"][2] in ("end", "leave")
    assert sum(table.id in message and cause in message for message in caplog.messages) == 2


def test_a_thinking_bot_holds_up_no_request_and_closes_undo(tmp_path):
    with app_client(tmp_path, overrun=600) as client:
        table = TableClient(client, seats=[ANN, RANDOM], options={"fault": "hang"})
        thinking = table.play(0, "pass")
        assert TableClient(client).play(0, "step")["scores"] == [1, 0]
        assert table.post("undo", 0).status_code == 409
        assert table.see(0) == thinking
