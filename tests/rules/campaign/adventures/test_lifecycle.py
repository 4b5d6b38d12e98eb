import pytest

from bot.importers import adventure_text
from rules.campaign.adventures import lifecycle, overview
from rules.campaign.scenes import editing
from rules.campaign.setup import world_editing
from rules.campaign.transit import waiting
from rules.core import Refusal
from rules.core.text import unmarked
from tests.support.expedition import Expedition, Like, labels, mentions, spacefarers
from tests.support.situations import begun, fired, mistakes, played, plotted

JOB = """# Post
reward: 500
days: 2
## Site: Mast
at: 1Nx0E
hidden: yes
## hired
when: landing
job: start
give: Parcel
pay: 5

- Ask -> told
- Go
## told
after: hired
reveal: Mast
## nag
after: hired
delay: 3 h

Nag.
## done
at: Mast
carrying: Parcel
job: done
"""
RUMOUR = (
    "# Rumour\noffer: orbit\n## World: Far\nhexes: 1\n## heard\nAt {Here}, of {Far}.\n## there\nwhen: orbit\nworld: Far"
)


def listed(game):
    adventure = game.script.adventures(0)[-1]
    scenes = [scene for scene in game.script.all(0) if scene.adventure == adventure.id]
    lines = [
        overview.headline(game.state, game.memory, adventure, scenes),
        *overview.setting_lines(game.state, adventure, game.atlas.find),
    ]
    for line, choices in overview.scene_lines(game.state, adventure, scenes, game.atlas.find):
        lines += [line, *choices]
    return list(map(unmarked, lines))


def offer(game, text=RUMOUR):
    return game.do(lifecycle.offer_here, adventure_text.outline(text), 1)


def test_adding_says_nothing_to_the_table():
    game = plotted(JOB)
    assert (game.said, game.whispered, game.added.is_new) == ("", Like("Added…Post"), True)


def test_the_same_title_changes_it_and_what_has_fired_stays_fired():
    game = begun(JOB).press("Go")
    plotted(JOB.replace("Nag.", "Nag again."), game)
    assert (game.added.is_new, len(game.script.adventures(0)), len(game.last.scenes)) == (False, 1, 1)
    assert "Nag again." in game.do(waiting.wait, 600).said and fired(game) == ["hired", "nag"]


def test_new_terms_change_the_open_job_and_the_table_is_told():
    game = plotted(JOB.replace("500", "900"), begun(JOB))
    assert game.said == Like("changed…Post…900 MU…2 d")
    assert played(game, "done").public.purse == 1905


def test_a_day_that_has_since_passed_does_not_stop_a_change():
    game = plotted("## a\nday: 2\n\nA.").do(waiting.wait, 2000)
    assert plotted("## a\nday: 2\n\nB.", game).added.scenes[0].text == "B."


def test_removing_takes_away_all_that_it_has_in_hand():
    game = begun(JOB).scene("single").do(lifecycle.remove, "post")
    assert game.said == Like("withdrawn…Post\nwithdrawn…choice")
    assert not (game.public.jobs or game.public.choices or game.party.packs or game.secret.dossier.sites)
    assert [scene.name for scene in game.script.all(0)] == ["single"] and not game.script.adventures(0)
    assert begun(JOB, game).public.jobs, "added afresh, it can be played afresh"
    with pytest.raises(Refusal, match=r"No adventure.*“Pots”"):
        game.do(lifecycle.remove, "Pots")


def test_a_hundred_is_the_most():
    game = plotted(JOB)
    for number in range(99):
        plotted(f"# A{number}\n## a\nA.", game)
    assert not plotted(JOB, game).added.is_new
    with pytest.raises(Refusal, match="at most 100 adventures"):
        plotted("## a\nA.", game)


def test_scenes_of_one_name_belong_each_to_its_own_adventure():
    game = plotted("# Act: Two\n## a: b\nTwo.\n## c\nafter: a: b\n\nC.", plotted("# One\n## a: b\nOne."))
    with pytest.raises(Refusal, match="Several adventures"):
        played(game, "a: b")
    assert played(game, "One: a: b").said == "One." and played(game, "Act: Two: a: b").said == "Two.\nC."
    with pytest.raises(Refusal, match="belongs"):
        game.do(editing.remove, "c")


def test_one_that_is_to_be_offered_is_placed_round_the_world_where_it_is():
    game = plotted(RUMOUR, spacefarers())
    assert listed(game) == [Like("Rumour…waiting…orbit")]
    assert offer(game.do(world_editing.go_to_world, "Dour")).said == "At Dour, of Cairn."
    assert listed(game)[:2] == [Like("Rumour…under way…1 of 2"), Like("Far…Cairn…0103")]
    with pytest.raises(Refusal, match="since"):
        offer(game)


def test_an_offer_is_refused_if_the_text_has_changed_or_a_choice_is_open():
    with pytest.raises(Refusal, match="since"):
        offer(plotted(RUMOUR + "\n\nMore.", spacefarers()))
    asking = RUMOUR.replace("{Far}.", "{Far}.\n- Go -> there")
    with pytest.raises(Refusal, match="while a choice is open"):
        offer(begun(JOB, plotted(asking, spacefarers())), asking)


def test_the_overview_has_each_scenes_trigger_effects_and_choices():
    assert listed(plotted(JOB)) == [
        "Post: not started · 0 of 4 scenes played",
        "Its job pays 500 MU, and allows 2 d.",
        "Mast is at 1Nx0E on Dust, hidden.",
        "hired: on landing on Dust · job: start · pay: 5 MU · give: Parcel",
        "Ask → told",
        "Go",
        "told: from another scene · after: hired · reveal: Mast on Dust",
        "nag: delay: 3 h · after: hired",
        "done: within 5 km of Mast on Dust · carrying: Parcel · job: done",
    ]


def test_the_overview_follows_play():
    game = begun(JOB)
    assert listed(game)[3].endswith("its choice is open") and labels(game).startswith("Ask")
    lines = listed(game.press("Ask").do(waiting.wait, 60))
    assert lines[0] == "Post: job open: Post · pays 500 MU · 47 h left · 2 of 4 scenes played"
    assert (lines[2], lines[4:6]) == ("Mast is at 1Nx0E on Dust.", ["Ask → told (chosen)", "Go"])
    assert lines[3].endswith("· played") and lines[7].endswith("due in 2 h")
    assert listed(played(game, "done"))[0].startswith("Post: job done")


def test_the_overview_says_what_has_gone():
    game = plotted("## World: Far\nhexes: 1\n## Site: Mast\nat: 1Nx0E\n## a\nA.", spacefarers())
    game.do(world_editing.remove_world, "Brill").do(world_editing.edit_site, None, "Mast", None, None, None, True)
    assert listed(game)[1:3] == ["Far: its world has been removed.", "Mast has been taken off the map."]


def test_it_needs_a_world_and_says_what_it_did():
    with pytest.raises(Refusal, match="world"):
        Expedition(example=False).adventure("# T\n## a\nA.")
    game = plotted(JOB)
    assert unmarked(game.added.opening).startswith("hired: on landing on Dust")
    assert (plotted(JOB, game).whispered, game.added.opening) == (Like("Changed…Post"), "")
    assert game.do(lifecycle.remove, "Post").whispered == Like("Removed…Post")


def test_it_stays_at_home_when_it_is_changed_from_another_world():
    game = plotted("## a\nwhen: orbit", spacefarers()).do(world_editing.go_to_world, "Brill")
    assert plotted("## a\nwhen: landing", game).added.scenes[0].trigger.world_id == 1


def test_a_scene_cannot_be_moved_to_a_day_that_has_begun():
    assert "already begun" in mistakes("## a\nday: 2", plotted("## a\nday: 9").do(waiting.wait, 2000))[0]


def test_a_sites_name_is_filled_in():
    assert begun("## Site: Old Mast\nat: 1Nx0E\n## a\nTo {old mast}.").said == "To Old Mast."


def test_an_offers_filters_are_checked_and_its_terms_wait_for_its_place():
    assert mistakes("offer: port\nport: Q\n## a\nA.")[0].startswith("Line 3: “Q”")
    game = plotted("offer: port\nport: A-C\nreward: 5\n## a\njob: start\n## b\nday: 9\njob: done")
    assert listed(game) == [Like("Plot…waiting…port")]


def test_only_that_adventure_is_offered_and_its_warnings_are_the_gms():
    text = RUMOUR + "\n## stray\nS."
    game = plotted(text, plotted("# First\noffer: port\n## a\nA.", spacefarers()))
    game.do(lifecycle.offer_here, adventure_text.outline(text), 2)
    assert mentions(game.whispered, "Nothing leads to") and game.said == "At Anvil, of Brill."
    assert mentions(game.whispered, "Offered…Rumour")
    with pytest.raises(Refusal, match="removed"):
        game.do(lifecycle.offer_here, adventure_text.outline(text), 3)


def test_the_overview_tells_an_open_choice_from_one_that_waits():
    text = "## a\njob: start\nloot: Box\n\n- Go -> c\n## b\nafter: a\n\n- On -> c\n## c\njob: done"
    lines = listed(begun(text))
    assert lines[1] == "Its job pays 0 MU, with no deadline."
    assert lines[2].endswith("its choice is open") and lines[4].startswith("b: at once")
    assert lines[4].endswith("waiting for another choice or job to end") and lines[6].endswith("job: done")


def test_a_job_whose_start_is_written_out_keeps_its_terms():
    game = begun("reward: 5\n## a\njob: start\n## b\nday: 9\njob: done")
    assert plotted("## a\nA.\n## b\nday: 9", game).said == "" and game.public.jobs[0].terms.reward == 5


@pytest.mark.parametrize(
    ("rest", "status"), [("\n## b\njob: start\n## c\njob: done", "the crew has not taken the job"), ("", "finished")]
)
def test_an_adventure_that_the_crew_has_walked_away_from_is_not_under_way(rest, status):
    game = played(plotted(f"# Mail\ndays: 2\n## z\n## a\nMail?\n- Read -> z\n- Walk away{rest}"), "z", "a")
    assert listed(game)[0].startswith("Mail: under way")
    assert listed(game.press("Walk away"))[0].startswith(f"Mail: {status}")
