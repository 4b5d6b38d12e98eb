"""The log as Markdown, in an edition for players and one for the GM."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from bot import markup
from bot.store.log import Log
from bot.store.records import PublicRecord
from bot.store.story import Story
from rules.core import Calendar, SecretNote, Voice


def title(name: str, *, for_gm: bool, whole: bool) -> str:
    """The heading of one edition."""
    edition = "GM's edition, with every secret." if for_gm else "Players' edition."
    return f"# {markup.line(name)}\n\n{edition}{'' if whole else ' The oldest entries did not fit.'}\n"


def for_players(story: Story, calendar: Calendar) -> Iterator[str]:
    """The players' edition, newest entry first."""
    return (_entry(turn.record, turn.at, calendar) for turn in story.whole())


def for_gm(log: Log, calendar: Calendar) -> Iterator[str]:
    """The GM's edition, newest entry first, with secrets and with moves that were taken back."""
    for entry in log.newest_first():
        if entry.public.notes or entry.secret.notes:
            yield _entry(entry.public, entry.at, calendar, entry.secret.notes, "undone" if entry.undone else "")


def _entry(
    record: PublicRecord, at: int, calendar: Calendar, secrets: Sequence[SecretNote] = (), fate: str = ""
) -> str:
    stamp = calendar.time(record.clock), f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}", record.by, fate
    voices = (Voice.DETAIL, Voice.STORY) if record.said(Voice.DETAIL) else (Voice.COLOUR, Voice.EVENT, Voice.STORY)
    story = [note for note in record.notes if note.voice in voices]
    working = [f"- {markup.line(text)}" for text in record.said(Voice.DICE)]
    working += [f"- Secret: {markup.line(secret.for_gm, whole=True)}" for secret in secrets]
    paragraphs = [
        *(f"## {markup.line(heading)}" for heading in record.said(Voice.TITLE)[:1]),
        f"*{markup.line(' · '.join(filter(None, stamp)))}*",
        *(markup.prose(n.text) if n.voice is Voice.STORY else markup.line(n.text, whole=True) for n in story),
        "\n".join(working),
    ]
    return "".join(f"\n{paragraph}\n" for paragraph in paragraphs if paragraph)
