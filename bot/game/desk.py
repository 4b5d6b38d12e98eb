"""What a GM does that is not a move: queueing dice, holding play and naming GMs."""

from functools import partial

from bot.game.sitting import Played, Sitting
from rules import dice
from rules.expedition import catalog
from rules.expedition.moves import setup
from rules.refusal import Refusal
from rules.text import abridged, personal, strong

MOST_GMS = 10


def queue_dice(sitting: Sitting, typed_roll: str, typed_faces: str) -> Played:
    sitting.actor.require_gm()
    roll = catalog.roll_named(typed_roll)
    faces = dice.stage(roll, typed_faces)
    displaced = [face for face in sitting.queued if face.roll == roll.name and face.again]
    sitting.queue([face for face in sitting.queued if face.roll != roll.name] + faces)
    if not faces:
        text = f"Nothing is queued for `{roll.name}` now."
    else:
        seen = "Players will not know." if roll.secret else "It is an open roll, so the card will say that you set it."
        text = f"Next for `{roll.name}`: {strong(dice.listed(faces))}. {seen}"
    if displaced:
        text += f" This displaces what an undo had kept to come up again: {abridged(dice.listed(displaced), 60)}."
    return sitting.remark(whisper=text)


def hold(sitting: Sitting, on: bool | None, reason: str) -> Played:
    return sitting.play(partial(setup.hold, on=on, reason=reason), aside=True)


def set_gm(sitting: Sitting, user_id: int, user_name: str, is_bot: bool, remove: bool) -> Played:
    assert sitting.call
    gms = sitting.desk.gms
    if not (sitting.actor.is_gm or sitting.call.manages_server):
        raise Refusal("Only a GM, or someone who can manage the server, can change the GMs.")
    if is_bot:
        raise Refusal("A bot cannot be a GM. Pick a person.")
    if (user_id in gms) != remove:
        raise Refusal(f"{user_name} is {'not' if remove else 'already'} a GM here.")
    if remove and len(gms) == 1:
        raise Refusal("A campaign needs a GM. Name the new one first, then remove the old.")
    if not remove and len(gms) >= MOST_GMS:
        raise Refusal(f"A campaign has at most {MOST_GMS} GMs. Remove one first.")
    sitting.desk.gms = [gm for gm in gms if gm != user_id] if remove else [*gms, user_id]
    role = "is no longer a GM" if remove else "is now a GM, and can see behind the screen"
    who, by = personal(user_name, user_id), personal(sitting.actor.name, sitting.actor.id)
    return sitting.remark(say=f"{strong(who)} {role}, by the word of {by}.")
