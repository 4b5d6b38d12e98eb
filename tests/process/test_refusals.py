"""When Discord refuses an answer, or takes one and says that it has not."""

import asyncio

import pytest

from tests.support.wire import ANA, GM


async def ask(wire, line, **who):
    asked = await wire.deliver(wire.command(line, **who))
    await wire.until(lambda: asked.said and not wire.faults)
    await asyncio.sleep(0.2)  # for anything that should not follow
    return asked


def public(wire, words):
    return [said for said in wire.said if not said.private and words in said.text]


async def test_a_refused_answer_never_leaves_the_bot_thinking(walking):
    for line, status, times, is_private, words in [
        ("/map", 413, 1, False, "would not take the map"),
        ("/map", 400, 2, False, "would not take my message"),
        ("/gm table name:fuel", 413, 1, True, "would not take the file"),
        ("/campaign export", 400, 2, True, "would not take my message"),
    ]:
        walking.fail("edit", status, times=times)
        asked = await ask(walking, line, user=GM if is_private else ANA)
        assert not asked.is_thinking and [said.private for said in asked.said] == [is_private], line
        assert words in asked.said[0].text
    walking.fail("callback", 400, 50035)
    assert "/recap" in (await ask(walking, "/transit hour")).said[0].text
    walking.fail("callback", 400, 50035)
    assert "would not open the form" in (await ask(walking, "/gm say")).said[0].text


@pytest.mark.parametrize("failures", [1, 3])
async def test_a_secret_never_fills_a_public_placeholder(walking, failures):
    await walking.do("/transit stop", '/transit start to:"1 km north"')  # an arrival has a picture and a working
    walking.fail("edit", 403, 50001, times=failures)
    await walking.deliver(walking.command("/transit hour"))
    await walking.until(lambda: any(said.route == "post" for said in walking.said[-3:]) and not walking.faults)
    await asyncio.sleep(0.5)
    assert not public(walking, "Hour 1 roll")
    assert any("Hour 1 roll" in said.text for said in walking.said) == (failures == 1)


async def test_an_answer_that_arrived_is_not_given_again(walking):
    """discord.py tries again after a 500, and we do after a dropped connection. Each is then told 40060."""
    for number, status in enumerate((500, None), 1):
        walking.fail("callback", status, after_applying=True)
        asked = await walking.deliver(walking.command("/transit hour"))
        await walking.until(lambda asked=asked: len(asked.said) == 2)
        assert len(public(walking, f"Hour {number}")) == 1 and [said.private for said in asked.said] == [False, True]


async def test_a_card_that_an_outage_kept_back_is_posted_once_after_a_restart(walking):
    await walking.do("/crew join", user=ANA)
    walking.fail("callback", None, times=2)
    walking.fail("post", 503, after_applying=True)
    assert "keep trying" in (await ask(walking, "/transit hour", user=ANA)).said[0].text
    walking.fail("post", 503)
    assert "keep trying" in (await ask(walking, "/gm say text:Thunder.")).said[-1].text
    await walking.kill()
    await walking.start()
    await walking.until(lambda: public(walking, "Thunder."))
    assert len(public(walking, "Hour 1")) == 1


async def test_a_ping_whose_connection_drops_arrives_once(walking):
    await walking.do("/crew join", user=ANA)
    await walking.do("/scene add name:s when:next_hour then:wait text:Lights.")
    walking.fail("post", None, after_applying=True)
    await ask(walking, "/transit hour", user=ANA)
    await walking.do("/me away back:true")  # which makes the timers tick
    await asyncio.sleep(0.5)
    assert len(public(walking, "is waiting for you")) == 1
