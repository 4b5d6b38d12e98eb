import pytest

from bot.importers import adventure_text
from rules.campaign import buttons
from rules.campaign.adventures import lifecycle
from rules.campaign.adventures.state import OfferKind
from rules.campaign.offers import library, sources
from rules.campaign.scenes import jobs
from rules.campaign.scenes.definition import JobStep, When
from rules.campaign.setup import configuring, world_editing
from rules.campaign.setup.state import Jobs, Preset, Secrecy
from rules.campaign.transit import waiting
from rules.core import DAY, NotNow
from tests.support.expedition import ANA, Expedition, Like, labels, mentions
from tests.support.frontier import at_port, awaits_the_gm, errand, frontier, posted, postings, skim, with_offers
from tests.support.promises import Watched

FOUR = [errand(title) for title in "ABCD"]
AWAY = errand("Away", "spare_days: 3", "reward_a_hex: 100", to="hexes: 2")
SITE = "## Site: Mast\nkm: 10-20\nhidden: yes\n"


def wait(game, minutes):
    return game.do(waiting.wait, minutes)


def next_board(game):
    return posted(wait(game, 14 * DAY))


@pytest.mark.parametrize(("port", "count"), [("A", 3), ("B", 3), ("C", 2), ("D", 1), ("E", 1), ("F", 0), ("X", 0)])
def test_a_boards_size_follows_the_ports_class(port, count):
    game = at_port(*FOUR, ports=f"{port}C")
    assert len(postings(game)) == count
    assert mentions(game.said, f"board…{count} job") == bool(count)


def test_a_line_gives_the_title_the_pay_the_place_and_the_days():
    game = at_port(AWAY, errand("Near", "days: 2"), errand("Favour", reward=0))
    lines = {line.label: line.detail for line in postings(game)}
    assert lines == {
        "Away · 700 MU": Like("Cairn…2 hexes…class C…8 d"),
        "Near · 500 MU": Like("Anvil…2 d"),
        "Favour": Like("Anvil…no deadline"),
    }
    assert "board" in game.rolled and "shuffle the offers" in game.whispered
    assert game.script.scenes == {} and all(each.home is None for each in game.script.plots.values())


def test_picking_a_line_plays_its_first_scene_and_the_job_keeps_the_lines_terms():
    game = at_port(AWAY).do(lambda play: setattr(play.settings, "drill_days", 9)).press("Away", by=ANA)
    assert game.said == "Away\nWanted: a crew for Away." and mentions(game.whispered, "Away…/adventure list")
    assert not postings(game)
    assert mentions(game.press("Take it").said, "New job…Away…700 MU…8 d")
    assert game.public.destination.world_name == "Cairn" and not postings(game)
    assert game.secret.castings.posted == []


def test_the_board_is_only_at_the_port_and_only_for_a_party_that_stands_there():
    game = with_offers(*FOUR)
    assert not postings(game) and not postings(game.set(ship_at="1Nx0E")) and not game.public.offers.boards
    assert postings(game.set(party_at="0Nx0E"))
    assert not postings(game.start("50 km north"))


def test_with_jobs_off_there_is_no_board_and_changing_the_setting_draws_a_new_one():
    game = at_port(*FOUR)
    assert not postings(game.settings(jobs=Jobs.OFF)) and not game.secret.castings.posted
    assert posted(game.settings(jobs=Jobs.OWN))
    assert set(posted(at_port().settings(jobs=Jobs.ALL))) <= library.texts(OfferKind.PORT).keys()


def test_no_board_is_drawn_while_play_is_on_hold():
    game = with_offers(*FOUR).do(configuring.pause, True, "").set(ship_at="0Nx0E")
    assert not game.public.offers.boards
    assert postings(game.do(configuring.pause, False, ""))


def test_a_board_stands_for_fourteen_days_even_if_the_ship_leaves():
    game = at_port(*FOUR)
    first = posted(game)
    game.do(world_editing.go_to_world, "Brill").do(world_editing.go_to_world, "Anvil").set(ship_at="0Nx0E")
    assert posted(wait(game, 14 * DAY - 1)) == first and "board" not in game.rolled
    assert posted(wait(game, 1)) != first and "board" in game.rolled
    assert "board" in game.set(clock_hours=0).rolled


def test_none_is_offered_again_until_all_the_others_have_been():
    game = at_port(*FOUR, ports="DC")
    seen = posted(game) + [title for _ in range(7) for title in next_board(game)]
    assert sorted(seen[:4]) == list("ABCD") and seen[4:] == seen[:4]


def test_the_roll_decides_which_come_first():
    firsts = {posted(with_offers(*FOUR, ports="DC").queue(board=face).set(ship_at="0Nx0E"))[0] for face in range(12)}
    assert firsts == set("ABCD")


def test_one_that_was_heard_sits_out_longer_than_those_that_were_only_posted():
    game = at_port(*FOUR[:2], ports="DC")
    (heard,) = posted(game)
    game.press(f"{heard} ·").press("Walk away")
    assert heard not in next_board(game) + next_board(game)


def test_one_job_is_always_on_this_world_and_the_rest_lead_away_if_any_are_new():
    aways = [errand(f"Away {number}", to="hexes: 1") for number in range(3)]
    game = at_port(*aways, *FOUR[:2])
    assert [title.startswith("Away") for title in posted(game)] == [False, True, True]
    assert not next_board(game)[0].startswith("Away") and not next_board(game)[0].startswith("Away")
    assert len(posted(at_port(*aways))) == 3
    named = errand("Named").replace("job: start", "job: start\nto: Brill")
    assert all(
        posted(with_offers(named, FOUR[0], ports="DC").queue(board=n).set(ship_at="0Nx0E")) == ["A"] for n in range(4)
    )


def test_the_gms_own_come_before_the_librarys_and_can_stand_in_for_one():
    game = with_offers(errand("Hot Pad"), AWAY).settings(jobs=Jobs.ALL).set(ship_at="0Nx0E")
    assert posted(game)[:2] == ["Hot Pad", "Away"] and postings(game)[0].label == "Hot Pad · 500 MU"
    found = []
    game.do(lambda play: found.extend(sources.available(play, OfferKind.PORT)))
    assert [each.is_stock for each in found if each.title == "Hot Pad"] == [False]


@pytest.mark.parametrize("unfit", [errand("U", "port: C"), errand("U", "offer: orbit"), errand("U", to="hexes: 9")])
def test_one_that_does_not_fit_is_passed_over_without_a_trace(unfit):
    game = at_port(unfit.replace("## offer", f"{SITE}## offer"))
    assert not postings(game) and not game.last.worlds and "board" not in game.said


def test_one_that_a_new_currency_has_made_unreadable_is_passed_over():
    game = with_offers().settings(currency="zorkmids").adventure(errand(reward="5 zorkmids")).settings(currency="MU")
    assert not postings(game.set(ship_at="0Nx0E"))


def test_with_three_jobs_open_the_board_waits():
    game = at_port(*FOUR)
    for _ in range(3):
        game.do(buttons.press, postings(game)[0].key).press("Take it").press("Later")
    wait(game, 14 * DAY)
    assert not postings(game)
    assert len(postings(game.do(jobs.end, game.public.jobs[0].adventure, JobStep.FAILED))) == 1


def test_walking_away_leaves_the_line_and_hearing_it_again_repeats_no_effect_and_no_check():
    text = """
        # Haggle
        offer: port
        ## intro
        pay: 10
        next: terms

        Hello.
        ## terms
        Terms.
        - Hear him out -> more
        - Haggle (2D 12+) -> more, else more
        - Walk away
        ## more
        pay: 5

        More.
        - Take it -> hired
        - Walk away
        ## hired
        job: start
        ## done
        delay: 1 d
        after: hired
        job: done
    """
    game = at_port(text).press("Haggle").press("Haggle (2D").press("Walk away")
    assert game.press("Haggle").said == "Haggle\nHello.\nTerms." and "(2D" not in labels(game)
    game.press("Hear him out").press("Walk away").press("Haggle").press("Hear him out")
    assert "New job" in game.press("Take it").said and game.public.purse == 10_015


def test_a_second_offering_starts_afresh_in_a_new_place_under_the_same_ids():
    game = at_port(errand().replace("## offer", f"{SITE}## offer")).press("Errand").press("Take it").press("Finish")
    first = dict(game.script.scenes)
    assert not postings(game) and [site.name for site in game.secret.dossier.sites] == ["Mast"]
    game.do(world_editing.go_to_world, "Brill").set(ship_at="0Nx0E").press("Errand")
    assert "Job done" in game.press("Take it").press("Finish").said and game.public.purse == 11_000
    assert game.script.scenes.keys() == first.keys() and len(game.secret.story.fired) == 3
    assert [len(world.dossier.sites) for world in game.atlas.worlds.values()] == [0, 1, 0, 0]
    assert [(each.home, each.runs) for each in game.script.plots.values()] == [(2, 2)]


def test_picking_a_line_takes_the_same_job_off_other_boards():
    game = (
        at_port(errand()).do(world_editing.go_to_world, "Brill").set(ship_at="0Nx0E").press("Errand").press("Walk away")
    )
    assert [len(board.postings) for board in game.public.offers.boards.values()] == [0, 1]


@pytest.mark.parametrize(
    ("text", "presses", "is_back"),
    [
        (errand(), ["Walk away"], True),
        (errand(), ["Take it", "Later"], False),
        (errand() + "## bill\nafter: done\ndelay: 99 d\npay: -1\n", ["Take it", "Finish"], False),
        ("# Errand\noffer: port\n## a\nA.\n- Go on -> b\n- Walk away\n## b\nB.", ["Walk away"], True),
        ("# Errand\noffer: port\n## a\nA.\n- Go on -> b\n- Walk away\n## b\nB.", ["Go on"], False),
    ],
)
def test_one_that_is_in_play_is_not_offered_again(text, presses, is_back):
    game = at_port(text).press("Errand")
    for label in presses:
        game.press(label)
    assert bool(next_board(game)) == is_back


def test_nor_is_one_whose_choice_is_open():
    game = at_port(errand()).press("Errand")
    found = []
    game.do(lambda play: found.extend(sources.available(play, OfferKind.PORT)))
    assert found == []


def test_a_bare_board_takes_the_gms_new_adventure_at_once_and_a_used_one_does_not():
    game = at_port()
    assert posted(game.adventure(errand())) == ["Errand"]
    assert posted(game.adventure(FOUR[0])) == ["Errand"]


def test_a_line_follows_the_gms_changes():
    game = at_port(errand(), FOUR[0]).press("Errand").press("Walk away").adventure(errand(reward=900))
    assert sorted(line.label for line in postings(game)) == ["A · 500 MU", "Errand · 900 MU"]
    assert posted(game.adventure(errand("A", "port: E"))) == ["Errand"]
    assert not postings(game.do(lifecycle.remove, "Errand"))


def test_a_library_copy_is_the_gms_once_it_is_changed_and_stays_off_this_board_once_removed():
    game = at_port().settings(jobs=Jobs.ALL)
    title = posted(game)[0]
    text = library.texts(OfferKind.PORT)[title]
    (copy,) = game.press(title).press("Walk away").script.adventures(0)
    assert copy.is_stock and copy.text == text
    assert game.adventure(text).script.adventures(0)[0].is_stock
    assert title not in posted(game.settings(jobs=Jobs.OWN))
    assert not game.adventure(text + "\n").script.adventures(0)[0].is_stock and posted(game) == [title]
    assert title not in posted(game.settings(jobs=Jobs.ALL).do(lifecycle.remove, title))


@pytest.mark.parametrize("is_heard", [False, True])
@pytest.mark.parametrize(
    "change", [(world_editing.remove_world, "Cairn"), (world_editing.change_world, "Cairn", {}, True, None)]
)
def test_a_line_comes_down_when_its_world_is_hidden_or_removed(change, is_heard):
    game = at_port(AWAY, errand())
    if is_heard:
        game.press("Away").press("Walk away")
    assert posted(game.do(*change)) == ["Errand"]


def test_one_that_has_stopped_fitting_behind_the_boards_back_is_said_to_be_taken():
    game = at_port(AWAY, errand().replace("## offer", f"{SITE}## offer"))
    game.atlas.worlds[3].dossier.hidden = True
    assert game.press("Away").said == Like("taken…Away")
    for number in range(50):
        game.do(world_editing.edit_site, None, f"Site {number}", "1Nx1E", True, None, False)
    assert "Another crew" in game.press("Errand").said and not postings(game) and not game.script.scenes


def test_a_line_never_names_a_hidden_world():
    game = with_offers().do(world_editing.change_world, "Brill", {}, True, None)
    game.adventure(errand("Vault").replace("job: start", "job: start\nto: Brill"))
    game.set(ship_at="0Nx0E")
    assert postings(game)[0].detail == Like("no chart…no deadline")
    assert game.press("Vault").said == "Vault\nWanted: a crew for Vault."


def test_open_secrets_do_not_show_where_a_hidden_site_was_put():
    game = with_offers().settings(secrets=Secrecy.OPEN).scene("down", when=When.LANDING).set(ship_at="0Nx0E")
    game.adventure(errand().replace("## offer", f"{SITE}## offer"))
    game.do(lifecycle.offer_here, adventure_text.outline(game.added.adventure.text), game.added.adventure.id)
    assert "Mast" in game.whispered and "Mast" not in game.said


def test_the_library_never_shares_a_site_with_the_gm_but_the_gms_own_may():
    game = with_offers(errand().replace("## offer", f"{SITE}## offer"))
    for name in ("Mast", "Wreck of the Plover"):
        game.do(world_editing.edit_site, None, name, "0.1Nx0E", True, None, False)
    seen = set(posted(game.settings(jobs=Jobs.ALL).set(ship_at="0Nx0E")))
    for _ in range(6):
        seen.update(next_board(game))
    assert {"Errand", "Hot Pad"} <= seen and "The Plover" not in seen


def test_an_old_line_cannot_be_picked_twice():
    game = at_port(*FOUR)
    line = postings(game)[1]
    game.do(buttons.press, postings(game)[0].key).press("Walk away")
    with pytest.raises(NotNow, match="of date"):
        game.do(buttons.press, line.key)


def test_the_books_example_and_a_campaign_with_no_game_have_none_of_it():
    game = Expedition().world("Port").do(world_editing.go_to_world, "Port").set(ship_at="0Nx0E")
    assert not postings(game) and game.public.offers.scanned == [] and "Cargo rack" not in labels(game)


@pytest.mark.parametrize(("seed", "name"), list(enumerate(Preset)))
def test_two_players_who_never_read_get_jobs_done_with_no_gm(name, seed):
    game = frontier(seed + 10 * list(Preset).index(name), name, Watched)
    done = sum(game.said.count("Job done") for offer in skim(game, 70) if offer)
    assert done >= 2 and not awaits_the_gm(game)


def test_a_line_comes_down_when_its_world_is_hidden_in_a_move_that_changes_another():
    def change_both(play):
        world_editing.change_world(play, "Brill", {"zone": "amber"}, None, None)
        world_editing.change_world(play, "Cairn", {}, True, None)

    assert posted(at_port(AWAY, errand()).do(change_both)) == ["Errand"]


@pytest.mark.parametrize("throw", range(1, 7))
def test_a_small_board_has_one_job_here_and_one_that_leads_away(throw):
    game = with_offers(*FOUR, AWAY, ports="CCCC").queue(board=throw).set(ship_at="0Nx0E")
    assert len(posted(game)) == 2 and "Away" in posted(game)


def test_news_of_the_board_waits_until_the_scene_at_the_port_has_been_answered():
    game = with_offers(errand(), "# Greeting\n## pad\nwhen: landing\n\nWell?\n- Wave -> b\n- Nod\n## b\nHm.")
    assert "board" not in game.set(ship_at="0Nx0E").said and game.public.scene_choices
    assert "job board has 1 job" in game.press("Nod").said
