"""What all pages share: their language and their headers."""

from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse

from spieltisch.core.words import LANGUAGES, Words, words

PACKAGE = "spieltisch.server.pages"
LANGUAGE_COOKIE = "spieltisch-language"
YEAR = 365 * 24 * 60 * 60

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "media-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def preferred_language(accept_language: str) -> str:
    """The language of ours that an `Accept-Language` header ranks highest."""
    best, best_weight = LANGUAGES[0], 0.0
    for wish in accept_language.lower().split(","):
        tag, _, quality = wish.partition(";")
        language = tag.strip().partition("-")[0]
        try:
            weight = float(quality.strip().removeprefix("q=") or 1)
        except ValueError:
            continue
        if language in LANGUAGES and weight > best_weight:
            best, best_weight = language, weight
    return best


def words_for(request: Request) -> Words:
    """The switch wins over the remembered choice, and that over the browser's language."""
    for language in (request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE)):
        if language in LANGUAGES:
            return words(PACKAGE, language)
    return words(PACKAGE, preferred_language(request.headers.get("accept-language", "")))


def page(request: Request, template: str, /, status: int = 200, **values: Any) -> HTMLResponse:
    _ = words_for(request)
    response = HTMLResponse(_.render(template, all_of=_.all_of, **values), status, HEADERS)
    if request.query_params.get("lang") in LANGUAGES:
        response.set_cookie(LANGUAGE_COOKIE, _.language, max_age=YEAR, httponly=True)
    return response


def fragment(values: dict[str, Any]) -> JSONResponse:
    return JSONResponse(values, headers=HEADERS)
