"""Give the form of a game's pad, and score a sheet."""

import asyncio
import functools
import json

from spieltisch.core.box import Box
from spieltisch.core.errors import quoted
from spieltisch.core.game import Game
from spieltisch.core.i18n import translator
from spieltisch.core.score_pad import ScorePad, Step, Tally
from spieltisch.server.errors import BadRequest, NotFound
from spieltisch.server.packs.messages import OTHER_GAME
from spieltisch.server.packs.service import PackService
from spieltisch.server.score_pad import messages
from spieltisch.server.score_pad.checking import checked_sheet
from spieltisch.server.score_pad.schemas import SheetEntered

CACHED_FORMS = 32


class ScorePadService:
    """For one game. It keeps nothing, so each request makes its own."""

    def __init__(self, packs: PackService, box: Box) -> None:
        self._packs = packs
        self.box = box
        self.pad = _pad_of(box)

    async def steps(self, pack_id: str | None, language: str) -> list[Step]:
        pack = await self._pack_json(pack_id)
        return (await asyncio.to_thread(_form, self.box, self.box.players[0], pack, language))[1]

    async def opponents(self) -> dict[int, list[str]]:
        """By the number of players, the names of the seats that the rules run."""
        return await asyncio.to_thread(_opponents, self.box)

    async def tally(self, entered: SheetEntered, language: str) -> Tally:
        box = self.box
        if entered.players not in box.players:
            raise BadRequest(
                messages.PLAYER_COUNT(game=box.title, least=box.players[0], most=box.players[-1])
            )
        pack = await self._pack_json(entered.pack)

        def score() -> Tally:
            game, steps = _form(box, entered.players, pack, language)
            sheet = checked_sheet(entered, steps, len(game.start().scores))
            return self.pad.tally(game, sheet, translator(box.package, language))

        return await asyncio.to_thread(score)

    async def _pack_json(self, pack_id: str | None) -> str | None:
        if not pack_id or not self.pad.reads_packs:
            return None
        seen = await self._packs.get(pack_id)
        if seen["game"] != self.box.name:
            raise BadRequest(OTHER_GAME(pack=quoted(seen["name"]), game=seen["game"], wanted=self.box.name))
        return await self._packs.whole_json(pack_id)


def _pad_of(box: Box) -> ScorePad:
    if (pad := box.score_pad()) is None:
        raise NotFound(messages.NO_PAD(game=box.title))
    return pad


@functools.lru_cache(CACHED_FORMS)
def _form(box: Box, players: int, pack_json: str | None, language: str) -> tuple[Game, list[Step]]:
    pad = _pad_of(box)
    game = pad.game(box, players, json.loads(pack_json) if pack_json else None)
    return game, pad.steps(game, translator(box.package, language))


@functools.cache
def _opponents(box: Box) -> dict[int, list[str]]:
    return {players: box.opponents(_pad_of(box).game(box, players, None)) for players in box.players}
