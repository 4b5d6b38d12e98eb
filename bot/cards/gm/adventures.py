"""The GM's cards for adventures: the list, the report after adding one, its text as a file, and the form."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from bot import markup
from bot.cards.card import Attachment, Colour, Control, Form, PrivateCard, Verb, control_id, paginate, take_page
from bot.game.session import Session
from rules.campaign import MAX_FIELD_LENGTH, FormField, book
from rules.campaign.adventures import overview
from rules.campaign.adventures.lifecycle import AddResult
from rules.campaign.adventures.parsing import InvalidAdventure
from rules.campaign.adventures.state import Adventure
from rules.campaign.offers import library
from rules.campaign.scenes.definition import Scene
from rules.core import count_of, join_words, slug, unmarked

_TEXT_BOXES = 3
_MAX_WARNINGS = 8
_EXAMPLE = "# The Heron\nreward: 25k\n\n## offer\nwhen: landing"
_NONE_YET = "There are none yet. Add one with `/adventure add`. `/help topic:adventures` has an example to copy."


def _details(session: Session, adventure: Adventure, scenes: Sequence[Scene]) -> Iterator[str]:
    find_world = cache(session.atlas.find)
    yield from map(markup.line, overview.setting_lines(session.state, adventure, find_world))
    word = book.words(session.public, session.tables)
    for line, choices in overview.scene_lines(session.state, adventure, scenes, find_world, word):
        yield "\n".join([f"- {markup.line(line)}", *map(markup.small, choices)])


def _offer_button(session: Session, adventure: Adventure) -> list[Control]:
    if adventure.home is not None:  # it already has a world
        return []
    return [Control(control_id(session.campaign.id, Verb.OFFER_HERE, adventure.id), "Offer it here, now")]


def card(session: Session, page: int = 1, only: int = 0) -> PrivateCard:
    """List each adventure's status, and then its details. `only` is the id of one adventure, or 0 for all."""
    adventures = [adventure for adventure in session.script.adventures() if only in (0, adventure.id)]
    scenes = defaultdict(list)
    for scene in session.script.all():
        scenes[scene.adventure].append(scene)

    def lines() -> Iterator[str]:
        for adventure in adventures:
            yield markup.line(overview.headline(session.state, session.memory, adventure, scenes[adventure.id]))
        for adventure in adventures:
            if len(adventures) > 1 and scenes[adventure.id]:
                yield markup.heading(adventure.title)
            yield from _details(session, adventure, scenes[adventure.id])

    list_card = paginate(
        "Adventures",
        lines() if adventures else [_NONE_YET],
        page,
        control_id(session.campaign.id, Verb.ADVENTURES, only),
    )
    if len(adventures) == 1:
        list_card.rows.append(_offer_button(session, adventures[0]))
    list_card.colour = Colour.SECRET
    return list_card


def card_by_title(session: Session, title: str | None) -> PrivateCard:
    return card(session, only=session.script.require_adventure(title).id if title else 0)


def _attach_overflow(card: PrivateCard, lines: list[str], shown_count: int) -> PrivateCard:
    """Attach all the lines as a file, if the card shows only the first `shown_count` of them."""
    if shown_count < len(lines):
        card.blocks.append(f"-# The attached file lists all {len(lines):,}.")
        card.files = [Attachment("adventure-report.txt", unmarked("\n".join(lines)).encode())]
    return card


def report(campaign_id: int, added: AddResult) -> PrivateCard:
    adventure = added.adventure
    assert adventure
    what = f"It has {count_of(len(added.scenes), 'scene')}" if added.scenes else "It waits to be offered to the crew"
    blocks = [f"{markup.heading(('Added ' if added.is_new else 'Changed ') + adventure.title)}\n{what}."]
    if added.opening:
        blocks.append(f"The first is {markup.line(added.opening)}\n-# To start it now instead, use `/scene play`.")
    if warnings := added.warnings[:_MAX_WARNINGS]:
        blocks.append("\n".join(["**Worth a look**", *(f"- {markup.line(line)}" for line in warnings)]))
    list_button = Control(control_id(campaign_id, Verb.ADVENTURES, adventure.id, 1), "Check how I read it")
    colour = Colour.WAITING if warnings else Colour.GOOD
    return _attach_overflow(PrivateCard(blocks, [[list_button]], colour), added.warnings, len(warnings))


def error_card(error: InvalidAdventure) -> PrivateCard:
    summary, *lines = str(error).split("\n")
    shown, _, _ = take_page((number, f"- {markup.line(line)}") for number, line in enumerate(lines))
    return _attach_overflow(
        PrivateCard(["\n".join([markup.line(summary), *shown])], colour=Colour.REFUSED), lines, len(shown)
    )


def export(session: Session, title: str) -> PrivateCard:
    """Return the text of one of the campaign's adventures, or else of an adventure or a whole season in the library."""
    texts = {} if session.script.adventure_titled(title) else library.find(title)
    origin = "from the built-in library"
    if not texts:
        adventure = session.script.require_adventure(title)
        texts = {adventure.title: adventure.text}
        origin = origin if adventure.is_stock else "as it was last added"
    words = f"Here is the text of {join_words(texts)}, {origin}."
    advice = "To change it, edit the file and give it to `/adventure add`."
    if len(texts) > 1:
        words = f"Here are the parts of that season in order, {origin}."
        advice = "To make your own from them, change their titles and give each file to `/adventure add`."
    files = [Attachment(f"{slug(name)}.md", text.encode()) for name, text in texts.items()]
    return PrivateCard([markup.line(f"{words} {advice}")], colour=Colour.SECRET, files=files)


def form(session: Session) -> Form:
    """Return the form to paste an adventure into. It has extra boxes for a text that does not fit in the first."""
    session.public.require_world()
    first = FormField("The text", hint=_EXAMPLE, required=False, length=MAX_FIELD_LENGTH)
    more = FormField("More text (split it between lines)", required=False, length=MAX_FIELD_LENGTH)
    fields = (first, *[more] * (_TEXT_BOXES - 1))
    return Form(
        control_id(session.campaign.id, Verb.ADVENTURE), "Add an adventure", fields, "Or a file, in place of the text"
    )
