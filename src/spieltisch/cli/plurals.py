"""Numbers with their nouns, for what the commands print."""


def counted_noun(number: float, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
