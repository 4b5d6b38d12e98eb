"""The log as Markdown, in an edition for players and one for the GM."""

from datetime import UTC, datetime

from bot import markup
from bot.store.log import Entry
from rules.core.figures import clock
from rules.core.notes import Voice


def title(name: str, *, for_gm: bool, whole: bool) -> str:
    edition = "GM's edition, with every secret." if for_gm else "Players' edition."
    return f"# {markup.line(name)}\n\n{edition}{'' if whole else ' The oldest entries did not fit.'}\n"


def entry(line: Entry, *, for_gm: bool) -> str:
    record, secrets = line.public, line.secret.notes if for_gm else []
    if not (record.notes or secrets) or (line.undone and not for_gm):
        return ""
    stamp = clock(record.clock), f"{datetime.fromtimestamp(line.at, UTC):%Y-%m-%d}", record.by, "undone" * line.undone
    story = record.said(Voice.DETAIL) or record.said(Voice.COLOUR, Voice.EVENT)
    working = [f"- {markup.line(text)}" for text in record.said(Voice.DICE)]
    working += [f"- Secret: {markup.line(secret.for_gm, whole=True)}" for secret in secrets]
    paragraphs = [
        *(f"## {markup.line(heading)}" for heading in record.said(Voice.TITLE)[:1]),
        f"*{markup.line(' · '.join(filter(None, stamp)))}*",
        *(markup.line(text, whole=True) for text in story),
        "\n".join(working),
    ]
    return "".join(f"\n{paragraph}\n" for paragraph in paragraphs if paragraph)
