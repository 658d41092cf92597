"""The encoding of a file that a person saved."""

# Short files say little, so the guess is among what editors save English and Japanese as.
_LIKELY = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932"


def encoding_of(start: bytes, *others: str) -> str:
    import chardet  # late, since most commands read no file

    guess = chardet.detect(start, include_encodings=_LIKELY + others, no_match_encoding="utf-8")
    return guess["encoding"] or "utf-8"


def decoded(data: bytes) -> str:
    """A spreadsheet's file, which Excel saves in Windows-1252 in much of the world."""
    return data.decode(encoding_of(data, "cp1252"), "replace")
