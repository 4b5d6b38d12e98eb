"""The GM's own words, for the table or for one player."""

from rules.campaign import Actor, Play
from rules.campaign.encounters import meetings
from rules.core import Refusal, SecretNote, personal, prose


def say(play: Play, typed: str, to: Actor | None = None) -> None:
    """Tell the table something, or tell it only that there is a note for one player."""
    if not (text := prose(typed)):
        raise Refusal("Write something to say.")
    if to:
        pass_note(play, text, to)
    else:
        meetings.begin(play)
        play.tell(text)


def pass_note(play: Play, text: str, to: Actor) -> None:
    """Keep words for one player and the GMs."""
    play.report(f"The GM has a note for {personal(to.name_in(play.crew), to.id)}.")
    play.secrets.append(SecretNote(text, to=to.id))
