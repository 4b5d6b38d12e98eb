"""The one way a move is made: from a state and dice to a new state and its notes. The old state is never touched."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.campaign import buttons
from rules.campaign.play import Context, Move, Play
from rules.campaign.setup.state import Secrecy
from rules.campaign.ship import repairs
from rules.campaign.state import Choice, Public, State
from rules.campaign.transit import hour
from rules.campaign.transit.state import HourMark
from rules.campaign.worlds.state import World
from rules.core.dice import Dice
from rules.core.notes import Note, SecretNote


@dataclass(frozen=True, slots=True)
class Outcome:
    state: State
    notes: list[Note]
    secrets: list[SecretNote]
    marks: list[HourMark]
    worlds: dict[int, World | None]  # those changed, with None for one removed


def resolve(
    state: State, move: Move, context: Context, dice: Dice, unattended: Callable[[Public, Choice], bool] | None = None
) -> Outcome:
    """`unattended` says whether everyone who could answer a choice is away, so that it defaults at once."""
    play = Play(state.copy(), context, dice)
    move(play)
    if unattended and play.notes and play.public.pause_reason is None:
        for choice in [choice for choice in play.public.choices if choice.default and unattended(play.public, choice)]:
            buttons.lapse(play, choice, buttons.AWAY)
    repairs.drop_settled_alarm(play)
    hour.carry_on(play)
    for face in dice.misfits:
        play.whisper(
            f"The queued {face.value} for `{face.roll}` does not fit the die that was needed, so it was dropped."
        )
    if play.notes and play.settings.secrets is Secrecy.OPEN:
        for secret in play.secrets:
            if secret.roll:
                play.small_print(secret.words)
    return Outcome(play.state, play.notes, play.secrets, play.marks, play.edited)
