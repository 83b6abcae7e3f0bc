"""The page for turn notices, and what makes the site installable: its manifest, icons and service worker."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.responses import HEADERS, page

PACKAGE = "spieltisch.server.turn_notices"
POLICY = "Content-Security-Policy"
ICONS = [("icon-192.png", 192, "any"), ("icon-512.png", 512, "any"), ("icon-maskable.png", 512, "maskable")]
MANIFEST = {
    "id": "/",
    "name": "Spieltisch",
    "short_name": "Spieltisch",
    "start_url": "/",
    "scope": "/",
    "display": "standalone",
    "background_color": "#f3eee3",
    "theme_color": "#1f6650",
    "icons": [
        {"src": f"/notices/static/{name}", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, size, purpose in ICONS
    ],
}

router = APIRouter(include_in_schema=False)


@router.get("/notices")
async def notices_page(request: Request) -> Response:
    return page(request, "notices.html", package=PACKAGE)


@router.get("/notices/static/{path:path}")
async def notices_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/manifest.webmanifest")
async def manifest() -> Response:
    return JSONResponse(
        MANIFEST, headers={"Cache-Control": "no-cache"}, media_type="application/manifest+json"
    )


@router.get("/apple-touch-icon.png")
async def apple_icon(request: Request) -> Response:
    return await static_file(request, PACKAGE, "apple-touch-icon.png")


@router.get("/service-worker.js")
async def service_worker(request: Request) -> Response:
    """A worker serves only the addresses below its own. It obeys the policy with which it was sent."""
    response = await static_file(request, PACKAGE, "service-worker.js")
    response.headers[POLICY] = HEADERS[POLICY]
    return response
