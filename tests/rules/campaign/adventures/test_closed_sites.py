import pytest

from rules.campaign.scenes import editing
from rules.campaign.undo import with_setup
from tests.support.expedition import ANA, landed
from tests.support.situations import begun, played, with_sites

JOB = """
    # {title}
    days: 9

    ## Site: {site}
    at: 1Nx0E
    {option}

    ## hired
    job: start

    ## done
    job: done

    ## botched
    job: failed
    {more}
    """
SEQUEL = "\n    ## wake\n    at: Mast\n    after: {}\n\n    A wake.\n"


def hired(game=None, title="Post", site="Mast", option="", more=""):
    return begun(JOB.format(title=title, site=site, option=option, more=more), game)


def listed(game):
    return list(game.public.listed_places(game.public.world))


@pytest.mark.parametrize("ending", ["done", "botched"])
def test_an_ended_jobs_site_leaves_the_buttons_and_menus_until_that_is_undone(ending):
    game = hired()
    before = game.state
    assert any("Mast" in button.label for button in game.offers(ANA))
    assert not any("Mast" in button.label for button in played(game, ending).offers(ANA))
    assert listed(game) == ["Starport"]
    game.state = with_setup(before, game.state)
    assert listed(game) == ["Starport", "Mast"]


@pytest.mark.parametrize("who", ["party_at", "ship_at"])
def test_it_stays_while_the_party_or_the_ship_is_there(who):
    game = played(hired(), "done").set(**{who: "Mast"})
    assert "Mast" in listed(game.set(party_at="2Nx0E") if who == "ship_at" else game)
    assert "Mast" not in listed(game.set(ship_at="0Nx0E", party_at="ship"))


def test_it_can_still_be_typed_and_is_listed_while_it_is_the_destination():
    assert "Mast" in listed(played(hired(), "done").travel("Mast"))


def test_a_site_of_the_same_name_on_another_world_stays():
    game = with_sites(played(hired(), "done").world("Rime"), "Rime", Mast="1Nx0E")
    assert "Mast" in game.public.listed_places(game.atlas.worlds[2].chart)


def test_a_city_a_port_and_a_site_that_the_gm_made_stay():
    assert "Mast" in listed(played(hired(option="city: yes"), "done"))
    assert "Mast" in listed(played(hired(with_sites(landed(), Mast="1Nx0E")), "done"))
    assert listed(played(hired(landed(uwp="X600000-0"), site="Starport"), "done")) == ["Starport"]


def test_a_site_that_players_never_learned_of_is_not_named_to_them():
    assert played(hired(option="hidden: yes"), "done").public.closed_sites == []


def test_a_site_that_two_adventures_share_stays_until_both_have_ended():
    game = hired().adventure(
        JOB.format(title="Other", site="Mast", option="", more="").replace("## ", "## x").replace("## xSite", "## Site")
    )
    assert "Mast" in listed(played(game, "done"))
    assert "Mast" not in listed(played(game, "xhired", "xdone"))


def test_a_scene_of_the_gms_keeps_it_or_brings_it_back():
    assert "Mast" in listed(played(hired().scene("ghost", at="Mast"), "done"))
    game = played(hired(), "done").scene("ghost", at="Mast")
    assert "Mast" in listed(game)
    assert "Mast" not in listed(played(game, "ghost"))
    assert "Mast" in listed(
        played(hired(), "done").do(editing.add, "tip", "Go.", editing.SceneOptions.from_values({"to": "Mast"}))
    )


def test_a_sequel_keeps_it_until_it_has_fired_or_no_longer_can():
    assert "Mast" not in listed(played(hired(more=SEQUEL.format("botched")), "done"))
    game = played(hired(more=SEQUEL.format("done")), "done")
    assert "Mast" in listed(game)
    assert "Mast" not in listed(played(game, "wake"))


def test_a_new_adventure_of_the_gms_shares_a_closed_site_and_does_not_move_it():
    game = played(hired(), "done")
    position = game.public.world.places["Mast"]
    game.adventure("# Again\n## Site: Mast\nkm: 300-400\n## wake\nat: Mast\n\nA wake.")
    assert game.public.world.places["Mast"] == position
