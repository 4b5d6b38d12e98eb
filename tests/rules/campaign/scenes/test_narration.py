import pytest

from rules.campaign.crew import roster
from rules.campaign.encounters import meetings
from rules.campaign.scenes import rulings
from rules.core import Refusal
from tests.support.expedition import ANA, GM, Expedition, Like, labels, landed
from tests.support.situations import told


def test_a_private_note_does_not_begin_a_meeting():
    game = landed().do(meetings.open_meeting).do(rulings.submit_form, "Psst.", to=ANA)
    assert "Steer clear" in labels(game) and game.public.choices[0].default and "Dismiss" not in labels(game, GM)
    assert "Steer clear" not in labels(game.do(rulings.submit_form, "They wave."))


def test_the_gms_words_are_told_to_the_table():
    assert told(landed().do(rulings.submit_form, "Night falls.")) == ["Night falls."]


def test_the_table_learns_only_who_a_note_is_for():
    game = landed().do(roster.update, "Ana", "Zed", None, {}).do(rulings.submit_form, "Psst.", to=ANA)
    assert game.said == Like("note…Zed")
    assert [(note.words, note.to) for note in game.last.secrets] == [("Psst.", ANA.id)]


def test_the_gm_cannot_say_nothing():
    with pytest.raises(Refusal, match="Write something"):
        Expedition(example=False).do(rulings.submit_form, "  ")
