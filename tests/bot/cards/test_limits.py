"""Discord's size limits. The test table checks every message against them, so these make the largest."""

import pytest

from bot.cards import rulebook
from bot.discord_io import messages
from rules.core.tables import Tables
from tests.support.table import assert_within_limits


def long_name(number):
    return f"{number:02}" + "*_" * 29


def nodes(node):
    yield node
    for child in node.get("options", []):
        yield from nodes(child)


async def test_the_command_tree(table):
    tree = table.bot.tree
    for command in (each.to_dict(tree) for each in tree.get_commands()):
        every = list(nodes(command))
        size = sum(len(node["name"]) + len(node["description"]) for node in every)
        size += sum(
            len(choice["name"]) + len(str(choice["value"])) for node in every for choice in node.get("choices", [])
        )
        assert size <= 8000 and command["contexts"] == command["integration_types"] == [0]
        for node in every:
            assert len(node["description"]) <= 100 and "…" not in node["description"], node["name"]
            assert max(len(node.get("options", [])), len(node.get("choices", []))) <= 25
    assert not table.bot.intents.value & ~1


@pytest.mark.parametrize("topic", rulebook.topics(Tables(), True))
def test_every_page_of_the_rules(topic):
    card = rulebook.card(topic, Tables(), as_gm=True)
    assert_within_limits(messages.card_arguments(card, {}, can_attach=True)["view"].to_components())
    assert any(origin in card.blocks[0] for origin in ("book", "related", "house"))


async def test_the_largest_cards(table):
    gm = table.gm
    species = ", ".join(long_name(n) for n in range(6))
    await gm(
        f"/campaign start name:{long_name(0)}",
        f"/world add name:{long_name(1)} uwp:A866000-0 bio:100 minerals:100 weather:none lifeforms:'{species}' "
        f"lithosphere:'{long_name(7)}'",
        f"/vehicle set name:{long_name(2)} hold:99999 engine_class:100",
        f"/ship set name:{long_name(3)}",
        "/campaign set secrets:open",
    )
    for number in range(25):
        await gm(f"/crew add name:{long_name(number)}", f"/world site name:{long_name(number)} at:{number}Nx1E")
    for fault in (
        "hull",
        "fuel",
        "hold",
        "computer",
        "turret",
        "crew",
        "jump",
        "computers",
        "navigation",
        "'life support'",
    ):
        await gm(f"/gm set damage:{fault} hits:1", f"/ship repair component:{fault}")
    await gm("/status")
    await gm.press("I will play it out")
    await table.dice(landing="1 1", lifeform=" ".join("123456789" * 12))
    await gm(
        f"/crew set name:{long_name(0)} pilot:9",
        "/gm set damage:hull hits:30",
        "/land",
        "/orders lifeforms:take minerals:take",
    )
    (await gm("/transit start to:50Nx0E speed:20", "/transit run hours:100")).shows(
        "more lines in the full log", "[GM screen]"
    )
    (await gm("/orders lifeforms:ask minerals:ask", "/transit hour")).shows(
        "[Leave all]", "[GM screen]", "[Capture", "[Mine"
    )
    for line in (
        "/status",
        "/recap",
        "/crew list",
        "/cargo",
        "/world show",
        "/gm screen",
        "/gm reveal",
        "/help",
        "/roll dice:1000d10000",
    ):
        assert (await gm(line)).messages
    assert "[Leave all]" in (await gm("/status")).private
