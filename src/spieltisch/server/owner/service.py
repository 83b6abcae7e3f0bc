class OwnerService:
    def __init__(self, database: object, tables: object, lobby: object) -> None:
        pass
