"""A campaign as players may see it."""

from dataclasses import dataclass

from rules.campaign import Button, Public
from rules.campaign.deadlines import Wait


@dataclass(frozen=True, slots=True)
class View:
    """Public cards are made from this and what the table has been told, and nothing else."""

    campaign_id: int
    turn: int
    public: Public
    gms: list[int]
    waits: list[Wait]
    auto_due: int | None
    buttons: list[list[Button]]
