"""Draw the icons for home screens from the favicon, with the Chromium that the browser tests use.

python -m tools.icons
"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch

SERVER = Path(__file__).parent.parent / "src" / "spieltisch" / "server"
FRAME_COLOUR = "#1f6650"
# Each with its size, and the share of it that the favicon takes. A phone cuts its own shape out of the last
# two, so their ground is filled. Android keeps at least a circle of 80% of the width.
ICONS = {
    "icon-192.png": (192, 1.0),
    "icon-512.png": (512, 1.0),
    "icon-maskable.png": (512, 0.76),
    "apple-touch-icon.png": (180, 0.92),
}


def main() -> None:
    favicon = (SERVER / "pages" / "static" / "favicon.svg").read_text()
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for name, (size, share) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            ground = "none" if share == 1 else FRAME_COLOUR
            style = f"body {{ margin: 0; background: {ground} }} svg {{ display: block; scale: {share} }}"
            page.set_content(f"<style>{style}</style>{favicon}")
            page.screenshot(path=SERVER / "turn_notices" / "static" / name, omit_background=True)


if __name__ == "__main__":
    main()
