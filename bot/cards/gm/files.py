"""Cards for the files that a GM downloads, and reports on the files that a GM imports."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot import markup
from bot.archive.export import Export
from bot.cards.card import Attachment, Colour, Control, PrivateCard, Verb, control_id
from bot.game.moves import MoveResult
from bot.game.world_import import Report
from bot.importers import table_files
from rules.campaign.scenes.editing import ImportResult
from rules.campaign.worlds import sectors
from rules.campaign.worlds.sectors import SectorPlacement
from rules.core import Table, bold, count_of, shorten, slug, unmarked

_NAMES_SHOWN = 5
_LINES_SHOWN = 4
_LINE_LENGTH = 220
_WITHHELD_NOTICE = (
    "This export does not say which details of each world you hid, so players know only its name and hex until "
    "the ship gets there. Press **Share the rest** to show them its air, climate, life, people and port now."
)


def export_attachments(export: Export) -> list[Attachment]:
    return [Attachment(name, content) for name, content in export.files.items()]


def export_card(exported: Export) -> PrivateCard:
    text = (
        "The first file is the whole campaign, which `/campaign import` restores in any channel or on any host. "
        "The others are the players' journal, the GM's journal with every secret, and the ledger if there is one.\n"
        "**Only the players' journal and the ledger are safe to share.**"
    )
    blocks = [f"{markup.heading(exported.name)}\n{text}", markup.line(exported.left_out)]
    return PrivateCard(blocks, colour=Colour.SECRET, files=export_attachments(exported))


def table_card(table: Table[Any]) -> PrivateCard:
    text = (
        f"{table.source}\nTo change it, edit the file in a spreadsheet and attach it to `/gm table name:{table.name}`."
    )
    file = Attachment(f"{slug(table.name)}.csv", table_files.write(table))
    return PrivateCard([f"{markup.heading(table.title)}\n{markup.lines(text)}"], colour=Colour.SECRET, files=[file])


def _short_list(names: Sequence[str], limit: int) -> str:
    return ", ".join(names[:limit]) + (f" and {len(names) - limit:,} more" if len(names) > limit else "")


def _star_map_line(placement: SectorPlacement) -> str:
    name = sectors.display_name(placement.sector)
    if placement.is_ship_sector:
        return f"Placed on the ship's star map{f', {name}' if name else ''}."
    if not placement.is_new:
        return f"Placed on the star map {f'of {name}' if name else 'that you made by hand'}."
    if placement.is_kept_apart:
        return (
            f"Placed on a new star map, {name}, since this does not look like the ship's sector. If it is, import the "
            "file again and name the ship's map in `sector:`."
        )
    return f"Placed on a new star map, {name}."


def _count_lines(noun: str, added: list[str], updated: list[str], unchanged: int) -> list[str]:
    lines = []
    for verb, names in (("Added", added), ("Updated", updated)):
        if names:
            lines.append(f"{bold(f'{verb} {count_of(len(names), noun)}')}: {_short_list(names, _NAMES_SHOWN)}")
    lines = lines or [bold(f"No {noun}s were added or updated.")]
    return [*lines, f"{count_of(unchanged, noun)} had not changed."] if unchanged else lines


def _world_summary(report: Report) -> list[str]:
    merged = report.merged
    lines = _count_lines("world", report.added, report.updated, merged.unchanged)
    if report.hidden:
        lines.append(f"{report.hidden:,} of the new ones {'is' if report.hidden == 1 else 'are'} hidden from players.")
    for names, label in (
        (merged.now_hidden, "Known until now, and hidden by this file"),
        (merged.now_known, "Hidden until now, and made known by this file"),
        (merged.second_in_hex, "Added to a hex that already had a world"),
        (merged.on_no_map, "Not on a star map, because no hex was given"),
    ):
        if names:
            lines.append(f"{label}: {_short_list(names, _NAMES_SHOWN)}.")
    if len(merged.placements) > 1:
        names = [sectors.display_name(placement.sector) or "the ship's" for placement in merged.placements]
        return [*lines, f"Placed on {len(names):,} star maps: {_short_list(names, _NAMES_SHOWN)}."]
    return [*lines, *map(_star_map_line, merged.placements)]


def _group_by_cause(problems: Iterable[str]) -> list[str]:
    """Group problems of the form "where: cause" into one line for each cause, the commonest first."""
    places = defaultdict(list)
    for problem in problems:
        where, _, cause = problem.partition(": ")
        places[cause].append(where)
    causes = sorted(places, key=lambda cause: -len(places[cause]))
    return [f"{_short_list(places[cause], 1)}: {cause}" for cause in causes]


def _report_card(summary: str, sections: Mapping[str, tuple[list[str], list[str]]], colour: Colour) -> PrivateCard:
    """Return a card with the summary and the first lines of each section. If any is cut short, attach a full report.

    `sections` maps each title to its brief lines, for the card, and its full lines, for the file.
    """
    blocks = [summary]
    file_lines = []
    is_cut = False
    for title, (brief, full) in sections.items():
        if full:
            shown = [shorten(text, _LINE_LENGTH) for text in brief[:_LINES_SHOWN]]
            blocks.append("\n".join([f"**{title}**", *(f"- {markup.line(text)}" for text in shown)]))
            file_lines += [f"{title}:", *full, ""]
            is_cut = is_cut or shown != full
    files = [Attachment("import-report.txt", unmarked("\n".join(file_lines)).encode())] if is_cut else []
    return PrivateCard([*blocks, "-# The attached file lists them all." if is_cut else ""], colour=colour, files=files)


def world_report(campaign_id: int, report: Report, played: MoveResult | None) -> PrivateCard:
    merged = report.merged
    summary = _world_summary(report) + [secret.words for secret in (played.secrets[1:] if played else ())]
    renamed = [f"{old} is now {new}" for old, new in merged.renamed]
    moved = [f"{name}, from {old} to {new}" for name, old, new in merged.moved]
    sections = {
        f"Could not use {count_of(len(merged.problems), 'row')}": (_group_by_cause(merged.problems), merged.problems),
        f"Renamed {count_of(len(renamed), 'world')}": (renamed, renamed),
        f"Moved {count_of(len(moved), 'world')}": (moved, moved),
        "Worth a look": (report.warnings, report.warnings),
    }
    text = "\n".join([markup.heading(f"Read as {report.format}"), *map(markup.line, summary)])
    card = _report_card(text, sections, Colour.WAITING if merged.problems else Colour.GOOD)
    if report.withheld:
        card.blocks.append(_WITHHELD_NOTICE)
        card.rows = [[Control(control_id(campaign_id, Verb.SHARE, report.withheld), "Share the rest")]]
    return card


def scene_report(result: ImportResult, sheet_warnings: list[str]) -> PrivateCard:
    warnings = sheet_warnings + result.warnings
    summary = _count_lines("scene", result.added, result.updated, result.unchanged)
    sections = {
        f"Could not use {count_of(len(result.problems), 'row')}": (_group_by_cause(result.problems), result.problems),
        "How I read the scenes": (result.as_read, result.as_read),
        "Worth a look": (warnings, warnings),
    }
    colour = Colour.WAITING if result.problems else Colour.GOOD
    return _report_card("\n".join(map(markup.line, summary)), sections, colour)
