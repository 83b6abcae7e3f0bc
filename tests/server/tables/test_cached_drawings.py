"""Drawings that reuse parts equal those that are rendered afresh."""

import asyncio
import copy
import random
from unittest.mock import AsyncMock

import pytest

import spieltisch
from spieltisch.core.i18n import translator
from spieltisch.core.render_cache import PARTS
from spieltisch.server.pages.catalogue import catalogue_entry
from spieltisch.server.tables import changes
from spieltisch.server.tables.rendering.drawing import Screen, drawing
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import hashed, keys_of

CHANGES, EVERY = 48, 4


def drawn(table, seats, language):
    _ = translator("spieltisch.server.tables", language, "spieltisch.server.pages")
    return drawing(table, catalogue_entry(table.game.name, language).scene, Screen(seats), _)


async def play(name, rng, monkeypatch):
    seats = [Seat(person, token_hash=hashed(person)) for person in ("Ann", "<Ben>", "Cem")]
    opening = changes.TableChange(spieltisch.load(name, players=3).start(), seats, hold=True)
    opening.make_automatic_moves()
    table, undos = Table("table", "host", 1, opening, AsyncMock()), 0
    for number in range(CHANGES):
        undoing = table.undo_seat is not None and rng.random() < 0.3
        if undoing:
            await table.undo(keys_of(seats[table.undo_seat].name), table.version)
            undos += 1
        elif table.held:
            await table.end_hold(keys_of(seats[table.undo_seat].name), table.version)
        else:
            await table.play(
                keys_of(seats[table.state.actor].name), table.version, [rng.choice(table.state.moves())]
            )
        screens = [((0,), "en"), ((1,), "en"), ((2,), "de"), ((), "en")]
        reusing = [drawn(table, *screen) for screen in screens]
        if undoing or number % EVERY == 0:
            with monkeypatch.context() as patch:
                kept = PARTS._newer.copy()
                PARTS._newer.clear()
                patch.setattr(PARTS, "_least", 0)
                patch.setattr(PARTS, "_older", {})
                # A copy of the table has its log told anew.
                assert reusing == [drawn(copy.copy(table), *screen) for screen in screens]
                PARTS._newer.update(kept)
    return undos


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
def test_each_seats_drawing_equals_a_fresh_one_through_moves_and_undos(name, monkeypatch):
    monkeypatch.setattr(changes, "SYSTEM_RANDOM", random.Random(1))
    assert asyncio.run(play(name, random.Random(1), monkeypatch)) > 0
