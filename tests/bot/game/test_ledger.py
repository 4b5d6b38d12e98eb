"""The purse through the real bot."""

import csv
import io
from random import Random

import pytest

from tests.support.table import DUST, exported, restore


async def ledger(table):
    files = (await table.gm("/campaign export")).files
    return list(csv.DictReader(io.StringIO(files["koann-ledger.csv"].decode("utf-8-sig"))))


@pytest.mark.parametrize("seed", range(2))
async def test_no_run_of_selling_dropping_undoing_and_importing_makes_money(table, seed):
    """There are 1,000 in the purse, and 10 m³ of Tin at 180."""
    random = Random(seed)
    await table.crewed(DUST)
    await table.gm("/gm set ship_at:0Nx0E cargo:Tin amount:10", "/purse amount:1000")
    start = table.gm.find("GM screen")
    moves = 0
    for _ in range(25):
        action = random.choice(
            ["/sell what:Tin amount:1.5", "/cargo drop:Tin amount:0.5", "/purse amount:-7", "undo", "redo"]
        )
        if action == "undo" and moves:
            moves -= not (await table.gm("/gm undo")).is_refusal
        elif action == "redo":
            moves += not (await table.gm("/gm redo")).is_refusal
        elif action != "undo":
            moves += not (await table.ana(action)).is_refusal
    copy = table.another()
    await restore(copy.gm, await exported(table.gm))
    await copy.ana("/sell")
    lines = await ledger(copy)
    assert sum(int(line["Amount"]) for line in lines) == int(lines[-1]["Balance"]) <= 2800
    (await copy.bo("/purse")).privately(f"Purse {int(lines[-1]['Balance']):,} MU")
    await table.ana("/purse amount:-1")
    await table.gm.press("", on=start)
    await table.gm.press("Undo to here")
    await table.gm.press("Take back")
    (await table.ana("/sell")).shows("Purse 2,800 MU")
    assert [line["Amount"] for line in await ledger(table)] == ["1000", "1800"]


async def test_the_ledger_holds_no_formula_and_forgets_a_name(table):
    await table.crewed(DUST)
    await table.gm("/purse amount:50")
    await table.ana('/purse amount:-40 reason:"=SUM(A1) @everyone"', "/me forget")
    await table.ana.press("Forget me")
    spent = {"Day": "1", "Who": "Someone", "What for": "'=SUM(A1) @everyone", "Amount": "-40", "Balance": "10"}
    assert (await ledger(table))[-1] == spent


async def test_a_traveller_gm_is_ready_in_two_commands_and_status_has_every_figure(table):
    assert "Traveller" not in (await table.gm("/campaign start")).public
    (await table.gm.press("Traveller")).shows("Purse Cr10,000")
    await table.gm("/world import file:f", f=("r.sec", b"Home 0101 A788899-C  N Ri  A 703 Im\nFar 0102 B765654-9\n"))
    assert "navigate" not in (await table.ana("/crew join")).public.replace("swn_navigation", "")
    await table.bo("/crew join", "/crew set aboard:true condition:hurt")
    status = (await table.ana("/status")).privately(
        "4/4 loads", "Cr10,000", "supplies will last 30 days", "is hurt", "aboard: bo"
    )
    assert "Starfall" not in status.private
    (await table.ana("/jump drill to:Far")).shows("7 d", "3/4 loads")
