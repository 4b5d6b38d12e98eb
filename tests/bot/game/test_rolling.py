import pytest

from tests.support.table import exported, restore


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("3d1", "ana rolls 3d1\n"),
        ("3d1 2+", "= 3 · success by 1"),
        ("3d1 3+", "= 3 · just succeeds"),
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


async def test_a_skill_is_rolled_with_its_modifiers_and_the_gms_dice(table):
    await table.crewed()
    await table.bo('/crew set skills:"Streetwise-2" condition:hurt')
    await table.dice(check="50 6")
    await table.gm('/roll dice:"Streetwise 8+" for:bo')  # 50 is no face of these dice, so it is kept for later.
    (await table.gm('/roll dice:"Stealth 85" for:ana')).shows("= 85 · failure by 1")
    await table.dice(check="2 3 4 5 1 1")
    assert "GM's dice" not in (await table.bo('/roll dice:"Streetwise 8+"')).shows("Bo rolls Streetwise").public
    (await table.gm('/roll dice:"streetwise+1 8+" for:bo')).shows("Streetwise+1 8+", "GM's dice", "= 7 · failure by 1")
    assert "success" not in (await table.gm("/roll dice:Streetwise for:bo")).shows("rolls Streetwise\n", "= 10").public
    (await table.gm('/roll dice:"Pilot 4+" for:ana')).shows("For Ana:", "= 4 · just succeeds")
    (await table.gm("/roll dice:Streetwise")).refused("no character")
    (await table.bo("/roll dice:banana")).refused("2d6+1")


async def test_a_skill_roll_leaves_the_dice_that_an_undo_put_back(table):
    await table.landed()
    await table.gm("/adventure add file:f", f=("t.md", b"# T\n## a\nA.\n- Try (2D 8+) -> b\n- Go\n## b\nB."))
    await table.gm("/scene play name:'T: a'")
    await table.dice(check="6 5")
    await table.ana.press("Try")
    await table.gm("/gm undo")
    assert "GM's dice" not in (await table.ana("/roll dice:Pilot")).shows("Pilot").public
    (await table.ana.press("Try")).shows("6 + 5")


async def test_a_gm_rolls_for_others_whose_names_can_be_forgotten(table):
    await table.crewed()
    await table.bo("/crew set rename:Zebedee condition:down")
    (await table.ana("/roll dice:d6 for:Ana")).refused("Only a GM")
    (await table.gm("/roll dice:d6 for:Anna")).refused("Did you mean Ana")
    (await table.gm('/roll dice:"Pilot 2+" for:everyone visibility:blind')).privately("For Zebedee: No roll")
    (await table.gm("/roll dice:3d1 for:Everyone")).shows("For Ana: ", "For Zebedee: ", "= 3")
    await table.bo("/me forget")
    await table.bo.press("Forget me")
    assert "Zebedee" not in (await table.ana("/recap")).privately("For Ana", "For Someone").private
    assert "Zebedee" not in (await table.gm("/gm screen")).private


async def test_the_crew_list_tells_own_skills_apart_and_holds_the_longest_sheets(table):
    await table.crewed()
    await table.gm("/campaign set game:traveller")
    await table.ana('/crew set skills:"Stealth 1 Admin 0"')
    sheet = " ".join(f"{first}{second}{'_x' * 29} -100" for first in "abcdef" for second in "abcdefghij")
    await table.bo(f'/crew set skills:"{sheet}"')
    await restore(table.gm, await exported(table.gm))
    listed = (await table.ana("/crew list")).privately("Stealth 35 on d%", "on 2D: Stealth 1, Admin 0").private
    while "fj_x" not in listed:
        listed += (await table.ana.press("More")).private
    assert listed.count("-100") == 60
