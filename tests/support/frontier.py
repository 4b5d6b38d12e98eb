"""Games with nothing prepared, and someone to play them without reading."""

import re
from random import Random

from rules.campaign import Emphasis, Owner, book, buttons
from rules.campaign.crew import roster
from rules.campaign.offers import boards
from rules.campaign.setup import subsectors
from rules.campaign.setup.state import Jobs, Preset
from rules.core import Refusal, Tables
from tests.support.expedition import ANA, BO, GM, Expedition, spacefarers


def crewed(game):
    return game.do(roster.join, None, "Pilot", by=ANA).do(roster.join, None, "Navigator", by=BO)


def frontier(seed=0, name=Preset.TRAVELLER, kind=Expedition):
    """A Pilot and a Navigator in orbit, in a rolled subsector, on seeded dice."""
    return crewed(kind(example=False, random=Random(seed), game=name).do(subsectors.roll_subsector))


def errand(title="Errand", *options, to=None, reward=500):
    """An offer that is taken with one press. It ends with the next, or with `to` on landing at such a world."""
    head = "\n".join([f"# {title}", f"reward: {reward}", *options])
    head += "" if "offer:" in head else "\noffer: port"
    start = f"## offer\nWanted: a crew for {title}.\n- Take it -> hired\n- Walk away\n## hired\njob: start\n"
    if to is None:
        return f"{head}\n{start}\nWell?\n- Finish -> done\n- Later\n## done\njob: done\n"
    end = "## done\nwhen: landing\nworld: Goal\nafter: hired\njob: done\n"
    return f"{head}\n## World: Goal\n{to}\n{start}to: Goal\n{end}"


def with_offers(*texts, ports="ACCC", **ship):
    """In orbit of the first of a line of worlds, with only these on offer, and that world already scanned."""
    game = spacefarers(ports, **ship).queue(signal=6).settings(jobs=Jobs.OWN)
    for text in texts:
        game.adventure(text)
    return game


def at_port(*texts, ports="ACCC", **ship):
    return with_offers(*texts, ports=ports, **ship).set(ship_at="0Nx0E")


def posted(game):
    return [offer.label.partition(" · ")[0] for offer in postings(game)]


def with_table(game, table, rows):
    game.tables = Tables([table.filled(list(enumerate(rows, 1)))])
    return game


def with_house_figures(game, **figures):
    rows = [{"figure": row.figure, "value": figures.get(row.figure, row.value)} for row in book.FIGURES.rows]
    return with_table(game, book.FIGURES, rows)


def postings(game):
    return [offer for offer in game.offers(ANA) if offer.menu == boards.MENU]


def on_the_card(game):
    return [offer for offer in game.offers(ANA) if offer.emphasis not in (Emphasis.SECONDARY, Emphasis.STATUS_ONLY)]


def unread(offers):
    """The highlighted button, or else the first line of a menu, or else the first button that needs no form."""
    plain = [offer for offer in offers if not (offer.form or re.search("…", offer.label))]
    return min(plain, key=lambda offer: (offer.emphasis is not Emphasis.HIGHLIGHT, not offer.detail), default=None)


def push(game, offer, *players):
    """Press a button as the first of these players who may."""
    picks = [option.value for option in offer.options[: offer.picks]] or [box.value for box in offer.form]
    for player in players[:-1]:
        try:
            return game.do(buttons.press, offer.key, picks, by=player)
        except Refusal:
            continue
    return game.do(buttons.press, offer.key, picks, by=players[-1])


def awaits_the_gm(game):
    """Whether a choice is the GM's, other than a meeting or a hazard that the crew can settle for itself."""
    for_gm = (each for each in game.public.choices if each.owner is Owner.GM and each.subject.kind != "meeting")
    return any(not buttons.needs_no_gm(game.public, each) for each in for_gm)


def rule(game):
    """The GM takes the first answer on their screen."""
    return push(game, buttons.for_gm(game.state)[0][0], GM)


def skim(game, presses):
    """Yield each button that two players press without reading, or None for each time that the GM is needed."""
    for _ in range(presses):
        if awaits_the_gm(game):
            yield None
            rule(game)
        else:
            offer = unread(on_the_card(game))
            push(game, offer, ANA, BO)
            yield offer
