"""The application: how it may be installed, and its commands."""

from tests.standin import payloads
from tests.standin.replies import refusal, reply

ENTRY_POINT = {"name": "launch", "description": "Launch", "type": 4, "handler": 2}


class Application:
    def __init__(self, snowflake):
        self.installs = {"0": {}}  # as a new one is: for servers alone, and with no bot
        self.switches = {}  # on the Bot page
        self.is_editable = True
        self.commands = []
        self._snowflake = snowflake

    def routes(self):
        return {
            ("GET", "/oauth2/applications/@me"): self._get,
            ("PATCH", "/applications/@me"): self._edit,
            ("GET", "/applications/{application_id}/commands"): lambda *_: reply(self.commands),
            ("PUT", "/applications/{application_id}/commands"): self._sync,
        }

    def enable_activities(self):
        self.commands.append(self._stored(ENTRY_POINT))

    def _get(self, *_):
        return reply(payloads.application(self.installs, **self.switches))

    def _edit(self, _, body, __):
        if not self.is_editable:
            return refusal(400, 50035)
        self.installs = body["integration_types_config"]
        return self._get()

    def _sync(self, _, body, __):
        asked = {str(install) for c in body for install in c.get("integration_types") or ()}
        if not asked <= set(self.installs):
            return refusal(400, 50035)
        if _has_entry_point(self.commands) and not _has_entry_point(body):
            return refusal(400, 50240)
        self.commands = list(map(self._stored, body))
        return reply(self.commands)

    def _stored(self, command):
        ids = {"application_id": str(payloads.BOT_ID), "version": "1"}
        return {**command, **ids, "id": str(self._snowflake())}


def _has_entry_point(commands):
    return any(command["type"] == ENTRY_POINT["type"] for command in commands)
