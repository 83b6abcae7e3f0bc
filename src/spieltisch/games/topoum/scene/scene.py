"""Topoum's `Scene`: it draws the table, and hands the log and the pages to their modules."""

from collections.abc import Sequence
from typing import cast

from markupsafe import Markup

from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.scene import Cover, Drawing, Scene, SeatView, Setting, joined_stage
from spieltisch.core.state import State
from spieltisch.core.story import Narrator
from spieltisch.core.util.hexes import outline
from spieltisch.games.topoum.game import Topoum
from spieltisch.games.topoum.pack.codes import Phase
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene import cards, geometry, hexes, ids, log, markings, pages, panels
from spieltisch.games.topoum.scene.narrator import TopoumNarrator
from spieltisch.games.topoum.scene.offers import PACKAGE, builder_for, offer_for
from spieltisch.games.topoum.scene.public import public_parts
from spieltisch.games.topoum.scene.targets import signed


class TopoumScene(Scene):
    package = PACKAGE

    def draw(self, glance: SeatView) -> Drawing:
        _, state = self.words(glance.language), cast(TopoumState, glance.state)
        game = cast(Topoum, state.game)
        layout, builder = geometry.layout_of(state.content.grid), builder_for(glance)
        view, field, lines, players, visitors = glance.public_part(
            public_parts, _, builder.faces, glance.names
        )
        offer = offer_for(builder, glance)
        # A player may act with their hand covered, and is then drawn for no seat.
        viewer = state.turn if glance.acting else glance.seat
        parts = _.render_parts(
            "table.html",
            layout=layout,
            view=view,
            content=state.content,
            types=game.components.types,
            viewer=viewer,
            faces=builder.faces,
            offer=offer,
            field=hexes.with_offer(builder, layout, field, offer),
            active=offer.active or view["active"],
            lifted=offer.preview.lifted_ice if offer.preview else None,
            lines=lines,
            turns=markings.last_turns(glance.recent, game.players),
            origins=tuple(markings.mole_origins(glance.recent).items()),
            players=players,
            card_types=panels.card_types(builder.faces, tuple(view["types"])),
            visitors=visitors,
            row=panels.row(builder, view, offer),
            hand=panels.hand(builder, glance.seat, offer),
            geometry=geometry,
            signed=signed,
            ids=ids,
        )
        purse = _.render(
            "purse.html",
            view=view,
            content=state.content,
            offer=offer,
            player=None if viewer is None else players[viewer],
            pending=sum(points for _one, _other, points in lines),
            ids=ids,
        )
        return Drawing(
            joined_stage(parts),
            offer.prompt,
            tuple(offer.buttons),
            offer.targets,
            panes=panels.panes(_),
            purse=purse.strip(),
            stage_parts=parts,
        )

    def needs_secrets(self, state: State) -> bool:
        return cast(TopoumState, state).phase not in (Phase.FOUND, Phase.RELEASE, Phase.START, Phase.MORE)

    def art(self, game: Game, language: str) -> Markup:
        topoum = cast(Topoum, game)
        keys = list(topoum.components.types)
        return self.words(language).render(
            "art.html",
            layout=geometry.layout_of(topoum.content.grid),
            faces=cards.faces_of(topoum, language),
            keys=[keys[each] for each in topoum.given_types or list(topoum.content.pool)],
            geometry=geometry,
            outline=outline,
        )

    def tell(self, game: Game, event: Event, names: Sequence[str], language: str) -> str:
        pack = cast(Topoum, game).components
        return log.sentence(self.words(language), event, names, pack, log.API_CATEGORY_NAMES)

    def narrator(self, opening: State, names: Sequence[str], language: str) -> Narrator:
        _, game = self.words(language), cast(Topoum, opening.game)
        return TopoumNarrator(lambda event: log.sentence(_, event, names, game.components), game, names, _)

    def source_name(self, game: Game, source: str, language: str) -> str:
        return log.source_name(source, self.words(language))

    def cover(self, language: str) -> Cover:
        return pages.cover(language)

    def settings(self, language: str) -> tuple[Setting, ...]:
        return pages.settings(language)

    def settings_for(self, game: Game, language: str) -> tuple[Setting, ...]:
        return pages.settings_for(game, language)

    def rules_for(self, game: Game, language: str) -> Markup:
        return pages.rules_for(game, language)

    def rules(self, language: str) -> Markup:
        return pages.rules(language)
