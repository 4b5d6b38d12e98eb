"""An open job can be finished, or the GM has been told that it cannot."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rules.campaign import buttons
from rules.campaign.cargo import purse
from rules.campaign.scenes import editing
from rules.campaign.setup import world_editing
from rules.campaign.ship import flying
from rules.core import Refusal
from rules.core.text import unmarked
from rules.systems.starflight.grid import Point
from tests.support.expedition import ANA, landed, mentions, spacefarers
from tests.support.situations import begun, fired, played, plotted, told

TWISTS = {
    "none": "## twist\nafter: hired\n",
    "jump": "## twist\nafter: hired\nwhen: jump\n\nTwist.\n",
    "jump choice": "## ask\nafter: hired\nwhen: jump\n\nAsk.\n- Yes -> twist\n## twist\nTwist.\n",
    "orbit choice": "## ask\nafter: hired\nwhen: orbit\nworld: Brill\n\nAsk.\n- Yes -> twist\n## twist\nTwist.\n",
}


def parcel(to="Starport on Brill", end=None, twist="none"):
    return (
        f"# Parcel\nreward: 5,000\n## hired\njob: start\ngive: Parcel\nto: {to}\n{TWISTS[twist]}"
        f"## delivered\n{end or f'at: {to}'}\nafter: twist\ncarrying: Parcel\njob: done\n\nSigned for."
    )


def site(game, world, name, at=None, hidden=None, remove=False):
    return game.do(world_editing.edit_site, world, name, at, hidden, None, remove)


def charted():
    game = spacefarers("DCCC").do(purse.adjust, 100_000, "")
    return site(site(game, "Brill", "Depot", "0.2Nx0E"), "Cairn", "Vault", "0.3Nx0E", hidden=True)


def hired(**shape):
    return begun(parcel(**shape), charted())


def warning(game):
    return "".join(unmarked(line) for line in buttons.agenda(game.state) if line.startswith("The job"))


def towed(game):
    return game.set(damage="drive down", hits=1).press("Call a tow", by=ANA)


def play_out(game):
    """The crew answers what it is asked, and otherwise presses the highlighted button."""
    for _ in range(40):
        if not game.public.jobs or warning(game):
            break
        if game.public.scene_choices:
            game.press("Yes", by=ANA)
        else:
            assert game.main, game.said
            game.press_main()
    return game


def is_paid(game):
    return [line.amount for line in game.ledger if line.what == "Fee for the job Parcel"] == [5000]


PLACES = ("Starport on Brill", "Depot on Brill", "Starport on Cairn")
MEDDLING = (
    lambda game, random, shape: site(game, "Brill", random.choice(["Starport", "Depot"]), "0.4Nx0E"),
    lambda game, random, shape: site(game, "Brill", random.choice(["Starport", "Depot"]), remove=True),
    lambda game, random, shape: site(game, "Brill", "Depot", hidden=random.random() < 0.5),
    lambda game, random, shape: game.do(world_editing.remove_world, random.choice(["Brill", "Dour"])),
    lambda game, random, shape: game.do(world_editing.change_world, "Brill", {}, random.random() < 0.5, None),
    lambda game, random, shape: game.do(world_editing.change_world, "Brill", {"uwp": "X500000-9"}, None, None),
    lambda game, random, shape: game.do(world_editing.go_to_world, "Brill"),
    lambda game, random, shape: towed(game) if game.public.world.name == "Anvil" else game,
    lambda game, random, shape: plotted(parcel(**shape | {"to": random.choice(PLACES)}), game),
    lambda game, random, shape: plotted(parcel(**shape | {"end": f"at: {random.choice(PLACES)}"}), game),
    lambda game, random, shape: plotted(parcel(**shape | {"end": "at: Vault on Cairn"}), game),
    lambda game, random, shape: plotted(parcel(**shape | {"end": "at: 9Nx9E\nworld: Brill"}), game),
    lambda game, random, shape: played(game, "twist"),
)  # fmt: skip


@pytest.mark.parametrize("seed", range(80))
def test_whatever_befalls_a_job_the_crew_finishes_it_or_the_gm_is_told(seed):
    random = Random(seed)
    end = random.choice([None, None, "when: landing\nworld: Brill"])
    shape = {"to": random.choice(PLACES[:2]), "end": end, "twist": random.choice(list(TWISTS))}
    game = hired(**shape)
    assert not warning(game)
    for meddle in random.sample(MEDDLING, random.randint(1, 3)):
        with suppress(Refusal):
            meddle(game, random, shape)
    assert is_paid(play_out(game)) or warning(game)


@pytest.mark.parametrize("twist", TWISTS)
@pytest.mark.parametrize("end", [None, "when: landing\nworld: Brill"])
def test_a_job_is_finished_by_a_jump_or_by_a_tow_in_its_place_with_its_scenes_in_order(twist, end):
    assert is_paid(play_out(hired(twist=twist, end=end)))
    game = towed(hired(twist=twist, end=end))
    if "choice" in twist:
        assert told(game) == ["📋 **Parcel**\nAsk."] and not warning(game)
        game.press("Yes", by=ANA)
    assert fired(game)[-2:] == ["twist", "delivered"] and is_paid(game) and not game.secret.story.arrival


ARRIVAL = (
    "## ask\nwhen: jump\n- Yes -> yes\n## yes\nYes.\n## port\n{}\n\nPort.\n## orbit\nwhen: orbit\nworld: Brill\n\nUp."
)


@pytest.mark.parametrize(
    "trigger", ["at: Starport on Brill", "at: Starport on Brill\nafter: ask", "when: landing\nworld: Brill"]
)
def test_a_tows_arrival_waits_for_the_choice_of_its_jump(trigger):
    game = towed(plotted(ARRIVAL.format(trigger), charted()))
    assert fired(game) == ["ask"] and told(game.press("Yes")) == ["Yes.", "Up.", "Port."]


def test_a_tows_arrival_is_forgotten_if_the_gm_moves_the_ship_and_is_not_kept_with_no_scenes():
    game = towed(plotted(ARRIVAL.format("when: landing\nworld: Brill"), charted())).do(
        world_editing.go_to_world, "Brill"
    )
    assert "port" not in fired(game) and not towed(charted()).secret.story.arrival


@pytest.mark.parametrize(
    ("change", "to"),
    [
        ({"to": "Starport on Cairn"}, "Starport on Cairn"),
        ({"to": "Vault on Cairn"}, "Vault on Cairn"),
        ({"end": "at: Starport on Cairn"}, "Starport on Cairn"),
        ({"end": "at: Depot on Brill"}, "Depot on Brill"),
        ({"end": "when: landing\nworld: Cairn"}, "Cairn"),
    ],
)
def test_an_edit_that_moves_the_end_of_a_job_leads_the_crew_there(change, to):
    game = plotted(parcel(**change), hired())
    assert str(game.public.jobs[0].to) == str(game.public.destination) == to and mentions(game.said, f"now leads…{to}")
    assert plotted(parcel(**change) + " Thanks.", game).said == ""
    assert is_paid(play_out(game))


def test_a_redirected_job_leaves_alone_a_crew_that_is_busy_with_another():
    game = begun(parcel(to="Starport on Brill").replace("Parcel", "Mail"), charted())
    plotted(parcel(to="Starport on Cairn"), begun(parcel(), game))
    assert str(game.public.destination) == "Starport on Brill" and str(game.public.jobs[1].to) == "Starport on Cairn"


@pytest.mark.parametrize(
    "more",
    ["## onward\nat: Starport on Brill\nto: Starport on Cairn", "## early\nat: Starport on Brill\njob: done"],
)
def test_an_edit_that_leaves_something_to_do_at_the_destination_leaves_the_crew_on_its_way(more):
    game = plotted(parcel(end="at: Starport on Cairn") + f"\n{more}", hired())
    assert not game.said and not warning(game)


def test_an_edit_does_not_hurry_the_crew_to_a_last_scene_that_never_was_at_the_destination():
    text = parcel(end="at: Starport on Anvil", twist="orbit choice")
    assert not plotted(text + " Thanks.", begun(text, charted())).said


@pytest.mark.parametrize("end", ["at: Vault on Cairn", "at: 9Nx9E\nworld: Brill", "when: landing\nworld: Dour"])
def test_an_edit_that_moves_it_where_players_cannot_be_led_is_told_to_the_gm_alone(end):
    game = plotted(parcel(end=end), hired().do(world_editing.change_world, "Dour", {}, True, None))
    assert not game.said and mentions(game.whispered, "still…Starport…Brill") and warning(game)


@pytest.mark.parametrize(
    ("meddle", "cause"),
    [
        (lambda game: game.do(world_editing.remove_world, "Brill"), "delivered is on a world that has been removed"),
        (lambda game: game.do(world_editing.change_world, "Brill", {}, True, None), "is on Brill, which is hidden"),
        (lambda game: site(game, "Brill", "Depot", remove=True), "Depot, which is no longer on Brill"),
        (lambda game: site(game, "Brill", "Depot", hidden=True), "led to Depot on Brill, which players can no"),
        (lambda game: game.do(world_editing.go_to_world, "Brill"), "twist waits for a jump"),
        (lambda game: game.do(lambda play: play.party.packs.clear()), "none of the scenes that finish it"),
    ],
)
def test_the_gm_is_told_the_cause_once_and_it_stays_on_the_agenda_while_the_job_is_open(meddle, cause):
    game = meddle(hired(to="Depot on Brill", twist="jump"))
    assert cause in game.whispered and cause in warning(game) and cause not in game.said
    assert cause not in game.do(purse.adjust, 1, "").whispered and warning(game)
    assert not warning(game.press("Job failed"))


def test_a_site_that_is_put_back_is_the_jobs_destination_again():
    game = site(site(hired(to="Depot on Brill"), "Brill", "Depot", remove=True), "Brill", "Depot", "0.4Nx0E")
    assert not warning(game) and is_paid(play_out(game)) and game.party.at == Point(0.4, 0)


def test_a_stored_job_whose_starport_was_moved_from_under_its_last_scene_is_noticed():
    game = site(hired(), "Brill", "Starport", "20Nx30E")
    last = game.script.scenes[3]
    game.script.scenes[3] = replace(last, trigger=replace(last.trigger, at=Point(0, 0), site=None))
    assert "no scene there" in warning(game.do(flying.land, None, False, by=ANA))


def imported(game, **end):
    rows = [{"name": "hired", "text": "Go.", "job": "start"}, {"name": "end", "text": "End.", "at": "1Nx0E", **end}]
    return game.do(editing.import_rows, [editing.SheetRow("Row", row) for row in rows], editing.ImportResult())


def test_the_gm_is_told_when_an_import_or_a_removal_takes_away_the_end_of_a_single_scenes_job():
    game = played(imported(landed(), job="done"), "hired")
    assert not warning(game) and warning(imported(game))
    assert not warning(imported(game, job="done")) and warning(game.do(editing.remove, "end"))


@pytest.mark.parametrize(
    ("scenes", "steps", "is_stranded"),
    [
        ("## a\nday: 5\n- Yes -> done\n- No\n## done\njob: done", ["/a"], False),
        ("## a\nday: 5\n- Yes -> done\n- No\n## done\njob: done", ["/a", "No"], True),
        ("## a\nday: 5\nthen: wait\nnext: done\n## done\njob: done", ["/a"], False),
        ("## done\njob: done\n## b\nnext: done\n## a\nday: 5\nnext: b", [], False),
        ("## a\n- Try (2D 12+) -> done, else b\n- No\n## b\n- Back -> a\n## done\njob: done", ["/a", "Try"], True),
        ("## a\n- Talk -> b\n- Yes -> done\n- No\n## b\n- Back -> a\n## done\njob: done", ["/a", "Talk"], False),
        ("## a\n- On -> b\n## b\n- Back -> a\n- Yes -> done\n- No\n## done\njob: done", ["/a", "On", "Back"], False),
        ("## a\nA.\n## done\nday: 5\nunless: a\njob: done", ["/a"], True),
        ("## a\nA.\n## done\nday: 5\nafter: a\njob: done", [], True),
        ("## a\nday: 5\n## done\nafter: a\njob: done", [], False),
        ("## a\nday: 5\njob: failed\n## done\nafter: a\njob: done", [], True),
        ("## done\nwhen: late\njob: done", [], True),
        ("## a\ngive: Key\n## done\nday: 5\ncarrying: Key\njob: done", [], True),
        ("## done\nday: 5\ncarrying: Key\njob: done\n## a\nday: 4\ngive: Key", [], False),
        ("## a\nday: 4\ngive: Key\n## done\nday: 5\ncarrying: Key\njob: done", [], False),
        ("## a\nday: 4\ngive: Key\n## b\nday: 5\n- Open (needs Key) -> done\n- No\n## done\njob: done", [], False),
        ("## a\nday: 5\nnext: b\n## b\nnext: done\n## done\njob: done", [], False),
        ("## done\nday: 5\ncarrying: Iron\njob: done", [], False),
        ("## a\ngive: Key\n## b\nday: 5\n- Open (needs Key) -> done\n- No\n## done\njob: done", [], True),
        ("## a\nloot: Key\n## done\nday: 5\ncarrying: Key\njob: done", ["/a"], False),
        ("## a\nloot: Key\n## done\nday: 5\ncarrying: Key\njob: done", ["/a", "Leave"], True),
        ("## a\nafter: b\n- Yes -> done\n## b\n- No -> c\n## c\nC.\n## done\njob: done", ["/b"], False),
        ("## a\n- Yes -> done\n## b\nnext: a\n## c\nafter: b\n- No -> d\n## d\nD.\n## done\njob: done", ["/b"], False),
        ("## a\nto: Mast\n## done\nday: 5\njob: done", ["/a"], False),
        ("## done\nat: 5Nx5E\njob: done", [], False),
        ("## done\nwhen: jump\njob: done", [], False),
    ],
)
def test_a_job_is_stranded_just_when_nothing_that_is_left_leads_to_its_end(scenes, steps, is_stranded):
    game = begun(f"days: 9\n## Site: Mast\nat: 1Nx0E\n## hired\njob: start\n{scenes}")
    for step in steps:
        played(game, step[1:]) if step.startswith("/") else game.press(step)
    assert game.public.jobs and bool(warning(game)) == is_stranded


def test_a_scene_on_the_way_does_not_hide_that_the_last_one_has_moved():
    game = plotted(parcel(end="at: Vault on Cairn", twist="orbit choice"), hired(twist="orbit choice"))
    assert "no scene there" in warning(play_out(game))


def test_a_jump_or_a_hidden_world_is_no_obstacle_while_a_scene_is_to_send_the_crew_there():
    game = charted().do(world_editing.change_world, "Cairn", {}, True, None)
    text = "## hired\njob: start\nto: Anvil\n## load\nwhen: landing\nto: Cairn\n## twist\nwhen: jump\n"
    assert not warning(begun(text + "## done\nafter: twist\nat: Starport on Cairn\njob: done", game))


def test_a_destination_that_was_given_before_the_job_began_is_not_the_jobs():
    text = "## rumour\nto: Brill\nnext: hired\n## hired\njob: start\n## done\nat: Starport on Cairn\njob: done"
    game = begun(text, charted()).do(purse.adjust, 1, "")
    assert game.public.jobs[0].to is None and not warning(game)
