"""What the viewer can choose on the table, and the element ids of those things."""

from collections.abc import Iterable
from dataclasses import dataclass

from spieltisch.core.scene import Offer, Target


@dataclass(frozen=True, kw_only=True)
class HexTarget(Target):
    """A hex that can be chosen, and how it is drawn."""

    look: str
    """The verb of a balloon to place, or `chosen` or `spare` for a balloon of the fleet."""
    label: str
    preview: str = ""
    points: int | None = None
    launch: int = 0
    """The points of the launch that it would make possible."""


@dataclass
class HavalandiOffer(Offer[Target]):
    """Its targets are hexes, and the special balloons in the viewer's supply."""

    in_hand: str = ""
    """The special balloon whose sites are shown."""
    fleet: frozenset[int] = frozenset()
    """The sites of the balloons chosen to go up."""

    def hex_target(self, name: str) -> HexTarget | None:
        target = self.targets.get(hex_id(name))
        return target if isinstance(target, HexTarget) else None

    def allow_special(self, kind: str, seat: int) -> None:
        """Make a special balloon a target. Picking the one in hand puts it back."""
        self.targets[special_id(kind, seat, "button")] = Target(pick="" if kind == self.in_hand else kind)

    def refuse_special(self, kind: str, seat: int, reason: str) -> None:
        self.refusals[special_id(kind, seat, "span")] = reason


def hex_id(name: str) -> str:
    return f"hv-hex-{name}"


def special_id(kind: str, seat: int, tag: str) -> str:
    """A special balloon in a supply is a `button` while it can be picked, and else a `span`."""
    return f"hv-{kind}-{tag}-{seat}"


def preview_of(names: Iterable[str]) -> str:
    """The `data-preview` value that highlights these hexes."""
    return " ".join(hex_id(name) for name in dict.fromkeys(names))
