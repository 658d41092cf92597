"""The HTTP API. It refuses what Discord would, and lists each refusal in `violations`."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict, deque
from email.utils import formatdate
from functools import partial
from random import Random

from aiohttp import web

from bot.chat.api.permissions import INVITE
from tests.bot.clock import MIDWEEK
from tests.standin import limits, payloads
from tests.standin.application import Application
from tests.standin.extras import Extras
from tests.standin.gateway import Gateway
from tests.standin.rates import Rates
from tests.standin.replies import rate_limited, refusal, reply

TOKEN = "stand.in.secret-token"
GUILD, CHANNEL = 1 << 23, 77
EPOCH_MS = 1_420_070_400_000
ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
SLOW = 0.1, 0.3  # seconds that a call to the real one takes
UPLOAD_BYTES_A_SECOND = 1_250_000  # 10 Mbit/s


class Discord:
    def __init__(self, schema=None, latency=None, start=MIDWEEK):
        self.latency = latency  # the least and most seconds that an HTTP call takes
        self.schema = schema and limits.Schema(schema)
        self.gateway = Gateway(self)
        self.guilds = {GUILD: [CHANNEL]}
        self.permissions = INVITE
        self.channels = defaultdict(list)
        self.exchanges = {}  # by token
        self.application = Application(self.snowflake)
        self.chats = {}  # by id, the payloads of those that are not plain text channels
        self.joined = set()  # the private threads that the bot has been added to
        self.extras = Extras(self)
        self.rates = Rates(self)
        self.hidden = set()  # the channels that the bot cannot view, which no list names
        self.needs_two_factor = False  # in every server; the bot's owner has none
        self.nonces = {}
        self.first_reply_seconds = 3
        self.logins_left = 1000
        self.violations = []
        self.requests = Counter()
        self.fault = None  # called with each request; a response from it is sent instead
        self.late_fault = None  # the same, but after the request has had its effect
        self.responding = asyncio.Event()  # while it is clear, calls are handled and left waiting
        self.responding.set()
        self.shards = 1  # that it recommends
        self.shift = 0  # seconds by which its clock, and the bot's, have jumped ahead
        self._offset = start - time.time()  # so that no test depends on the day that it runs
        self._recent = deque()
        self._serial = 0
        self._random = Random(0)

    async def __aenter__(self):
        app = web.Application(client_max_size=10 << 20)
        app.router.add_get("/", self.gateway.connect)
        for (method, route), handler in self._routes().items():
            app.router.add_route(method, f"/api/v10{route}", self._guarded(route, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway_url = f"http://{address}/api/v10", f"ws://{address}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def now(self):
        return time.time() + self._offset + self.shift

    def snowflake(self):
        self._serial += 1
        return (int(self.now() * 1000) - EPOCH_MS) << 22 | self._serial % (1 << 22)

    def guild(self, guild_id):
        seen = [self.chat(id, guild_id) for id in self.guilds[guild_id] if self._can_enter(id)]
        guild = payloads.guild(guild_id, seen, self.permissions)
        return self.extras.with_roles(guild) | {"mfa_level": int(self.needs_two_factor)}

    def chat(self, channel_id, guild_id):
        return self.chats.get(channel_id) or payloads.channel(channel_id, guild_id)

    def add_chat(self, payload):
        self.guilds[int(payload["guild_id"])].append(int(payload["id"]))
        self.chats[int(payload["id"])] = payload
        return payload

    async def set_permissions(self, permissions):
        self.permissions = permissions
        for guild_id in self.guilds:
            everyone, *_ = self.guild(guild_id)["roles"]
            update = {"guild_id": str(guild_id), "role": everyone}
            await self.gateway.dispatch(guild_id, "GUILD_ROLE_UPDATE", update)

    def _can_enter(self, channel_id):
        kind = self.chats.get(channel_id, {}).get("type")
        is_shut = kind == payloads.PRIVATE_THREAD and channel_id not in self.joined
        return not is_shut and channel_id not in self.hidden

    def _routes(self):
        return {
            ("GET", "/users/@me"): lambda *_: reply(payloads.user(payloads.BOT_ID)),
            **self.application.routes(),
            ("GET", "/gateway/bot"): self._gateway_bot,
            ("POST", "/interactions/{interaction_id}/{interaction_token}/callback"): self._callback,
            ("POST", "/webhooks/{webhook_id}/{webhook_token}"): partial(self._follow_up, True),
            ("GET", ORIGINAL): lambda *_: reply(payloads.message(self.snowflake(), CHANNEL)),
            ("PATCH", ORIGINAL): partial(self._follow_up, False),
            ("GET", "/guilds/{guild_id}"): self._guild,
            ("GET", "/guilds/{guild_id}/channels"): lambda path, *_: reply(
                self.guild(int(path["guild_id"]))["channels"]
            ),
            ("GET", "/guilds/{guild_id}/members/{user_id}"): lambda path, *_: reply(
                payloads.member(path["user_id"])
            ),
            ("GET", "/channels/{channel_id}"): self._channel,
            ("GET", "/channels/{channel_id}/messages"): self._history,
            ("POST", "/channels/{channel_id}/messages"): self._post,
            ("PATCH", "/channels/{channel_id}/messages/{message_id}"): self._edit,
            ("GET", "/channels/{channel_id}/messages/{message_id}"): self._message,
            **self.extras.routes(),
            ("POST", "/users/@me/channels"): self._direct,
        }

    def _guarded(self, route, handler):
        async def slowly(request):
            body, arrived = await _body(request), time.monotonic()
            if (size := request.content_length or 0) > UPLOAD_BYTES_A_SECOND / 10:
                await asyncio.sleep(size / UPLOAD_BYTES_A_SECOND)
            is_limited = (
                not route.startswith(("/interactions", "/webhooks")) and self._is_too_fast()
            )
            half = self._random.uniform(*self.latency) / 2 if self.latency else 0
            if exchange := self.exchanges.get(request.match_info.get("interaction_token")):
                exchange.own_time = arrived - exchange.sent
            if half:
                await asyncio.sleep(half)
            response = handle(request, body, is_limited)
            if half:
                await asyncio.sleep(half)
            await self.responding.wait()
            response.headers["Date"] = formatdate(self.now(), usegmt=True)
            return response

        def handle(request, body, is_limited):
            self.requests[request.method, route] += 1
            if not route.startswith(("/interactions", "/webhooks")):
                if request.headers.get("Authorization") != f"Bot {TOKEN}":
                    return refusal(401, 0)
                if is_limited:
                    self.requests["429"] += 1
                    return rate_limited(1, everywhere=True)
            if self.fault and (response := self.fault(request)) is not None:
                return response
            if body is not None and re.search("callback|webhooks|messages", route):
                self._strip(body.get("data") or body)
            if body is not None and (faults := self._faults(request.method, route, body)):
                self.violations += faults
                return refusal(400, 50035)
            if not self._can_enter(int(request.match_info.get("channel_id", 0))):
                return refusal(403, 50001)
            respond = partial(handler, request.match_info, body, request.query)
            response = self.rates.within_bucket(request.method, route, request.match_info, respond)
            lie = self.late_fault(request) if self.late_fault else None
            return response if lie is None else lie

        return slowly

    def _strip(self, message):
        """Of what the bot has no permission for."""
        for part, permission in ("embeds", "embed_links"), ("attachments", "attach_files"):
            if not getattr(self.permissions, permission):
                message.pop(part, None)

    def _is_too_fast(self):
        now = time.monotonic()
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) < 50:
            self._recent.append(now)
            return False
        return True

    def _faults(self, method, route, body):
        faults = self.schema.faults(method, route, body) if self.schema else []
        if route.endswith("commands"):
            return faults + limits.command_faults(body)
        if route.endswith("callback"):
            if body["type"] == 9:
                return faults + limits.modal_faults(body["data"])
            return faults + limits.message_faults(body.get("data") or {}, is_new=body["type"] == 4)
        if route.endswith("{channel_id}/threads"):
            return faults + limits.message_faults(body["message"], is_new=True)
        is_new = method == "POST" and route.endswith(("messages", "token}"))
        return faults + limits.message_faults(body, is_new=is_new)

    def _gateway_bot(self, *_):
        logins = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        }
        return reply(
            {"url": self.gateway_url, "shards": self.shards, "session_start_limit": logins}
        )

    def _callback(self, path, body, _):
        exchange = self.exchanges.get(path["interaction_token"])
        if exchange is None:
            return refusal(404, 10062)
        if exchange.acknowledged is not None:
            self.violations.append("acknowledged twice")
            return refusal(400, 40060)
        exchange.acknowledge(body)
        if exchange.acknowledged > self.first_reply_seconds:
            self.violations.append("acknowledged after 3 s")
            return refusal(404, 10062)
        return reply({"interaction": {"id": path["interaction_id"]}})

    def _follow_up(self, is_new, path, body, _):
        if exchange := self.exchanges.get(path["webhook_token"]):
            exchange.finish(body, is_new=is_new)
        return reply(payloads.message(self.snowflake(), CHANNEL))

    def _guild(self, path, *_):
        """Only the gateway gives its channels and members with it."""
        if int(path["guild_id"]) not in self.guilds:
            return refusal(404, 10004)
        whole = self.guild(int(path["guild_id"]))
        return reply(
            {k: v for k, v in whole.items() if k not in {"channels", "threads", "members"}}
        )

    def _channel(self, path, *_):
        for guild_id, channels in self.guilds.items():
            if int(path["channel_id"]) in channels:
                return reply(self.chat(int(path["channel_id"]), guild_id))
        return refusal(404, 10003)

    def _direct(self, _, body, __):
        if (too_fast := self.rates.refuse_inbox()) is not None:
            return too_fast
        return reply(
            {
                "id": str(body["recipient_id"]),
                "type": 1,
                "recipients": [payloads.user(body["recipient_id"])],
            }
        )

    def _history(self, path, _, query):
        readable = (
            self.channels[int(path["channel_id"])] if self.permissions.read_message_history else []
        )
        later = [message for message in readable if int(message["id"]) > int(query.get("after", 0))]
        return reply(later[: int(query.get("limit", 50))][::-1])

    def _post(self, path, body, _):
        channel_id = int(path["channel_id"])
        chat = self.chats.get(channel_id, {})
        if chat.get("type") == payloads.FORUM:
            return refusal(400, 50008)
        if channel_id in self.extras.closed_inboxes:
            return refusal(403, 50007)
        if chat.get("type") == payloads.VOICE and not self.permissions.connect:
            return refusal(403, 50001)
        if thread := chat.get("thread_metadata"):
            if thread["locked"]:
                return refusal(403, 160005)
            thread["archived"] = False
        if body.get("enforce_nonce") and (first := self.nonces.get(body["nonce"])):
            return reply(first)
        message = payloads.message(self.snowflake(), channel_id) | payloads.kept(body)
        self.nonces[body.get("nonce")] = message
        self.channels[channel_id].append(message)
        return reply(message)

    def _message(self, path, *_):
        found = [m for m in self.channels[int(path["channel_id"])] if m["id"] == path["message_id"]]
        return reply(found[0]) if found else refusal(404, 10008)

    def _edit(self, path, body, _):
        if self.chats.get(int(path["channel_id"]), {}).get("thread_metadata", {}).get("archived"):
            return refusal(400, 50083)
        is_published = path["message_id"] in self.extras.published
        if is_published and (too_many := self.rates.refuse_edit(path["message_id"])) is not None:
            return too_many
        for message in self.channels[int(path["channel_id"])]:
            if message["id"] == path["message_id"]:
                message |= payloads.kept(body)
                return reply(message)
        return refusal(404, 10008)


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json() if request.can_read_body else None
