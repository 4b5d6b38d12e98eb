"""Commands that the bot names can be tapped."""

import pytest

from bot.cards.card import Alert, Card
from bot.client import Dirtside
from bot.discord_io import command_links, messages
from tests.support.table import DUST, body, markdown

IDS = {"status": 11, "crew set": 22}


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("See `/status`, or `/crew set`.", "See </status:11>, or </crew set:22>."),
        ("`/crew set name:Ana Li pilot:2`", "</crew set:22> `name:Ana Li pilot:2`"),
        ("`/status to:`", "</status:11> `to:`"),
        *((text, text) for text in ("/status", "`status`", "`/crew`", "`/status (0304)`", "`a`/status`b`")),
    ],
)
def test_only_a_known_command_in_backticks_is_linked(text, linked):
    assert command_links.with_links([text], IDS, 100) == [linked]


@pytest.mark.parametrize(("spare", "ending"), [(12, "</status:11>"), (11, "`/status`")])
def test_a_message_keeps_all_of_its_words_before_its_links(spare, ending):
    card = Card(["x" * (messages.MAX_TEXT - spare), "`/status`"])
    assert markdown(messages.send_arguments(card, IDS)["view"].to_components()).endswith(ending)
    assert messages.send_arguments(Alert("x" * (2000 - spare) + "`/status`", []), IDS)["content"].endswith(ending)


async def test_the_bots_own_words_link_to_the_synced_commands_and_a_users_do_not(table):
    ids = {command.name: command.id for command in await table.bot.tree.fetch_commands()}
    (refusal,) = (await table.ana("/status")).messages
    assert f"</campaign start:{ids['campaign']}>" in markdown(body(refusal))
    assert "campaign" not in table.bot.command_ids  # a group cannot be run
    assert command_links.command_ids(table.bot.tree, []) == {}
    await table.gm("/campaign start", DUST)
    typed = f"`/status` </status:{ids['status']}>"
    for step in (await table.gm(f'/gm say text:"{typed}"'), await table.ana(f'/roll dice:d6 comment:"{typed}"')):
        assert "/status" in step.public
        assert not any(f"</status:{ids['status']}>" in markdown(body(message)) for message in step.messages)


async def test_a_process_without_the_first_shard_learns_the_ids_without_uploading_commands(table):
    ids = table.bot.command_ids
    requests = len(table.env.http_requests)
    await table.env.restart_bot(Dirtside(table.bot.game, 2, [1]))
    assert table.bot.command_ids == ids
    assert "PUT" not in [request.method for request in table.env.http_requests[requests:]]
