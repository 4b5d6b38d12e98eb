import re

import pytest

from bot.cards.public import guide
from bot.game.session import View
from rules.campaign.navigation.state import Course
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem
from tests.support import manual
from tests.support.expedition import ANA, BO, GM, Expedition, landed
from tests.support.situations import four_crabs_met


def card(game, reader=ANA):
    return guide.next_step(View(7, 12, game.public, [1], [], None, game.rows), reader)


def lost():
    game = landed()
    game.party.lost = Course(60)
    return game


@pytest.mark.parametrize(
    ("situation", "reader", "advice"),
    [
        (landed, BO, "You are not in the crew yet."),
        (lambda: Expedition(example=False), GM, "There is no world yet."),
        (four_crabs_met, ANA, "A choice is open."),
        (lambda: landed().start("1Nx0E"), ANA, "The party is on a trip. `/transit hour`"),
        (lost, ANA, "The party is lost. `/navigate regain`"),
        (landed, ANA, "The party is on the ground. `/transit start`"),
    ],
)
def test_help_names_the_next_step_for_this_reader(situation, reader, advice):
    assert card(situation(), reader).blocks[1].startswith(f"### Test\n{advice}")


@pytest.mark.parametrize(
    ("berth", "advice"),
    [
        (InOrbit(), "in orbit of Dust. `/land`"),
        (InSystem(3), "3 AU from Dust. `/navigate cruise`"),
        (InDeepSpace(2), "in deep space, 2 LY from Dust. `/jump`"),
        (InJump("Far", 60, False), "in a jump to Far, with 1 h to go. `/jump arrive`"),
    ],
)
def test_help_in_space_goes_by_where_the_ship_is(berth, advice):
    game = Expedition(example=False).world()
    game.ship.berth = berth
    assert f"The ship is {advice}" in card(game, GM).blocks[1]


def test_help_says_who_is_awaited_and_carries_the_buttons():
    made = card(four_crabs_met())
    assert made.blocks[1].endswith("Anyone can answer.")
    assert "Capture" in made.rows[0][0].label


def test_every_topic_has_its_own_page_and_every_card_lists_the_topics():
    cards = [*map(guide.page, guide.Topic), guide.welcome(), card(landed())]
    assert len({each.blocks[-2] for each in cards}) == len(cards)
    assert all("jobs, transit, choices, voyage, gm, adventures, worlds or dice" in each.blocks[-1] for each in cards)
    assert "`/campaign start example:true`" in guide.welcome().blocks[1]


def test_help_and_the_manual_lead_with_the_same_dozen_commands():
    lead = (manual.DOCS / "commands.md").read_text(encoding="utf-8").partition("## All of them")[0]
    dozen = re.findall("`(/[a-z ]+)`", lead)
    assert len(dozen) == 12
    for made in (guide.welcome(), card(landed())):
        assert re.findall("`(/[a-z ]+)`", made.blocks[0]) == dozen
