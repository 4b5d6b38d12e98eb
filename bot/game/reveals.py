"""Finding a secret roll, however old, and showing it to the table."""

from collections.abc import Iterator
from itertools import islice

from bot.game.rolling import SECRET_VISIBILITIES
from bot.game.service import Game
from bot.game.session import Call, Played, Sitting
from rules.campaign import catalog
from rules.core.notes import SecretNote
from rules.core.refusal import Refusal
from rules.core.text import did_you_mean, matching, quoted, strong

_NAMES = [*SECRET_VISIBILITIES, *catalog.ROLLS]
_LATEST_OFFERED = 25
Key = tuple[int, int]  # an entry's sequence number, and the place of a note among its secrets


def secret_rolls(
    sitting: Sitting, start: Key | None = None, name: str | None = None
) -> Iterator[tuple[Key, SecretNote]]:
    """Secret rolls that still stand, newest first, from this one back."""
    sitting.actor.require_gm()
    for line in sitting.log.secret_rolls(start[0] if start else sitting.campaign.seq, name):
        for place, note in reversed([] if line.undone else list(enumerate(line.kept.secrets))):
            if note.roll and name in (None, note.roll) and (start is None or (line.seq, place) <= start):
                yield (line.seq, place), note


def names_to_offer(sitting: Sitting) -> list[str]:
    """The names of the latest secret rolls, then of all that are ever secret."""
    latest = (note.roll for _, note in islice(secret_rolls(sitting), _LATEST_OFFERED))
    return [*latest, *SECRET_VISIBILITIES, *(name for name, roll in catalog.ROLLS.items() if roll.secret)]


async def reveal_latest(game: Game, call: Call, typed: str) -> Played:
    def find(sitting: Sitting) -> SecretNote:
        sitting.actor.require_gm()
        if (name := matching(typed, _NAMES)) is None:
            raise Refusal(f"No roll is called {quoted(typed)}.{did_you_mean(typed, _NAMES)} `/gm reveal` has a menu.")
        for _, note in secret_rolls(sitting, name=name):
            return note
        raise Refusal(f"No `{name}` roll has been made in secret. `/gm reveal` has a menu of those that have.")

    note = await game.look(call, find)  # the search can be long, so it is kept out of the writer's turn
    return await game.change(call, lambda sitting: _show(sitting, note))


def reveal_picked(sitting: Sitting, key: Key) -> Played:
    found, note = next(secret_rolls(sitting, key), (None, None))
    if note is None or found != key:
        raise Refusal("That roll has been taken back. `/gm reveal` lists those that stand.")
    return _show(sitting, note)


def _show(sitting: Sitting, note: SecretNote) -> Played:
    sitting.actor.require_gm()
    return sitting.remark(say=f"{strong('From behind the screen')} · {note.words}", whisper="Shown to the table.")
