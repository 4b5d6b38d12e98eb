import pytest

from rules.campaign.cargo import purse
from rules.campaign.transit import waiting
from rules.core import DAY, Refusal, Tables
from rules.core.text import unmarked
from tests.support.expedition import ANA, BO, GM, landed
from tests.support.situations import has_line


def test_only_a_gm_adds_or_overdraws_and_upkeep_falls_due_each_thirty_days():
    game = landed().do(purse.adjust, 100, "").do(purse.adjust, -100, "all", by=ANA)
    for amount, cause in ((-1, "overdraw"), (1, "add money")):
        with pytest.raises(Refusal, match=cause):
            game.do(purse.adjust, amount, "", by=ANA)
    game.do(waiting.wait, 31 * DAY).settings(upkeep=500).do(waiting.wait, 29 * DAY - 1)
    assert game.public.purse == 0 and game.do(waiting.wait, 1 + 30 * DAY).public.purse == -1000
    assert game.set(clock_hours=0).do(waiting.wait, 90 * DAY).public.purse == -1000


def test_upkeep_is_dated_on_the_day_that_it_fell_due():
    assert landed().settings(upkeep=5).do(waiting.wait, 41 * DAY).ledger[-1].day == 31


def entries(game):
    return [(unmarked(line.who), line.what, line.amount, line.balance) for line in game.ledger]


def test_each_sum_is_told_and_entered_with_who_and_why():
    game = landed()
    assert "receives 100 MU" in game.do(purse.adjust, 100, "").said
    assert has_line(game.do(purse.adjust, 1, "Tip").said, "receives 1 MU", "Tip")
    assert has_line(game.do(purse.adjust, -40, "Drinks", by=ANA).said, "Ana spends", "40 MU", "Drinks")
    assert has_line(game.do(purse.adjust, -70, "").said, "GM spends", "70 MU")
    game.do(purse.transact, 0, "Nothing")
    assert entries(game) == [
        ("GM", "Added by the GM", 100, 100),
        ("GM", "Tip", 1, 101),
        ("Ana", "Drinks", -40, 61),
        ("GM", "Spending, with no reason given", -70, -9),
    ]


@pytest.mark.parametrize(
    ("amount", "by", "cause"),
    [
        (0, GM, "amount:-40"),
        (-1, BO, "/crew join"),
        (1, ANA, "`amount:-1`"),
        (-7, ANA, "7 MU.* 0 MU"),
    ],
)
def test_a_sum_is_refused_with_its_cause(amount, by, cause):
    with pytest.raises(Refusal, match=cause):
        landed().do(purse.adjust, amount, "", by=by)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_purse_goes_no_further_past_its_limit_but_can_come_back(sign):
    game = landed().do(purse.adjust, sign * purse.MAX_BALANCE, "")
    with pytest.raises(Refusal, match="1,000,000,000,000 MU"):
        game.do(purse.adjust, sign, "")
    game.public.purse += sign * 5
    assert game.do(purse.transact, 0, "").do(purse.adjust, -sign, "").public.purse == sign * (purse.MAX_BALANCE + 4)


def test_a_crew_in_debt_can_have_what_is_free_and_what_is_on_credit():
    game = landed().do(purse.spend, 50, "Tow", on_credit=True, by=ANA)
    assert game.public.purse == -50
    assert purse.cost_text(game.public, 0) == "0 MU" and has_line(purse.cost_text(game.public, 1), "1 MU", "credit")


def test_upkeep_is_one_line_in_nobodys_name_however_many_times_it_fell_due():
    game = landed().settings(upkeep=5)
    assert has_line(game.do(waiting.wait, 30 * DAY).said, " 5 MU for 30 days", "upkeep", "in debt", "Day 61")
    assert "upkeep" not in game.do(waiting.wait, DAY).said
    assert has_line(game.do(waiting.wait, 60 * DAY).said, " 10 MU for 60 days", "upkeep", "Day 121")
    assert entries(game) == [
        ("", "Upkeep of the ship for 30 days", -5, -5),
        ("", "Upkeep of the ship for 60 days", -10, -15),
    ]


def test_upkeep_that_empties_the_purse_is_no_debt():
    assert "debt" not in landed().settings(upkeep=5).do(purse.adjust, 5, "").do(waiting.wait, 30 * DAY).said


def test_notice_of_upkeep_is_given_once_ten_days_before_it_is_due():
    game = landed().settings(upkeep=5)
    assert "upkeep" not in game.do(waiting.wait, 20 * DAY - 1).said
    assert game.do(waiting.wait, 1).said.count("upkeep of 5 MU will be due on Day 31") == 1
    assert "upkeep" not in game.do(waiting.wait, 1).said
    game.do(waiting.wait, 10 * DAY - 1)
    assert "will be due on Day 61" in game.do(waiting.wait, 25 * DAY).said


def test_the_next_upkeep_is_described_even_after_the_clock_is_set_back():
    game = landed().settings(upkeep=5)
    assert has_line(purse.describe_upkeep(game.public, Tables()), "5 MU", "in 30 d")
    assert "in 29 d" in purse.describe_upkeep(game.do(waiting.wait, 31 * DAY).public, Tables())
    assert "in 60 d" in purse.describe_upkeep(game.set(clock_hours=0).public, Tables())


def test_no_upkeep_is_mentioned_where_none_is_set():
    assert "upkeep" not in landed().do(waiting.wait, 30 * DAY).said
    assert purse.describe_upkeep(landed().public, Tables()) == ""


def test_upkeep_stops_at_the_most_that_can_be_owed():
    game = landed().settings(upkeep=5).do(purse.adjust, 2 - purse.MAX_BALANCE, "").do(waiting.wait, 30 * DAY)
    assert game.public.purse == -purse.MAX_BALANCE
