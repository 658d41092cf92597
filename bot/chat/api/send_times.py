"""When an interaction was sent, by the host's clock, however long it then waited.

Discord stamps each one by its own clock, which the host's may lead or trail. The interaction that
lately took least time to arrive shows by how much.
"""

from collections import deque

_REMEMBERED_MS = 600_000
_LONGEST_WAIT_MS = 30_000  # any longer, and it is the host's clock that has jumped


class SendTimes:
    def __init__(self) -> None:
        self._lags: deque[tuple[int, int]] = deque()  # each with when it was seen; the least first

    def sent_ms(self, stamp_ms: int, now_ms: int) -> int:
        lag, lags = now_ms - stamp_ms, self._lags
        while lags and (
            now_ms - lags[0][1] > _REMEMBERED_MS or lag - lags[0][0] > _LONGEST_WAIT_MS
        ):
            lags.popleft()
        while lags and lags[-1][0] >= lag:
            lags.pop()
        lags.append((lag, now_ms))
        return stamp_ms + lags[0][0]
