"""The gateway: hello, identify, resume, heartbeats and events."""

import json

from aiohttp import WSMsgType, web

from tests.standin import payloads


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.sockets = {}  # by shard
        self.shards = 1
        self.refusing = False
        self.identifies = self.resumes = self.sequence = 0

    async def connect(self, request):
        if self.refusing:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            message = json.loads(frame.data) if frame.type == WSMsgType.TEXT else {"op": None}
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] == 2:
                await self._identify(socket, message["d"])
            elif message["op"] == 6:
                self.resumes += 1
                self.sockets[int(message["d"]["session_id"])] = socket
                await self._send(socket, "RESUMED", {})
        return socket

    def shard_of(self, guild_id):
        return (guild_id >> 22) % self.shards

    async def dispatch(self, guild_id, event, data):
        await self._send(self.sockets[self.shard_of(guild_id)], event, data)

    async def ask_to_reconnect(self):
        await self.sockets[0].send_json({"op": 7, "d": None})

    async def invalidate(self, shard=0):
        """The shard must identify afresh, and is told nothing of what it missed."""
        await self.sockets[shard].send_json({"op": 9, "d": False})

    async def drop(self):
        await self.sockets[0].close(code=4000)

    async def _identify(self, socket, identify):
        if identify["intents"] != 1:
            self.discord.violations.append("asked for more than the guilds intent")
        self.identifies += 1
        self.discord.logins_left -= 1
        shard, self.shards = identify["shard"]
        self.sockets[shard] = socket
        mine = [guild_id for guild_id in self.discord.guilds if self.shard_of(guild_id) == shard]
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "application": {"id": str(payloads.BOT_ID), "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in mine],
            "session_id": str(shard),
            "shard": identify["shard"],
            "resume_gateway_url": self.discord.gateway_url,
        }
        await self._send(socket, "READY", ready)
        for guild_id in mine:
            await self._send(
                socket, "GUILD_CREATE", {**self.discord.guild(guild_id), "unavailable": False}
            )

    async def _send(self, socket, event, data):
        self.sequence += 1
        await socket.send_json({"op": 0, "t": event, "s": self.sequence, "d": data})
