import pytest


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("3d1", "ana rolls 3d1\n"),
        ("3d1 2+", "= 3 · success by 1"),
        ("3d1 3+", "= 3 · success by 0"),
        ("3d1 8+", "= 3 · failure by 5"),
        ("3d1 8+", "rolls 3d1 for 8+"),
    ],
)
async def test_a_roll_outside_any_campaign_is_held_against_its_target(table, typed, text):
    (await table.ana(f'/roll dice:"{typed}"')).shows(text)


async def test_a_public_roll_is_in_the_recap_with_its_comment(table):
    await table.crewed()
    step = (await table.ana('/roll dice:"7d1 to climb" comment:"in the dark"')).shows(
        "Ana", "7d1: to climb", "in the dark"
    )
    assert "screen" not in step.public
    (await table.bo("/recap")).privately("Ana", "7d1: to climb", "in the dark", "= 7")


async def test_a_gm_sees_their_own_blind_roll_and_is_not_text_of_it_again(table):
    await table.crewed()
    (await table.gm("/roll dice:437d1 visibility:blind")).privately("= 437", "Only GMs can see")
    assert "437" not in (await table.gm("/help")).private
    (await table.gm("/gm screen")).privately("rolls 437d1 (blind)")


async def test_the_gm_is_text_whether_players_will_know(table):
    await table.crewed()
    secret = (await table.gm("/gm dice roll:hourly faces:27")).privately("hourly will show 27", "not know")
    assert "dropped" not in secret.private
    (await table.gm('/gm dice roll:landing faces:"3 4"')).privately("told that you set it")
    (await table.gm("/gm dice roll:landing faces:none")).privately("left to chance", "landing")


async def test_new_faces_replace_those_of_their_own_roll_alone(table):
    await table.crewed()
    await table.dice(landing="1 1", takeoff="6 5")
    assert "dropped" not in (await table.gm('/gm dice roll:landing faces:"6 6"')).private
    (await table.ana("/land")).shows("6 + 6")
    (await table.ana("/takeoff")).shows("6 + 5")
