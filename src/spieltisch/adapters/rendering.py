"""What an environment's `render` does in each mode."""

from spieltisch.adapters.arguments import RENDER_MODES
from spieltisch.core.display.position import PositionDisplay
from spieltisch.core.util.extras import requires_extra

with requires_extra("research", "An environment"):
    from gymnasium import logger


def rendered(display: PositionDisplay, mode: str | None) -> str | None:
    if mode is None:
        logger.warn(f"Nothing is rendered without a render_mode: {', '.join(RENDER_MODES)}.")
    elif mode == "human":
        print(display)
    else:
        return display._repr_html_() if mode == "html" else str(display)
    return None
