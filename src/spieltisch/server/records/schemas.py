"""The API's models for records and reviews. Their class names are public, as OpenAPI schema names."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt
from typing_extensions import TypedDict

from spieltisch.lab.analysis.findings import Review
from spieltisch.server.http.names import LONGEST_NAME
from spieltisch.server.tables.schemas import OptionsWanted


class NewUpload(TypedDict):
    id: str
    token: str
    url: str
    game: str
    over: bool
    moves: int


class UploadListed(TypedDict):
    id: str
    added: int


class PlayOn(OptionsWanted):
    at: Annotated[StrictInt, Field(ge=0, description="How many of the record's moves the new table keeps.")]
    seat: Annotated[StrictInt, Field(ge=0, description="Yours. Bots take the others.")]
    bot: str = "medium"
    name: Annotated[str, Field(max_length=LONGEST_NAME)] | None = None


class ReviewSeen(BaseModel):
    """`ahead` counts the reviews before a waiting one, and `progress` runs from 0 to 1."""

    status: Literal["none", "waiting", "running", "done", "failed"]
    ahead: int = 0
    progress: float = 0
    review: Review | None = None
