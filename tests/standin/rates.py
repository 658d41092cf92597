"""The limits on how often one thing may be done. Discord publishes few, so these are typical."""

from collections import defaultdict

from tests.standin.replies import rate_limited, refusal

# So many requests in so many seconds, for each channel.
BUCKETS = {
    ("POST", "/channels/{channel_id}/messages"): (5, 5),
    ("POST", "/channels/{channel_id}/threads"): (50, 300),
}
PUBLISHED_EDITS = 3, 3_600
NEW_INBOXES = 8, 5


class Rates:
    def __init__(self, discord):
        self._discord, self._times = discord, defaultdict(list)
        self.inboxes_blocked_until = 0

    def within_bucket(self, method, route, path, respond):
        """The response, with the headers that describe its route's bucket."""
        if not (limit := BUCKETS.get((method, route))):
            return respond()
        key, now = (route, path["channel_id"]), self._discord.now()
        times = self._times[key]
        if times and not 0 <= now - times[0] < limit[1]:
            times.clear()
        left = (times[0] if times else now) + limit[1] - now
        if len(times) == limit[0]:
            self._discord.requests["429"] += 1
            return rate_limited(left)
        times.append(now)
        response = respond()
        response.headers.update(
            {
                "X-RateLimit-Bucket": route,
                "X-RateLimit-Limit": str(limit[0]),
                "X-RateLimit-Remaining": str(limit[0] - len(times)),
                "X-RateLimit-Reset-After": f"{left:.3f}",
            }
        )
        return response

    def refuse_edit(self, message_id):
        """Of a published message."""
        wait = self._wait(("edit", message_id), *PUBLISHED_EDITS)
        self._discord.requests["429"] += bool(wait)
        return rate_limited(wait) if wait else None

    def refuse_inbox(self):
        if self._discord.now() < self.inboxes_blocked_until or self._wait("inbox", *NEW_INBOXES):
            self._discord.requests["40003"] += 1
            return refusal(403, 40003)
        return None

    def _wait(self, key, most, seconds):
        now = self._discord.now()
        self._times[key] = times = [at for at in self._times[key] if at > now - seconds]
        if len(times) >= most:
            return times[0] + seconds - now
        times.append(now)
        return 0
