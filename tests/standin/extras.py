"""Threads, forums, publishing and roles."""

from aiohttp import web

from tests.standin import payloads
from tests.standin.replies import refusal, reply

WINNERS, BOTS_OWN = 501, 502  # roles, the lower first
_MESSAGE = "/channels/{channel_id}/messages/{message_id}"
_ROLE = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"


class Extras:
    def __init__(self, discord):
        self._discord = discord
        self.published, self.holders, self.closed_inboxes = [], set(), set()

    def routes(self):
        return {
            ("POST", f"{_MESSAGE}/threads"): self._thread,
            ("POST", f"{_MESSAGE}/crosspost"): self._publish,
            ("POST", "/channels/{channel_id}/threads"): self._forum_post,
            ("GET", "/guilds/{guild_id}/threads/active"): self._active,
            ("GET", "/channels/{channel_id}/threads/archived/public"): self._archived,
            ("PUT", _ROLE): lambda path, *_: self._role(self.holders.add, path),
            ("DELETE", _ROLE): lambda path, *_: self._role(self.holders.discard, path),
        }

    def with_roles(self, guild):
        for position, role in enumerate([WINNERS, BOTS_OWN], 1):
            guild["roles"].append(
                {"id": str(role), "name": "role", "permissions": "0", "position": position}
            )
        guild["members"][0]["roles"] = [str(BOTS_OWN)]
        return guild

    def threads_of(self, parent_id):
        return [c for c in self._discord.chats.values() if c.get("parent_id") == str(parent_id)]

    def _start(self, thread_id, parent_id, name):
        guild_id = next(id for id, own in self._discord.guilds.items() if parent_id in own)
        thread = payloads.thread(thread_id, parent_id, guild_id)
        return self._discord.add_chat(thread | {"name": name, "owner_id": str(payloads.BOT_ID)})

    def _thread(self, path, body, _):
        if int(path["message_id"]) in self._discord.chats:
            return refusal(400, 160004)
        return reply(self._start(int(path["message_id"]), int(path["channel_id"]), body["name"]))

    def _forum_post(self, path, body, _):
        """It takes no nonce, so a repeat is a second post."""
        forum, granted = self._discord.chats[int(path["channel_id"])], self._discord.permissions
        tags = forum.get("available_tags", ())
        usable = {tag["id"] for tag in tags if granted.manage_threads or not tag["moderated"]}
        applied = set(map(str, body.get("applied_tags") or ()))
        if applied - usable or (forum.get("flags", 0) & payloads.REQUIRE_TAG and not applied):
            return refusal(400, 40067 if usable else 40066)
        thread_id = self._discord.snowflake()
        message = payloads.message(thread_id, thread_id) | payloads.kept(body["message"])
        self._discord.channels[thread_id].append(message)
        return reply(
            self._start(thread_id, int(path["channel_id"]), body["name"]) | {"message": message}
        )

    def _listing(self, is_wanted):
        threads = [
            c for c in self._discord.chats.values() if "thread_metadata" in c and is_wanted(c)
        ]
        return reply({"threads": threads, "members": [], "has_more": False})

    def _active(self, path, *_):
        return self._listing(
            lambda c: c["guild_id"] == path["guild_id"] and not c["thread_metadata"]["archived"]
        )

    def _archived(self, path, *_):
        return self._listing(
            lambda c: c["parent_id"] == path["channel_id"] and c["thread_metadata"]["archived"]
        )

    def _publish(self, path, *_):
        if path["message_id"] in self.published:
            return refusal(400, 40033)
        self.published.append(path["message_id"])
        return reply(payloads.message(path["message_id"], path["channel_id"]))

    def _role(self, change, path):
        if not self._discord.permissions.manage_roles:
            return refusal(403, 50013)
        if self._discord.needs_two_factor:
            return refusal(403, 60003)
        change(int(path["user_id"]))
        return web.Response(status=204)
