import re

from tests.support.table import DUST


async def test_only_a_move_in_the_story_shortens_the_recap(table):
    await table.landed(DUST)
    await table.bo("/wait hours:1")
    await table.ana("/wait hours:2")
    await table.bo("/roll dice:d6", "/crew set biology:5", "/orders stealth:false")
    told = (await table.bo("/recap")).privately("waits 2 h").private
    assert "waits 1 h" not in told
    (await table.bo("/wait", "/recap")).privately("Nothing has happened")


async def test_the_recap_pages_forward_and_back_through_everything_once(table):
    await table.landed(DUST)
    await table.ana(*(f"/wait hours:{hours / 60}" for hours in range(1, 151)))
    forward = [(await table.bo("/recap")).private]
    while "[More]" in forward[-1]:
        forward.append((await table.bo.press("More")).private)
    back = [(await table.ana("/recap")).private]
    while "[Earlier]" in back[0]:
        back.insert(0, (await table.ana.press("Earlier")).private)
    for pages in (forward, back):
        times = re.findall(r"It is now (Day \d+, \d\d:\d\d)", "".join(pages))
        assert len(pages) > 2 and len(times) == 150 and times == sorted(set(times))
