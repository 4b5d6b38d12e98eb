import pytest

from rules.campaign.cargo import purse
from rules.campaign.transit import waiting
from rules.core import DAY, Refusal
from tests.support.expedition import ANA, landed


def test_only_a_gm_adds_or_overdraws_and_upkeep_falls_due_each_thirty_days():
    game = landed().do(purse.adjust, 100, "").do(purse.adjust, -100, "all", by=ANA)
    for amount in (-1, 1):
        with pytest.raises(Refusal, match="Only a GM"):
            game.do(purse.adjust, amount, "", by=ANA)
    game.do(waiting.wait, 31 * DAY).settings(upkeep=500).do(waiting.wait, 29 * DAY - 1)
    assert game.public.purse == 0 and game.do(waiting.wait, 1 + 30 * DAY).public.purse == -1000
    assert game.set(clock_hours=0).do(waiting.wait, 90 * DAY).public.purse == -1000


def test_upkeep_is_dated_on_the_day_that_it_fell_due():
    assert landed().settings(upkeep=5).do(waiting.wait, 41 * DAY).ledger[-1].day == 31
