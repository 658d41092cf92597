"""Each connection is an open file, and macOS starts a program with room for only 256."""

import sys

_WANTED = 2_048
_RESERVED = 80  # for the database, the workers' pipes, the gateway and Python itself


def room_for_connections() -> int:
    """Raise the process's limit as far as it needs and may, and say how many then fit."""
    if sys.platform == "win32":  # its sockets are not files
        return _WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _WANTED if hard == resource.RLIM_INFINITY else min(hard, _WANTED)
    if 0 <= soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return max(most - _RESERVED, 10)
