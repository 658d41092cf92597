"""A hash that stands for a player or an answer. Some are stored, so never change what they hash."""

import hashlib


def fingerprint(*parts: object) -> str:
    """It can be checked against an id, but holds none, and differs for each use."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
