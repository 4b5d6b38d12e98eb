"""Mentions, channels, a server's emoji and times work in a GM's prose, and nowhere else."""

from tests.support.table import DUST, body, markdown

EMOJI = "<:_skull_:900000000000000012>"
TIME = "<t:86400:R>"


def sent(step):
    return "\n".join(markdown(body(message)) for message in step.messages)


async def test_a_gms_tags_reach_the_table_and_the_recap_and_become_words_in_a_journal(table):
    await table.crewed(DUST)
    tags = f"<@{table.bo.actor.id}> in <#{table.channel.id}> {EMOJI} {TIME}"
    said = await table.gm(f'/gm say text:"{tags}"')
    assert tags in sent(said) and not said.pings
    assert tags in sent(await table.ana("/recap"))
    rolled = await table.ana(f'/roll dice:d6 comment:"<@{table.bo.actor.id}> {TIME}"')
    assert TIME not in sent(rolled) and "<@\u200b" in sent(rolled)
    for name, content in (await table.gm("/campaign export")).files.items():
        assert not name.endswith(".md") or "@Bo in #channel :_skull_: 1970-01-02 00:00 UTC" in content.decode()
    (await table.gm("/gm undo")).shows("someone in #channel :_skull_: 1970-01-02 00:00 UTC")


async def test_a_scene_may_begin_with_a_tag_and_a_name_filled_into_it_stays_plain(table):
    await table.crewed(DUST.replace("Dust", TIME))
    text = f"# Signs\n\n## one\nwhen: landing\n\n{EMOJI} Danger.\n\n## two\n{TIME} is the hour on {{Here}}."
    (await table.gm("/adventure add file:f", f=("signs.md", text.encode()))).privately("Added Signs")
    assert f"{EMOJI} Danger." in sent(await table.gm("/scene play name:one"))
    assert rf"{TIME} is the hour on \<t:86400:R\>." in sent(await table.gm("/scene play name:two"))
