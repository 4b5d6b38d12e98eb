"""Who is asking for something, and where."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass


@dataclass(slots=True)
class Request:
    """Who is asking, and where."""

    id: int
    guild_id: int
    channel_id: int
    parent_id: int | None
    user_id: int
    user_name: str
    manages_server: bool = False
    is_for_gms: bool = False  # its command or button is declared a GM's, so no one else gets a session
    campaign_id: int | None = None  # a button belongs to the campaign whose card it is on
    card_turn: int | None = None  # for a button that only reads about its own card
    saved: bool | None = False  # None where the database could not say
    before_saving: Callable[[], Awaitable[None]] | None = None  # may raise, to call the whole thing off

    async def require_live(self) -> None:
        """Raise if it is too late for this request to change anything."""
        if self.before_saving:
            await self.before_saving()
