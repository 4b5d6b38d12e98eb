from random import Random

from bot.archive.restore import Summary
from bot.cards import confirmations
from bot.game.session import Session
from bot.store.campaigns import LoadedCampaign
from bot.store.records import Metadata, Snapshot
from rules.campaign import PublicState, State

OFFERED = Summary("Koann", time="Day 2, 01:00", worlds=3, crew=2, queued=None)
OLD = LoadedCampaign(7, 1, 1, Snapshot(State(PublicState("Dust")), Metadata([1], 1)))


def test_an_import_says_what_the_export_holds():
    card = confirmations.confirm_import(9, OFFERED, None)
    assert "**Koann** as of Day 2, 01:00, with 3 worlds and a crew of 2" in card.blocks[0]
    assert "replace" not in card.blocks[0]
    assert card.rows[0][0].id == "d:0:import:9:0"


def test_an_import_names_the_campaign_that_it_would_replace():
    card = confirmations.confirm_import(9, OFFERED, OLD)
    assert "only GM.\nImporting it will **replace** this channel's campaign, Dust." in card.blocks[0]
    assert card.rows[0][0].id == "d:0:import:9:7"


def test_forgetting_warns_that_it_is_final_and_belongs_to_no_campaign():
    card = confirmations.confirm_forget()
    assert "cannot be undone" in card.blocks[0]
    assert card.rows[0][0].id == "d:0:forget"


def test_deleting_names_the_campaign_and_belongs_to_it():
    card = confirmations.confirm_delete(Session(None, OLD, None, 0, Random()))
    assert card.blocks[0].startswith("Delete **Dust**")
    assert card.rows[0][0].id == "d:7:delete"
