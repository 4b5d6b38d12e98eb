import pytest

from rules.campaign import Actor
from rules.campaign.adventures import lifecycle
from rules.campaign.cargo import manifest
from rules.campaign.scenes import editing, jobs
from rules.campaign.scenes.editing import SheetRow
from rules.campaign.transit import runs, waiting
from rules.core import DAY, Refusal
from rules.core.text import unmarked
from tests.support.expedition import ANA, GM, Like, labels, landed, mentions
from tests.support.situations import begun, fired, played, plotted, told

JOB = """
    # {title}
    reward: 500
    days: 2

    ## Site: {title} mast
    at: {north}Nx0E

    ## hired
    job: start
    to: {title} mast
    give: {title} parcel

    ## offer
    - Take {title} -> hired
    - No

    ## brief
    goal: Mend it

    ## done
    job: done

    ## botched
    job: failed

    ## nag
    day: 9

    Nag.

    ## thanks
    after: done
    delay: 1 d

    Thanks.

    ## ps
    after: thanks

    PS.

    ## late
    when: late

    Too late.
    """


def hired(title="Post", north=1, game=None):
    return begun(JOB.format(title=title, north=north), game)


def goods(game):
    return [lot.name for lots in manifest.all_holds(game.public) for lot in lots]


def lines(game):
    return [unmarked(jobs.status_line(game.public, job)) for job in game.public.jobs]


def wait(game, minutes):
    return game.do(waiting.wait, minutes, by=ANA)


def test_a_job_opens_with_its_terms_and_its_destination_is_the_crews():
    game = hired()
    assert game.said.split("\n")[0] == Like("New job…Post…500 MU…2 d")
    assert game.said.split("\n")[-1] == Like("crew…Post mast")
    assert "Post mast" in game.main.label
    assert lines(wait(game, DAY)) == [Like("Post…Post mast…Dust…500 MU…24 h")]
    assert played(game, "brief").said == "Goal: Mend it." and lines(game)[0].startswith("Post: Mend it · go to")


def test_one_with_no_terms_says_none():
    game = begun("## a\njob: start\n## b\nday: 5\njob: done")
    assert (game.said, lines(game)) == (Like("New job…Plot."), ["Plot"])
    assert played(game, "b").said == Like("done…Plot.") and len(game.ledger) == 1


def test_it_pays_once_and_takes_back_what_it_gave():
    game = played(hired(), "done")
    assert game.said == Like("done…Post…500 MU\nno longer…Post parcel")
    assert (game.public.jobs, goods(game), game.public.destination) == ([], [], None)
    played(game, "done", "botched", "hired", "done")
    assert game.public.purse == 1500 and game.secret.story.ended == {1: "done"}


def test_its_end_disarms_all_but_its_consequences():
    game = played(hired(), "done")
    for _ in range(2):
        wait(game, 10 * DAY)
    assert fired(game) == ["hired", "done", "thanks", "ps"]


def test_it_is_in_time_to_its_last_minute():
    game = wait(hired(), 2 * DAY)
    assert lines(game)[0].endswith("0 min left")
    began = game.public.clock
    wait(game, DAY)
    assert game.public.clock == began + 1 and mentions(game.said, "Too late.\nfailed…Post…Time")
    assert (game.public.purse, game.public.jobs, goods(game)) == (1000, [], [])


@pytest.mark.parametrize("trigger", ["after: a", "after: a\nat: 0Nx0E", "at: 0.2Nx0E", "when: next hour"])
def test_no_scene_finishes_a_job_that_the_scene_before_has_made_late(trigger):
    game = begun(f"days: 1\nreward: 9\n## a\njob: start\n## b\n{trigger}\nhours: 25\n## c\n{trigger}\njob: done")
    game.start("1Nx0E").do(runs.run)
    assert fired(game) == ["a", "b"] and game.secret.story.ended == {1: "failed"} and game.public.purse == 1000


def test_lateness_closes_its_open_choice_and_leaves_the_one_that_it_opens():
    text = (
        "days: 1\n## a\njob: start\nhours: 30\n\n- Old -> c\n## b\nwhen: late\n\n- New -> d\n## c\njob: done\n## d\nD."
    )
    game = begun(text)
    assert labels(game).startswith("New") and not game.public.jobs
    assert fired(game.press("New")) == ["a", "b", "d"]


def test_a_scene_that_ends_a_job_waits_for_it_to_be_open():
    game = plotted("## a\njob: start\n## b\nday: 2\njob: done")
    assert fired(wait(game, 2 * DAY)) == [] and fired(played(game, "a")) == ["a", "b"]


def test_the_crew_can_give_it_up_and_a_gm_can_end_it_either_way():
    assert mentions(hired().press("Give it up", by=ANA).said, "failed…Post…Ana")
    assert "Job done" not in labels(hired())
    assert hired().press("Job done: Post", by=GM).public.purse == 1500
    assert hired().press("Job failed: Post", by=GM).said.split("\n")[0].endswith("failed: Post.")


def test_a_second_job_takes_the_destination_only_when_the_first_is_over():
    game = hired("Mail", 2, hired())
    assert game.public.destination.site == "Post mast" and "destination is now" not in game.said
    assert played(game, "Post: done").public.destination.site == "Mail mast" and mentions(game.said, "Mail…next")
    assert goods(game) == ["Mail parcel"]


def test_the_end_of_a_job_leaves_a_destination_of_the_crews_own():
    game = hired("Mail", 2, hired()).set(party_at="9Nx9E").travel("Starport")
    assert played(game, "Post: done").public.destination.site == "Starport"


def test_a_place_that_is_already_reached_is_no_destination():
    game = hired(north=0)
    assert game.public.destination is None and game.public.jobs[0].to.site == "Post mast"
    assert hired("Mail", 2, game).public.destination.site == "Mail mast"


def three_jobs():
    return hired("C", 3, hired("B", 2, hired("A")))


def test_a_fourth_job_is_refused_when_it_is_chosen():
    game = played(plotted(JOB.format(title="D", north=4), three_jobs()), "D: offer")
    with pytest.raises(Refusal, match="already has 3 jobs"):
        game.press("Take D", by=ANA)
    assert len(game.press("Give it up", by=ANA).press("Take D", by=ANA).public.jobs) == 3


def test_a_fourth_job_that_fires_by_itself_waits_for_room():
    game = wait(plotted("## a\ndelay: 1 h\njob: start\n## b\nday: 50\njob: done", three_jobs()), 60)
    assert mentions(game.whispered, "waits…3 jobs") and "New job" not in game.said
    assert mentions(played(game, "A: done").said, "New job…Plot")


def test_nor_can_a_gm_settle_a_vote_for_a_fourth():
    text = JOB.format(title="D", north=4).replace("## offer\n", "## offer\n    vote: yes\n\n")
    with pytest.raises(Refusal, match="already has 3 jobs"):
        played(plotted(text, three_jobs()), "D: offer").press("Settle it: Take D")


def test_an_open_job_is_not_opened_again_and_needs_no_more_room():
    game = played(three_jobs(), "A: hired")
    assert len(game.public.jobs) == 3 and "New job" not in game.said


def test_only_the_crew_gives_one_up():
    with pytest.raises(Refusal):
        hired().press("Give it up", by=Actor(9, "Zed", False))


def test_its_end_closes_its_own_choice_and_stands():
    game = played(hired(), "offer").press("Job failed: Post")
    assert not game.public.choices and played(game, "done").secret.story.ended == {1: "failed"}
    game = played(hired("Mail", 2, hired()), "Mail: offer").press("Job failed: Post")
    assert labels(game).startswith("Take Mail")


def test_a_job_moves_its_own_destination_and_takes_the_place_of_the_crews():
    text = "## Site: A\nat: 1Nx0E\n## Site: B\nat: 2Nx0E\n## a\njob: start\nto: A\n## b\nto: B\n## c\nday: 9\njob: done"
    game = played(begun(text), "b")
    assert game.public.destination.site == "B"
    assert played(game.travel("A"), "b").public.destination.site == "B"


def test_the_next_destination_is_that_of_a_job_that_still_has_somewhere_to_go():
    game = hired("C", 3, hired("B", 0, hired("A")))
    assert played(game, "A: done").public.destination.site == "C mast"
    game = plotted("## a\njob: done\n## b\nday: 9\njob: start\n\n- On -> a", hired().travel("off"))
    assert played(game, "a").public.destination is None, "a job that was never open changes nothing"


def test_only_its_own_late_scenes_fire():
    game = hired("Mail", 2, wait(hired(), DAY))
    assert wait(game, 2 * DAY).said.count("Too late.") == 1 and [job.terms.title for job in game.public.jobs] == [
        "Mail"
    ]
    assert game.public.clock == 2 * DAY + 1, "the wait stops for it"


def test_a_goal_with_no_open_job_is_passed_over_and_a_job_with_no_deadline_waits():
    assert played(plotted(JOB.format(title="Post", north=1)), "brief").said == ""
    assert wait(begun("## a\njob: start\n## b\nday: 99\njob: done"), 9 * DAY).public.jobs


def test_a_job_that_runs_out_in_the_hour_is_late_for_that_hours_scene():
    game = begun("days: 0.01\n## a\njob: start\n## b\nat: 0.5Nx0E\nthen: stop\njob: done").start("1Nx0E").do(runs.run)
    assert game.secret.story.ended == {1: "failed"} and fired(game) == ["a"]


def test_a_job_that_opens_where_it_ends_is_done_there():
    assert "Job done" in begun("## a\njob: start\n## b\nat: 0Nx0E\njob: done").said


GIFTS = "## hired\njob: start\ngive: Medal\n## lost\ntake: Medal\n## done\nday: 9\njob: done\n{}"


def medals(game):
    return sum(lot.units for lot in game.party.packs if lot.name == "Medal")


def run_afresh(game):
    """As a board leaves an adventure that it offers again."""
    game.secret.story.fired = []
    game.secret.story.ended = {}
    return game


def test_its_end_says_what_it_takes_back():
    assert mentions(played(begun(GIFTS.format("")), "done").said, "no longer…Medal")
    assert "no longer" not in played(begun(GIFTS.format("")), "lost", "done").said


@pytest.mark.parametrize("scenes", [("hired", "done"), ("hired", "lost", "done")])
def test_its_end_leaves_the_gifts_of_an_earlier_run(scenes):
    game = played(begun(GIFTS.format("give: Medal")), "done")
    assert medals(game) == 1 and medals(played(run_afresh(game), *scenes)) == 2


def test_its_end_takes_back_no_more_than_it_gave_from_all_the_holds_and_nothing_of_anothers():
    game = begun("# Other\n## gift\ngive: Medal")
    begun(GIFTS.format(""), game)
    game.ship.stores.append(game.party.packs[1].part(1))
    played(game, "done")
    assert [lot.given_by for lots in manifest.all_holds(game.public) for lot in lots] == [1, 2]


def test_removing_an_adventure_takes_back_the_gifts_of_every_run():
    game = run_afresh(played(begun(GIFTS.format("give: Medal")), "done"))
    assert not goods(game.do(lifecycle.remove, "Plot"))


def singles(*rows):
    cells = [{"name": name, "text": "Text.", **options} for name, options in rows]
    return landed().do(editing.import_rows, [SheetRow("Row", each) for each in cells], editing.ImportResult())


def test_a_job_of_single_scenes_takes_back_only_what_followed_from_its_start():
    game = singles(
        ("hired", {"job": "start", "goal": "Post", "give": "Parcel"}),
        ("stamp", {"after": "hired", "give": "Stamp"}),
        ("stranger", {"give": "Amulet"}),
        ("second", {"job": "start", "goal": "Other", "give": "Key"}),
        ("done", {"job": "done"}),
    )
    assert goods(played(game, "hired", "stranger", "second", "done")) == ["Amulet", "Key"]
    assert goods(played(game, "done")) == ["Amulet", "Key"], "with no job open, nothing is taken"


def test_dropping_a_jobs_goods_is_said_to_put_it_at_risk():
    game = hired().set(cargo="Gold", amount=1)
    assert "job" not in game.do(manifest.drop, "Gold", None).said
    assert "job Post" in game.do(manifest.drop, "Post parcel", None).said


FEE = "# Lord!\nreward: 900\ndays: 2\n## hired\njob: start\n## end\npay: {}\njob: {}"


@pytest.mark.parametrize(
    ("pay", "outcome", "said", "gain"),
    [
        (-200, "done", "Job done: Lord! It pays 700 MU, after 200 MU is docked.", 700),
        (-900, "done", "Job done: Lord! It pays nothing, after 900 MU is docked.", 0),
        (-901, "done", "The crew pays 901 MU.\nJob done: Lord! It pays 900 MU.", -1),
        (1, "done", "The crew receives 1 MU.\nJob done: Lord! It pays 900 MU.", 901),
        (-200, "failed", "The crew pays 200 MU.\nJob failed: Lord!", -200),
    ],
)
def test_a_fee_is_told_net_of_what_the_last_scene_docks(pay, outcome, said, gain):
    game = begun(FEE.format(pay, outcome))
    purse = game.public.purse
    assert played(game, "end").said == said and game.public.purse == purse + gain


def test_each_jobs_scenes_come_under_its_name_and_time_left_which_is_given_once():
    text = "# {0}\ndays: 2\n## {0}0\njob: start\n## {0}1\nday: 2\n\nOne.\n## {0}2\nday: 2\n\nTwo.\n## {0}3\njob: done"
    game = played(plotted(text.format("B"), plotted(text.format("A"))), "A0", "B0")
    assert told(wait(game, DAY)) == ["📋 **A** · 24 h left\nOne.", "Two.", "📋 **B** · 24 h left\nOne.", "Two."]


def test_a_single_scene_is_headed_only_if_it_belongs_to_the_job():
    rows = {"hired": {"job": "start"}, "next": {"after": "hired", "day": "9"}, "aside": {}, "end": {"job": "done"}}
    sheet = [SheetRow("", {"name": name, "text": "Text."} | cells) for name, cells in rows.items()]
    game = played(landed().do(editing.import_rows, sheet, editing.ImportResult()), "hired")
    assert [told(played(game, name))[0].startswith("📋") for name in ("next", "aside", "end")] == [True, False, True]
