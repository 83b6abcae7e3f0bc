class StandingsService:
    def __init__(self, database: object, tables: object) -> None:
        pass
