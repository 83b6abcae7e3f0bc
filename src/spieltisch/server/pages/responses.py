"""Build the responses of pages and fragments, with their language and headers."""

from typing import Any
from urllib.parse import quote

from babel import Locale
from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse

from spieltisch.core.i18n import LANGUAGES, Translator, translator
from spieltisch.server.pages.assets import with_lasting_links

PACKAGE = "spieltisch.server.pages"
LANGUAGE_COOKIE = "spieltisch-language"
# Each language's name for itself.
LANGUAGE_NAMES = {code: Locale(code).language_name for code in LANGUAGES}
YEAR = 365 * 24 * 60 * 60

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "media-src 'self'; manifest-src 'self'; worker-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def preferred_language(accept_language: str) -> str:
    """The language of ours that an `Accept-Language` header ranks highest."""
    best, best_weight = LANGUAGES[0], 0.0
    for item in accept_language.lower().split(","):
        tag, _, quality = item.partition(";")
        language = tag.strip().partition("-")[0]
        try:
            weight = float(quality.strip().removeprefix("q=") or 1)
        except ValueError:
            continue
        if language in LANGUAGES and weight > best_weight:
            best, best_weight = language, weight
    return best


def person_on_page(request: Request) -> dict[str, Any] | None:
    """The `id`, `name`, `settings` and `packs` of the person who opens a page, if the browser is one."""
    return getattr(request.state, "me", None)


def language_of(request: Request) -> str:
    """From the `lang` parameter, else the person's setting, else the cookie, else `Accept-Language`."""
    own = me["settings"].get("language") if (me := person_on_page(request)) else None
    for language in (request.query_params.get("lang"), own, request.cookies.get(LANGUAGE_COOKIE)):
        if language in LANGUAGES:
            return str(language)
    return preferred_language(request.headers.get("accept-language", ""))


def translator_for(request: Request, package: str = PACKAGE) -> Translator:
    """A translator for the request's language, with the templates of `package` and of the shared layout."""
    language = language_of(request)
    return translator(PACKAGE, language) if package == PACKAGE else translator(package, language, PACKAGE)


def page(
    request: Request, template: str, /, status: int = 200, package: str = PACKAGE, **values: Any
) -> HTMLResponse:
    _ = translator_for(request, package)
    # The switch of language must not drop the pack that a page is about.
    kept_query = f"pack={quote(pack, safe='')}&" if (pack := request.query_params.get("pack")) else ""
    values["me"] = person_on_page(request)
    html = _.render(template, all_of=_.all_of, kept_query=kept_query, language_names=LANGUAGE_NAMES, **values)
    response = HTMLResponse(with_lasting_links(html), status, HEADERS)
    if (
        request.query_params.get("lang") in LANGUAGES
        or request.cookies.get(LANGUAGE_COOKIE, _.language) != _.language
    ):
        response.set_cookie(LANGUAGE_COOKIE, _.language, max_age=YEAR, httponly=True)
    return response


def fragment(values: dict[str, Any]) -> JSONResponse:
    """A JSON response for a page's script, with the same headers as a page."""
    return JSONResponse(values, headers=HEADERS)
