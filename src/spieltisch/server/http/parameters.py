"""Parameters that the API's routes for records and packs share."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, Path
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

# The pattern only documents. Any other id is answered with 404, as an unknown one is.
Id = Annotated[str, Path(alias="id", json_schema_extra={"pattern": "^[0-9a-f]+$"})]


def bearer_token(scheme_name: str, description: str) -> Callable[..., Awaitable[str | None]]:
    """A dependency that gives the request's token, if any. OpenAPI lists it as a security scheme."""
    bearer = HTTPBearer(auto_error=False, scheme_name=scheme_name, description=description)

    async def token(
        credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)],
    ) -> str | None:
        return credentials.credentials if credentials else None

    return token
