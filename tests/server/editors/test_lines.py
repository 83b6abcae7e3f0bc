"""The routes that read and write a line of the notation."""

import pytest

PLACE = ["improvements", "deckhand"]


def test_an_unfinished_line_is_drawn_and_says_what_it_lacks(client):
    line = {"place": PLACE, "text": "<b>: explore 2, 1 can", "caret": 21, "given": {"tier": 1}, "drawn": True}
    answer = client.post("/workshop/pirates/draft/line", json=line).json()
    assert answer["value"] == {"name": {"en": "<b>"}, "tier": 1, "now": [{"explore": 2}]}
    assert [(each["start"], each["end"]) for each in answer["mistakes"]] == [(18, 21)]
    assert answer["completions"][0]["word"] == "cannon"
    assert "explore up to 2 spaces" in answer["face"]["text"].lower()
    assert "&lt;b&gt;" in answer["face"]["large"]


def test_an_invalid_component_has_no_line(client):
    line = {"place": PLACE, "text": "", "given": {"cost": "dear"}}
    assert client.post("/workshop/pirates/draft/written", json=line).json() == {"text": None}


@pytest.mark.parametrize("line", [[], {"place": ["cards"], "text": ""}, {"place": PLACE, "text": "x" * 4001}])
def test_what_is_no_line_is_refused(client, line):
    response = client.post("/workshop/pirates/draft/line", json=line)
    assert response.status_code == 422
    assert "4000 characters" in response.text
