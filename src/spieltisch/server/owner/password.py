def require_password(app: object, database: object, club: object, limits: object) -> None:
    pass
