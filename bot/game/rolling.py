"""`/roll`, which works anywhere and is logged where there is a campaign."""

from enum import auto

from bot.game import notices
from bot.game.service import Game, NoCampaign
from bot.game.session import Request, Session
from bot.store.records import Kind, PublicRecord, SecretRecord
from rules.core import FORGOTTEN, Note, Refusal, SecretNote, Voice, Word, clean, notation, personal, strong
from rules.core.notation import Rolled


class Visibility(Word):
    PUBLIC = auto()
    PRIVATE = auto()
    BLIND = auto()


SECRET_VISIBILITIES = (Visibility.PRIVATE, Visibility.BLIND)


def _lines(name: str, rolled: Rolled, comment: str) -> tuple[str, str]:
    """What was asked for, and what came of it."""
    about = " · ".join(filter(None, (rolled.comment, clean(comment))))
    target = "" if rolled.target is None else f" for {rolled.target}+"
    verdict = "" if rolled.target is None else " · success" if rolled.total >= rolled.target else " · failure"
    asked = f"{name} rolls {rolled.reading}{target}{f': {about}' if about else ''}"
    return asked, f"{rolled.working} {strong(f'= {rolled.total}')}{verdict}"


async def roll(game: Game, request: Request, typed: str, comment: str, visibility: Visibility) -> str:
    """Roll, and return what the roller may see of it."""
    rolled = notation.roll(typed, game.random)

    def log(session: Session) -> str:
        asked, result = _lines(session.name, rolled, comment)
        how = "" if visibility is Visibility.PUBLIC else f" ({visibility})"
        logged = personal(f"{asked}{how} → {result}", request.user_id, f"{FORGOTTEN} rolled dice.")
        if visibility is Visibility.PUBLIC:
            session.append(Kind.ASIDE, PublicRecord(notes=[Note(Voice.EVENT, logged)]), SecretRecord())
            return f"{asked}\n{result}"
        played = session.append(Kind.ASIDE, PublicRecord(), SecretRecord([SecretNote(logged, visibility.value)]))
        if not session.actor.is_gm:
            notices.leave(game, session.connection, session.campaign, notices.Topic.ROLLED, played.seq)
        if visibility is Visibility.BLIND and not session.actor.is_gm:
            return f"{asked}\nOnly the GM sees the result, and is told at their next command."
        return f"{asked}\n{result}\nIt is on the GM's screen too."

    try:
        return await game.change(request, log)
    except NoCampaign:
        if visibility is Visibility.BLIND:
            raise Refusal(
                "A blind roll needs a GM to see it, and this channel has no campaign. Try `private`."
            ) from None
        return "\n".join(_lines(request.user_name, rolled, comment))
