def check_settings(club: object) -> None:
    pass
