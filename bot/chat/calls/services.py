"""What every interaction and post of one process shares."""

from dataclasses import dataclass, field

from bot.chat.api.send_times import SendTimes
from bot.chat.api.visibility import Visibility
from bot.chat.api.watch import Watch
from bot.chat.calls.alarms import Alarms
from bot.chat.calls.cooldown import Cooldown
from bot.chat.calls.last_shown import LastShown
from bot.chat.calls.underway import Underway
from bot.clock import Timer, milliseconds
from bot.drawing.files import Picture
from bot.game.delivery.downtime import Downtime
from bot.play.server_cache import ServerCache
from bot.recent import Recent
from bot.store.database import Database
from bot.workers.pool import Workers

_PICTURE_SECONDS = 300  # that one which was drawn ahead is kept


@dataclass
class Services:
    database: Database
    workers: Workers
    server_cache: ServerCache
    timer: Timer = milliseconds
    send_times: SendTimes = field(default_factory=SendTimes)
    cooldown: Cooldown = field(default_factory=Cooldown)
    underway: Underway = field(default_factory=Underway)
    watch: Watch = field(default_factory=Watch)
    visibility: Visibility = field(default_factory=Visibility)
    alarms: Alarms = field(default_factory=Alarms)
    last_shown: LastShown = field(default_factory=LastShown)
    pictures: Recent[Picture] = field(default_factory=lambda: Recent(_PICTURE_SECONDS))
    public_url: str | None = None
    day_zone: str = "UTC"

    def __post_init__(self) -> None:
        self.downtime = Downtime(self.database)

    def clock(self) -> int:
        return self.timer() // 1000
