"""A starport for a world that has only Stars Without Number's population and tech level."""

import json
from random import Random

import pytest

from bot.importers import world_files
from rules.campaign.worlds import derive, swn_words
from rules.campaign.worlds.state import Figures
from rules.core import Tables

LEVELS = ("TL0", "TL1", "TL2", "TL3", "TL4", "TL4+", "TL5")


def uwp(**figures):
    return derive.new_world(1, "W", Figures(**figures), Tables(), Random(0)).chart.uwp


@pytest.mark.parametrize(
    ("words", "ports"),
    [
        (("failed", "Failed colony"), "XXXXXXX"),
        (("outpost", "Outpost"), "XEDDDDD"),
        (("lessThanMillion", "Fewer than a million inhabitants"), "XEDCCCC"),
        (("severalMillion", "Several million inhabitants", "alien", "Alien civilization"), "XEDCBBB"),
        (("hundredsOfMillions", "Hundreds of millions of inhabitants"), "XEDCBAA"),
        (("billions", "Billions of inhabitants"), "XEDCBAA"),
    ],
)
def test_the_port_is_the_best_that_both_allow(words, ports):
    (people,) = {swn_words.meaning("population", said) for said in words}
    levels = [swn_words.meaning("techLevel", level) for level in LEVELS]
    assert levels == [0, 2, 5, 8, 11, 12, 15]
    assert "".join(uwp(population=people, tech_level=level).starport for level in levels) == ports


def test_one_that_is_missing_is_taken_to_be_usual_and_with_neither_there_is_no_port():
    assert [uwp(**each).code for each in ({"population": 9}, {"tech_level": 15}, {})] == [
        "B8649??-?",
        "C864???-F",
        "X864???-?",
    ]


def test_an_export_and_a_sheet_are_read_alike():
    attributes = {"atmosphere": "Breatheable mix", "population": "billions", "techLevel": "TL4+"}
    export = {"sector": {"s": {"name": "S"}}, "planet": {"p": {"name": "P", "parent": "s", "attributes": attributes}}}
    sheet = "Name,Atmosphere,Population,Tech Level,Biosphere\nP,Breathable,Billions,TL 4+ (pretech),\nQ,Thick,Lots,4,\n"
    from_export, from_sheet = (world_files.read(text.encode(), Tables()) for text in (json.dumps(export), sheet))
    assert (
        from_export.drafts[0].figures
        == from_sheet.drafts[0].figures
        == {"atmosphere": 6, "population": 9, "tech_level": 12}
    )
    assert from_sheet.drafts[1].figures == {"atmosphere": 8, "tech_level": 11}
    assert "the population was not understood" in from_sheet.all_warnings()[0]
