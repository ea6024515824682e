import re


def spelling_key(text: str) -> str:
    """What two spellings of one name share. Points stay in numbers, so that 1.1 and 11 differ."""
    return "".join(re.findall(r"[^\W_]|\+|(?<=\d)\.(?=\d)", text.casefold()))
