"""Every refusal is answered with `{"detail": "a clear sentence"}`."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from spieltisch.core.errors import BadPack, Error, quoted
from spieltisch.server.errors import BadRequest, Refusal, TooMuch
from spieltisch.server.http.issues import translations

UNREADABLE = "The body cannot be read. Send one JSON object in UTF-8."


def refused(failure: Error) -> JSONResponse:
    """The core raises its errors for bad input only."""
    status = failure.status if isinstance(failure, Refusal) else BadRequest.status
    headers = {"Retry-After": str(failure.retry_after)} if isinstance(failure, TooMuch) else None
    answer: dict[str, object] = {"detail": encodable(str(failure))}
    if isinstance(failure, BadPack):
        answer["mistakes"] = [
            {
                "path": [encodable(step) if isinstance(step, str) else step for step in mistake.path],
                "text": encodable(mistake.text),
                "message": encodable(str(mistake)),
                "translated": {
                    language: {key: encodable(str(text)) for key, text in said.items()}
                    for language, said in translations(mistake).items()
                },
            }
            for mistake in failure.mistakes
        ]
    return JSONResponse(answer, status, headers)


def encodable(text: str) -> str:
    """A message may quote half a surrogate pair, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def explain_problems(app: FastAPI) -> None:
    @app.exception_handler(Error)
    async def ours(request: Request, failure: Error) -> JSONResponse:
        return refused(failure)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, failure: RequestValidationError) -> JSONResponse:
        mistake = failure.errors()[0]
        if mistake["type"] == "json_invalid":
            detail = (
                f"The body is not valid JSON: {mistake['ctx']['error']} at character {mistake['loc'][-1]}."
            )
        elif mistake["type"] == "missing":
            detail = f"The request lacks its `{mistake['loc'][-1]}`."
        else:
            fault = mistake["msg"].removeprefix("Input ")
            detail = f"`{mistake['loc'][-1]}` {fault}, not {quoted(mistake['input'])}."
        return JSONResponse({"detail": detail}, BadRequest.status)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, failure: HTTPException) -> JSONResponse:
        path = quoted(request.scope["path"])
        sentences = {
            "Not Found": f"There is nothing at {path}. Check the address.",
            "Method Not Allowed": f"{path} does not take {request.method}. /openapi.json lists the calls.",
            "There was an error parsing the body": UNREADABLE,
        }
        detail = sentences.get(failure.detail, failure.detail)
        return JSONResponse({"detail": detail}, failure.status_code, failure.headers)
