"""Telling the GM of something that a player's move did behind the screen. It waits on their agenda until it is read."""

from collections.abc import Iterator

from rules.campaign.action import GmButton, token
from rules.campaign.play import Play
from rules.campaign.state import MOST_MEMOS, State
from rules.core import shorten

_LENGTH = 160  # as much as the agenda shows of a line


def leave(play: Play, words: str) -> None:
    """Tell the GM, now if they are here."""
    play.whisper(words)
    if play.actor.id is None or not play.actor.is_gm:
        play.secret.memos = [*play.secret.memos, shorten(words, _LENGTH)][-MOST_MEMOS:]


def _note_all(play: Play) -> None:
    for words in play.secret.memos:
        play.whisper(f"Noted: {words}")
    play.secret.memos = []


def gm_buttons(state: State) -> Iterator[GmButton]:
    """Offer to clear the memos, once they are read."""
    if memos := state.secret.memos:
        yield GmButton(f"noted{token(''.join(memos))}", "Noted", _note_all)


def agenda(state: State) -> list[str]:
    """The memos that have not been read."""
    return state.secret.memos
