"""Cards and documents for imports and exports."""

from typing import Any

from bot import markup
from bot.archive.export import Export
from bot.cards.card import Attachment, Colour, PrivateCard
from bot.game.session import Played
from bot.game.world_import import Report
from bot.importers import table_files
from rules.core import Table, counted, shorten, slug, unmarked

_NAMES_SHOWN, _LINES_SHOWN, _LINE_LENGTH = 8, 6, 200


def attachments(export: Export) -> list[Attachment]:
    """An export's files, ready to send."""
    return [Attachment(name, content) for name, content in export.files.items()]


def export(exported: Export) -> PrivateCard:
    """The card that carries an export."""
    text = (
        "The first file is the whole campaign, which `/campaign import` restores in any channel or on any host. "
        "Then come the players' journal and yours.\n**Only the players' journal is safe to share.**"
    )
    blocks = [f"{markup.heading(exported.name)}\n{text}", markup.line(exported.left_out)]
    return PrivateCard(blocks, colour=Colour.SECRET, files=attachments(exported))


def import_report(report: Report, played: Played | None) -> PrivateCard:
    """What an import of worlds added, changed and could not use."""
    summary = [markup.heading(f"Read as {report.format}")]
    for verb, names in (("Added", report.added), ("Updated", report.updated)):
        more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
        named = f": {markup.line(', '.join(names[:_NAMES_SHOWN]))}{more}" if names else ""
        summary.append(f"**{verb} {counted(len(names), 'world')}**{named}")
    if report.unchanged:
        summary.append(f"{counted(report.unchanged, 'world')} had not changed.")
    if report.hidden:
        summary.append(
            f"{report.hidden:,} of the new ones {'is' if report.hidden == 1 else 'are'} hidden from players."
        )
    summary += [markup.line(secret.words) for secret in (played.secrets[1:] if played else ())]
    sections = {
        f"Could not use {counted(len(report.problems), 'row')}": report.problems,
        f"Renamed {counted(len(report.renamed), 'world')}": [f"{old} is now {new}" for old, new in report.renamed],
        "Worth a look": report.warnings,
    }
    blocks, whole = ["\n".join(summary)], []
    for title, lines in ((title, lines) for title, lines in sections.items() if lines):
        shown = [f"- {markup.line(shorten(text, _LINE_LENGTH))}" for text in lines[:_LINES_SHOWN]]
        blocks.append("\n".join([f"**{title}**", *shown]))
        whole += [f"{title}:", *lines, ""]
    overflow = max(map(len, sections.values())) > _LINES_SHOWN
    files = [Attachment("import-report.txt", unmarked("\n".join(whole)).encode())] if overflow else []
    return PrivateCard(blocks, colour=Colour.WAITING if report.problems else Colour.GOOD, files=files)


def table(rules: Table[Any]) -> PrivateCard:
    """A table as a file to edit."""
    text = f"{rules.source}\nEdit it in a spreadsheet, then give it back with `/gm table name:{rules.name} file:`."
    file = Attachment(f"{slug(rules.name)}.csv", table_files.write(rules))
    return PrivateCard([f"{markup.heading(rules.title)}\n{markup.lines(text)}"], colour=Colour.SECRET, files=[file])
