"""The log: on stderr, and never with the token in it."""

import logging


class _Formatter(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        cause = ""
        # A dropped connection is routine, and discord.py reconnects: one line is enough.
        if record.name == "discord.shard" and record.exc_info:
            cause, record.exc_info, record.exc_text = f" ({record.exc_info[1]!r})", None, None
        text = super().format(record) + cause
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(level: int, token: str | None = None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(token))
    # Libraries stay quiet: at DEBUG they would log whole payloads, with what people typed.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(level)
