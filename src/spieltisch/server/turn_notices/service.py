import contextlib
from collections.abc import AsyncIterator


class TurnNoticeService:
    def __init__(self, database: object, tables: object, links: object, club: object) -> None:
        pass

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        yield
