"""Caches of what a campaign stores outside its state, for the campaigns that were played most recently."""

from functools import lru_cache
from typing import Generic, TypeVar

from bot.store.database import QueryRunner

T = TypeVar("T")
_CAMPAIGNS_CACHED = 100


class VersionCache(Generic[T]):
    """Keeps one version of something for each campaign."""

    def __init__(self) -> None:
        self._slot = lru_cache(maxsize=_CAMPAIGNS_CACHED)(self._new_slot)

    def _new_slot(self, connection: QueryRunner, campaign_id: int) -> dict[int, T]:
        return {}

    def get(self, connection: QueryRunner, campaign_id: int, version: int) -> T | None:
        return self._slot(connection, campaign_id).get(version)

    def put(self, connection: QueryRunner, campaign_id: int, version: int, value: T) -> None:
        slot = self._slot(connection, campaign_id)
        slot.clear()
        slot[version] = value
