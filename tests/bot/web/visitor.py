"""Somebody with no account, who asks for pages as their browser would."""

import html
import re
from urllib.parse import urlencode

from yarl import URL

from bot.play.view import puzzle_in
from bot.web import sprint


class Visitor:
    def __init__(self, client, clock):
        self.client, self.clock = client, clock

    async def ask(self, path, did=None, answer=None, after=0):
        self.clock.now += after
        body = {"did": did or "play"} | ({"taps": "", "answer": answer} if answer else {})
        path += f"&{urlencode({'answer': answer})}" if answer else ""  # as the page's script does
        response = await (
            self.client.post(path, data=body) if did or answer else self.client.get(path)
        )
        self.page = html.unescape(await response.text())
        address = re.search('data-address="(.*?)"', self.page)
        self.address = response.url.path + (address[1] if address else "")
        self.address = re.sub("&answer=[^&]*", "", self.address)
        return self.page

    async def do(self, did=None, answer=None, after=0):
        return await self.ask(self.address, did, answer, after)

    def move_to(self, zone):
        """As the page's script notes it."""
        self.client.session.cookie_jar.update_cookies(
            {"zone": zone}, URL(self.client.make_url("/"))
        )

    def sprint_answer(self):
        (history,) = self.client.app[sprint.SPRINTERS]._histories.values()
        return puzzle_in(history.run.round(history.run.at)).ideas()[0]
