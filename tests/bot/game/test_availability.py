async def test_the_reply_gives_the_time_there_and_the_quiet_hours(table):
    (await table.ana("/me timezone zone:Tokyo")).privately("where it is 09:00", "not ping you from 22:00 to 08:00")
    (await table.ana("/me timezone zone:Tokyo quiet_from:5 quiet_until:5")).privately("You have no quiet hours")


async def test_a_night_is_twenty_hours_at_most_and_may_cross_midnight(table):
    (await table.ana("/me timezone zone:UTC quiet_from:22 quiet_until:18")).privately("from 22:00 to 18:00")
    (await table.ana("/me timezone zone:UTC quiet_from:22 quiet_until:19")).refused("20 hours long at most")
    (await table.ana("/me timezone zone:UTC quiet_from:1 quiet_until:21")).privately("from 01:00 to 21:00")


async def test_going_away_and_coming_back_are_each_confirmed(table):
    (await table.ana("/me away")).privately("You are away")
    (await table.ana("/me away back:true")).privately("Welcome back")
