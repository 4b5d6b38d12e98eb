async def test_the_gm_is_told_whether_players_will_know(table):
    await table.crewed()
    secret = (await table.gm("/gm dice roll:hourly faces:27")).privately("Next for hourly: 27. Players will not know.")
    assert "displaces" not in secret.private
    (await table.gm('/gm dice roll:landing faces:"3 4"')).privately("It is an open roll")
    (await table.gm("/gm dice roll:landing faces:none")).privately("Nothing is queued for landing now")


async def test_new_faces_replace_those_of_their_own_roll_alone(table):
    await table.crewed()
    await table.dice(landing="1 1", takeoff="6 5")
    assert "displaces" not in (await table.gm('/gm dice roll:landing faces:"6 6"')).private
    (await table.ana("/land")).shows("6 + 6")
    (await table.ana("/takeoff")).shows("6 + 5")
