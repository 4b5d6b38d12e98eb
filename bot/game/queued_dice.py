"""`/gm dice`: choosing what a roll will show next."""

from bot.game import moves
from bot.game.moves import Played
from bot.game.session import Session
from rules.campaign import catalog
from rules.core import abridged, dice, strong


def queue_dice(session: Session, typed_roll: str, typed_faces: str) -> Played:
    """Replace whatever is queued for a roll with these faces."""
    roll = catalog.roll_named(typed_roll)
    faces = dice.stage(roll, typed_faces)
    displaced = [face for face in session.queued if face.roll == roll.name and face.again]
    session.queue([face for face in session.queued if face.roll != roll.name] + faces)
    if not faces:
        text = f"Nothing is queued for `{roll.name}` now."
    else:
        seen = "Players will not know." if roll.secret else "It is an open roll, so the card will say that you set it."
        text = f"Next for `{roll.name}`: {strong(dice.listed(faces))}. {seen}"
    if displaced:
        text += f" This displaces what an undo had kept to come up again: {abridged(dice.listed(displaced), 60)}."
    return moves.remark(session, whisper=text)
