"""Turn errors into responses of the form `{"detail": "a clear sentence"}`."""

from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from spieltisch.core.errors import BadPack, Error, quoted
from spieltisch.core.i18n import LANGUAGES
from spieltisch.server import messages
from spieltisch.server.errors import BadRequest, MalformedRequest, Refusal, TooManyRequests
from spieltisch.server.http.issues import translations

LANGUAGE_HEADER = "spieltisch-language"
UNREADABLE = "The body cannot be read. Send one JSON object in UTF-8."


def detail_of(failure: Error, request_headers: Mapping[str, str]) -> str:
    """The error in English for programs, or in a player's words if the request names a language."""
    language = request_headers.get(LANGUAGE_HEADER)
    return encodable(failure.said_in(language) if language in LANGUAGES else str(failure))


def error_response(failure: Error, request_headers: Mapping[str, str]) -> JSONResponse:
    """The response for one of our errors. Errors from outside the server mean bad input, and get 422."""
    status = failure.status if isinstance(failure, Refusal) else BadRequest.status
    headers = {"Retry-After": str(failure.retry_after)} if isinstance(failure, TooManyRequests) else None
    answer: dict[str, object] = {"detail": detail_of(failure, request_headers)}
    if isinstance(failure, BadPack):
        answer["mistakes"] = [
            {
                "path": [encodable(step) if isinstance(step, str) else step for step in issue.path],
                "text": encodable(issue.text),
                "message": encodable(str(issue)),
                "translated": {
                    language: {key: encodable(str(text)) for key, text in texts.items()}
                    for language, texts in translations(issue).items()
                },
            }
            for issue in failure.mistakes
        ]
        if failure.unlisted:
            answer["unlisted"] = failure.unlisted
    return JSONResponse(answer, status, headers)


def encodable(text: str) -> str:
    """The text without unpaired surrogates, which a message may quote from input but UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(Error)
    async def own_error(request: Request, failure: Error) -> JSONResponse:
        return error_response(failure, request.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid_request(request: Request, failure: RequestValidationError) -> JSONResponse:
        issue = failure.errors()[0]
        if issue["type"] == "json_invalid":
            detail = f"The body is not valid JSON: {issue['ctx']['error']} at character {issue['loc'][-1]}."
        elif issue["type"] == "missing":
            detail = f"The request lacks its `{issue['loc'][-1]}`."
        else:
            fault = issue["msg"].removeprefix("Input ")
            detail = f"`{issue['loc'][-1]}` {fault}, not {quoted(issue['input'])}."
        return error_response(MalformedRequest(detail), request.headers)

    @app.exception_handler(HTTPException)
    async def http_error(request: Request, failure: HTTPException) -> JSONResponse:
        path, status = quoted(request.scope["path"]), failure.status_code
        details = {
            405: f"{path} does not take {request.method}. /openapi.json lists the calls.",
            400: UNREADABLE,
        }
        if status == 404:
            error = Error(messages.NOT_FOUND(path=path))
        else:
            error = MalformedRequest(details.get(status, failure.detail))
        return JSONResponse({"detail": detail_of(error, request.headers)}, status, failure.headers)
