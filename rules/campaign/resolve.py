"""The one entry point for making a move. It takes a state and dice, and returns a new state and its notes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from rules.campaign import Choice, Context, Move, Play, PublicState, State, after_move, book, buttons, features
from rules.campaign.adventures.state import Adventure
from rules.campaign.cargo.state import LedgerLine
from rules.campaign.memory.state import Memory
from rules.campaign.offers import on_the_spot
from rules.campaign.scenes.definition import Scene
from rules.campaign.setup.state import Secrecy
from rules.campaign.transit.state import HourMark
from rules.campaign.turns import suggestions
from rules.campaign.worlds.state import World
from rules.core import Dice, Note, SecretNote

IsUnattended = Callable[[PublicState, Choice], bool]


@dataclass(frozen=True, slots=True)
class Outcome:
    """Everything that a move produced, for the caller to store."""

    state: State
    notes: list[Note]
    secrets: list[SecretNote]
    marks: list[HourMark]  # one for each hour of a trip played, for the trail on the map
    worlds: dict[int, World | None]  # the changed worlds by id, with None for a removed one
    scenes: dict[int, Scene | None]
    adventures: dict[int, Adventure | None]
    ledger: list[LedgerLine]
    memory: Memory | None  # what the move adds to the campaign's memory
    revealed: list[str]  # the names of the worlds and sites that players have learned of
    has_described_world: bool  # the notes describe the ship's world, so the card should show its map
    receipt: str  # a word for the actor alone
    is_aside: bool  # the move must leave no trace that another player could notice


def _play(begin: Callable[[], Play], move: Move, unattended: IsUnattended | None) -> Play:
    """Make a move with all its consequences, or post it as a suggestion if it has to wait for another player."""
    play = begin()
    before = play.before.public
    move(play)
    if suggestion := suggestions.instead_of(play, before, buttons.save_move(play, move, before.beat)):
        play = begin()
        suggestions.post(play, suggestion)
    suggestions.record_turn(play, before)
    features.drop_departed(play.state)
    # The players do not see a move that has no public notes, so such a move applies no default and shows no roll.
    if unattended and play.notes and play.public.pause_reason is None:
        defaulting = [choice for choice in play.public.choices if choice.default and unattended(play.public, choice)]
        buttons.apply_defaults(play, defaulting, buttons.OWNER_AWAY)
    after_move.run(play)
    waiting = play.public.suggestion
    if waiting and play.notes and not (play.settings.turns and buttons.can_still_be_made(play, waiting.move, before)):
        suggestions.lapse(play)
    return play


def _begin_without_suggestion(begin: Callable[[], Play], reason: str) -> Play:
    play = begin()
    suggestions.lapse(play, reason)
    return play


def resolve(
    state: State,
    move: Move,
    context: Context,
    dice: Dice,
    unattended: IsUnattended | None = None,
) -> Outcome:
    """Make a move on a copy of the state. If `unattended` says that a choice's owners are away, apply its default."""
    context = replace(
        context, after_step=after_move.run, make_saved_move=buttons.make_saved_move, play_offer=on_the_spot.play_offer
    )

    def begin() -> Play:
        dice.start_again()
        return Play(state.copy(), context, dice, state)

    try:
        play = _play(begin, move, unattended)
    except suggestions.CannotGoAhead as reason:
        play = _play(partial(_begin_without_suggestion, begin, str(reason)), move, unattended)
    for face in dice.misfits:  # results that the GM queued, and that the die rolled cannot show
        play.whisper(
            f"The queued {face.value} for `{face.roll}` does not fit the die that was needed, so it was dropped."
        )
    if play.notes and play.settings.secrets is Secrecy.OPEN:
        for secret in play.secrets:
            if secret.roll and secret.roll != book.PLACING.name:  # that roll would give away a hidden site
                play.small_print(secret.words)
    return Outcome(
        play.state,
        play.notes,
        play.secrets,
        play.marks,
        play.changed_worlds,
        play.script.written,
        play.script.written_adventures,
        play.ledger,
        None if play.new_memory.is_empty else play.new_memory,
        play.revealed,
        play.has_described_world,
        play.receipt,
        play.is_aside,
    )
