"""The club's channels, and the owner's settings."""

import json

import pytest
from fastapi.testclient import TestClient

from spieltisch.server.app import create_app
from spieltisch.server.club import Club
from spieltisch.server.errors import CannotStart
from spieltisch.server.http.links import Links, public_origin
from spieltisch.server.turn_notices.channels import without_markup
from tests.server.support.client import BEN, eventually
from tests.server.turn_notices.mock_service import HANG
from tests.server.turn_notices.site import Site, running_site
from tests.support.clock import DAY, HOUR


def lines(chat):
    return [json.loads(each.body)["message"] for each in chat.received]


def test_the_channel_gets_a_line_for_a_turn_and_for_its_reminder(tmp_path, clock, unlisted):
    club = Club(channels=(f"json://{unlisted.address}/hook",))
    links = Links(public=public_origin("https://games.example.org"))
    with TestClient(create_app(tmp_path, links=links, club=club)) as client:
        site = Site(client, clock)
        table = site.table([{"name": "@everyone *hi*"}, BEN], turn_seconds=DAY)
        for seconds in (10, HOUR, 17 * HOUR, HOUR):
            site.after(seconds)
    link = f"https://games.example.org/tables/{table.id}"
    assert lines(unlisted) == [
        f"Relay: (at)everyone ＊hi＊ is to move. Time left: about 24 hours. {link}",
        f"Relay: time is running out for (at)everyone ＊hi＊. Time left: about 6 hours. {link}",
    ]


def test_channels_that_fail_or_hang_hold_up_no_other(tmp_path, clock, mocks, caplog):
    hanging, failing, working = mocks
    hanging.answers.append(HANG)
    failing.answers.append(500)
    club = Club(
        channels=tuple(f"json://{mock.address}/s3cret?rto=600" for mock in mocks), channel_language="de"
    )
    with running_site(tmp_path, clock, club) as site:
        site.table()
        clock.advance(10)
        site.look()
        eventually(lambda: hanging.received and working.received and "channel 2" in caplog.text)
    assert lines(working) == lines(failing) == ["Relay: Ann ist am Zug."]
    assert "s3cret" not in caplog.text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Dr. Zoë O'Neil-Li (2)", "Dr. Zoë O'Neil-Li (2)"),
        ("<!channel> <@123>", "＜!channel＞ ＜(at)123＞"),
        ("[a](http://example.org)", "［a］(http：／／example．org)"),
        ("_a_ `b` ||c|| #d :e: &amp;", "＿a＿ ｀b｀ ｜｜c｜｜ ＃d ：e： ＆amp；"),
        ("a\nb\N{RIGHT-TO-LEFT OVERRIDE}c", "a bc"),
    ],
)
def test_names_stay_text(name, shown):
    assert without_markup(name) == shown


@pytest.mark.parametrize(
    ("club", "cause"),
    [
        (Club(channels=("json://127.0.0.1/a", "nosuch://s3cret/s3cret")), "--channel number 2"),
        (Club(channels=("discord://s3cret",)), "--channel number 1"),
        (Club(channels=("",)), "--channel number 1"),
        (Club(channel_language="fr"), "en or de, not 'fr'"),
        (Club(push_origins=("push.example.org",)), "'push.example.org' is no origin"),
        (Club(push_origins=("https://me:s3cret@example.org/s3cret",)), "--push-origin"),
    ],
)
def test_bad_settings_stop_the_start_and_repeat_no_secret(tmp_path, caplog, club, cause):
    with pytest.raises(CannotStart, match=cause) as failure:
        create_app(tmp_path, club=club)
    assert "s3cret" not in str(failure.value) + caplog.text
    assert not list(tmp_path.iterdir())
