"""The pages of the crew's logbook."""

from collections.abc import Iterator

from bot import markup
from bot.cards.card import Colour, Control, PrivateCard, Verb, control_id, paginate
from bot.game.session import View
from rules.campaign import PublicState
from rules.campaign.memory import logbook_text
from rules.campaign.memory.state import Logbook

_NO_JOBS = "-# Each job is written here when it ends."


def button(view: View) -> Control:
    return Control(control_id(view.campaign_id, Verb.LOGBOOK, 1), "Logbook")


def _blocks(public: PublicState, logbook: Logbook) -> Iterator[str]:
    """Yield each item as Markdown. A section's heading goes with its first item, so that no page ends with one."""
    previous = None
    for section, item in logbook_text.sections(public, logbook):
        heading = "" if section == previous else f"{markup.heading(section)}\n"
        previous = section
        yield heading + "- " + "\n  ".join(map(markup.line, item))
    if not logbook.jobs:
        yield _NO_JOBS


def card(campaign_id: int, public: PublicState, logbook: Logbook, page: int) -> PrivateCard:
    page_card = paginate("Logbook", _blocks(public, logbook), page, control_id(campaign_id, Verb.LOGBOOK))
    page_card.colour = Colour.PLAIN
    return page_card
