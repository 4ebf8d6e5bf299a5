"""Small helpers for the text that users read."""


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot steer a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def count(number: int, noun: str) -> str:
    """Such as "1 move" or "1,200 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
