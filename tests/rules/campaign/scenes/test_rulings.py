import pytest

from rules.campaign import Owner, buttons, invariants
from rules.campaign.cargo import manifest, purse
from rules.campaign.crew import health, roster
from rules.campaign.crew.state import Health
from rules.campaign.encounters import finds, meetings
from rules.campaign.encounters.state import Fight
from rules.campaign.ice.state import GraveHazard
from rules.campaign.scenes import editing, rulings, scene_text
from rules.campaign.scenes.definition import NO_ADVENTURE, JobStep, SceneForm
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.setup import world_editing
from rules.campaign.transit import hour
from rules.campaign.undo import with_setup
from rules.core import Refusal, unmarked
from rules.core.text import redact_user
from rules.systems.iceworld.book import Hazard
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, BO, GM, Expedition, labels, landed, member
from tests.support.situations import begun, played

GATE = """
    # The Gate
    reward: 900
    ## gate
    job: start

    The guard is bored.
    - Pay -> inside
    - Leave -> outside
    ## inside
    job: done

    The door opens.
    ## outside
    job: failed
    ## vault
    carrying: Key

    The vault.
"""


def at_the_gate():
    return begun(GATE)


def rule(game, text="", effects="", label="Rule it"):
    return game.press(label, text, effects)


def say(game, text, effects="", to=None):
    return game.do(rulings.submit_form, text, effects, to)


def propose(game, said="", secret="", by=BO):
    return game.press("Something else", said, secret, by=by)


def rule_buttons(game):
    return [offer.label for offer in game.offers() if offer.name == "Rule it…"]


def test_the_button_is_there_while_a_choice_or_a_proposal_is_open():
    assert rule_buttons(landed()) == []
    assert rule_buttons(at_the_gate()) == ["Rule it…"]
    game = propose(landed().seat(BO), "Sing", "Steal")
    assert rule_buttons(game) == ["Rule it… (Bo's idea)", "Rule it… (Bo's secret)"]


def test_prose_and_effects_answer_the_idea_and_put_the_question_again():
    game = at_the_gate()
    answers = [offer.key for offer in game.rows[0]]
    rule(propose(game, "Flask"), "He drinks.", "- pay: -50\nhours: 2\ngive: Hat")
    assert game.said.splitlines()[:3] == ["On Bo's idea: “Flask”", "📋 **The Gate**", "He drinks."]
    assert redact_user(game.last.notes[0].text, BO.id) == "On a player's idea:"
    assert (game.public.purse, game.public.clock, [offer.key for offer in game.rows[0]]) == (950, 120, answers)
    assert not buttons.agenda(game.state) and not game.last.scenes and not game.secret.story.rulings
    game.press("Pay", by=ANA)
    assert [(lot.name, lot.given_by) for lot in manifest.lots_in_reach(game.public)] == [("Hat", NO_ADVENTURE)]


def test_next_takes_the_choices_place():
    game = rule(propose(at_the_gate(), "Flask"), "He drinks.", "next: Inside")
    assert "He drinks.\nThe door opens.\nJob done" in game.said and not game.public.choices


def test_next_end_just_closes_it_and_the_gm_hears_that_the_job_is_stuck():
    game = rule(at_the_gate(), "", "next: end")
    assert game.said == "The GM moves the story on." and not game.public.choices
    assert "cannot be finished" in game.whispered


def test_a_scene_called_end_is_played():
    game = rule(begun("## a\nWell?\n- Go -> End\n- Stay\n## End\nThe last page."), "", "next: end")
    assert game.said.endswith("The last page.")


def test_its_own_choices_take_the_choices_place_and_lead_into_the_adventure():
    game = rule(at_the_gate(), "He draws.\n- Duck (costs 10) -> inside\n- Run -> end")
    assert labels(game).startswith("Duck (10 MU) | Run | Something else…") and not game.whispered
    assert not game.last.scenes and not list(invariants.broken_rules(game.state))
    rule(game, "He waits.")
    assert "Job done" in game.press("Duck", by=ANA).said


def test_only_the_rulings_still_in_use_are_kept():
    game = at_the_gate()
    for number in range(3):
        rule(game, f"Round {number}.\n- Again -> gate\n- Stop -> gate").press("Again", by=ANA)
    assert [each.text for each in game.secret.story.rulings] == ["Round 2."]
    assert len(game.secret.story.taken) == 1


def test_a_ruling_that_was_set_aside_is_asked_again():
    game = rule(at_the_gate(), "He draws.\n- Duck -> inside\n- Run")
    played(game.adventure("# Other\n## call\nA call.\n- Answer -> call\n- Ignore"), "call")
    rule(game, "It rings on.\n- Smash it -> end")
    assert "He draws" in game.press("Smash it", by=ANA).said and "Duck" in labels(game)


def test_playing_a_scene_of_its_adventure_closes_its_choice():
    game = played(rule(at_the_gate(), "He draws.\n- Duck -> inside\n- Run"), "vault")
    assert not game.public.choices and not game.secret.story.held


def test_it_can_hold_the_party_and_then_ask_in_a_campaign_with_no_scenes():
    game = say(landed(), "Smoke.\n- Look -> end", "then: wait")
    assert "Look" not in labels(game)
    assert "Look" in labels(game.press("Let them go on"))


def test_it_is_taken_back_whole():
    game = propose(at_the_gate(), "Flask", "Steal")
    before = game.state
    rule(game, "He draws.\n- Duck -> inside", "pay: 5")
    rule(game, "Yours.", "", "secret")
    undone = with_setup(before, game.state)
    assert undone.public == before.public and not undone.secret.story.rulings
    assert buttons.agenda(undone) == buttons.agenda(before)


def test_ruling_on_one_idea_leaves_the_other_holding_the_choice():
    game = rule(propose(propose(at_the_gate(), "Sing"), "Dance", by=ANA), "No.", "", "Bo's idea")
    assert rule_buttons(game) == ["Rule it… (Ana's idea)", "Rule it… (the open choice)"]
    assert game.public.choices[0].owner is Owner.GM
    assert say(game, "Nor that.").public.choices[0].owner is Owner.CREW and not game.public.proposals
    assert "off your list. Ana has an idea: “Dance”" in game.whispered


def test_narration_leaves_an_idea_that_holds_nothing_on_the_list():
    game = say(propose(landed().seat(BO), "Sing", "Steal"), "Night falls.")
    assert len(rule_buttons(game)) == 2


def test_the_answer_to_a_secret_is_a_private_note_unless_the_gm_says_otherwise():
    game = rule(propose(propose(at_the_gate(), "", "Steal"), "", "Spy", by=ANA), "It is yours.", "", "Bo's")
    assert game.said == "The GM has a note for Bo." and [(each.words, each.to) for each in game.last.secrets] == [
        ("It is yours.", BO.id)
    ]
    assert rule_buttons(game) == ["Rule it… (Ana's secret)", "Rule it… (the open choice)"]
    assert "Caught!" in rule(game, "Caught!", "private: no").said and "Spy" not in game.said
    assert rule_buttons(game) == ["Rule it…"]
    assert rule(propose(game, "Sing"), "Psst.", "private: yes").said == "The GM has a note for Bo."


def test_a_note_closes_neither_a_secret_nor_an_idea():
    game = propose(at_the_gate(), "Sing", "Steal")
    assert len(buttons.agenda(say(game, "Yours.", to=BO).state)) == 2


def test_an_empty_form_dismisses_a_proposal():
    game = rule(propose(at_the_gate(), "Sing", "Steal"), label="secret")
    assert not game.said and "off your list" in game.whispered
    assert rule(game).said == "The GM has read Bo's idea, and play goes on." and not buttons.agenda(game.state)


def test_with_no_choice_open_it_can_end_the_only_job_or_start_one():
    game = rule(at_the_gate(), "", "next: end")
    assert "The Gate" not in say(game, "Rain.").said
    assert "New job: Find the hat" in say(game, "", "job: start\ngoal: Find the hat").said
    with pytest.raises(Refusal, match="cannot tell which"):
        say(game, "", "job: done")
    game = say(rule(at_the_gate(), "", "next: end"), "", "goal: Get in")
    assert game.public.jobs[0].goal == "Get in"
    assert say(game, "You are in.", "job: done").public.purse == 1900


def test_it_starts_an_offered_job_on_that_jobs_terms():
    game = begun("# Hire\nreward: 70\n## a\nWell?\n- Yes -> b\n- No\n## b\njob: start\n## c\nafter: b\njob: done")
    assert "New job: Hire, for 70 MU" in rule(game, "", "job: start").said


def test_narration_needs_no_world():
    game = Expedition(example=False).do(rulings.rule, SceneForm("Once, {Here}."))
    assert game.said == "Once, {Here}."
    with pytest.raises(Refusal, match="no world"):
        say(game, "Once.", "pay: 5")


@pytest.mark.parametrize(
    ("text", "effects", "to", "cause"),
    [
        (" ", "", None, "Write something"),
        ("Hm.", "next: insid", None, "Did you mean inside"),
        ("Hm.", "next: vault", None, "cannot follow yet"),
        ("Hm.", "job: failed\nnext: inside", None, "cannot follow yet"),
        ("Hm.", "when: orbit\ndelay: 2", None, "leave out `when` and `delay`"),
        ("Hm.", "pya: 5", None, "no option"),
        ("Hm.", "private: yes", None, "name its reader"),
        ("Hm.\n- Go -> inside", "", BO, "cannot be private"),
        ("Route:\n- Regina -> Efate\n- Efate -> Alell", "", None, "only prose, leave out the dashes"),
        ("Prices:\n- Fuel (costs 5)", "", None, "last choice.*only prose"),
        ("Hm.\n- Ask (Zed's Pilot 8+) -> inside", "", None, "who “Zed” is.*Ana and Bo"),
        ("Hm.", "wound: Zed", None, "who “Zed” is.*Ana and Bo"),
        ("Hm.", "pay -200", None, "needs a colon"),
        ("Hm.", "cost: 200", None, "You can use `count`, .*`pay`"),
        ("Hm.", "pay: 5\npay: 6", None, "`pay` is given twice"),
        ("Hm.", "wound: 1\nwound: 2", None, "`wound` is given twice"),
        ("Hm.\n- Go (costs 5) -> inside", "", None, "last choice"),
    ],
)
def test_mistakes_are_named(text, effects, to, cause):
    with pytest.raises(Refusal, match=cause):
        say(at_the_gate(), text, effects, to)


def test_next_can_follow_from_the_rulings_own_gift():
    assert "The vault." in rule(at_the_gate(), "", "give: Key\nnext: vault").said


def test_it_cannot_start_a_fourth_job():
    game = landed()
    for title in "ABC":
        begun(f"# {title}\n## a\njob: start\n## b\nwhen: jump\njob: done", game)
    with pytest.raises(Refusal, match="already has 3 jobs"):
        say(game, "", "job: start")


def test_a_player_has_no_such_button():
    game = at_the_gate()
    with pytest.raises(Refusal, match="out of date"):
        game.press("Rule it", "Mine.", "pay: 5", by=ANA)
    assert "Rule it" in labels(game, GM)


def rule_key(game, label):
    return next(offer.key for offer in game.offers() if offer.name == "Rule it…" and label in offer.label)


def carried(game):
    return [lot.name for lot in manifest.lots_in_reach(game.public)]


@pytest.mark.parametrize(("text", "effects"), [("", "next: end"), ("Hm.\n- Go -> end", ""), ("", "job: done")])
def test_closing_the_choice_closes_every_idea_that_holds_it_and_no_secret(text, effects):
    game = rule(propose(propose(at_the_gate(), "Sing", "Steal"), "Dance", by=ANA), text, effects, "Bo's idea")
    assert not game.public.proposals and "Dance" in game.whispered and "Rule it… (Bo's secret)" in rule_buttons(game)


def test_a_form_outlasts_an_idea_that_arrives_or_is_reworded():
    game = at_the_gate()
    for_choice = rule_key(game, "")
    for_idea = rule_key(propose(game, "Sing"), "Bo's idea")
    assert propose(game, "Hum").do(buttons.press, for_choice, ["Rain.", ""]).public.proposals
    assert not game.do(buttons.press, for_idea, ["He hums too.", ""]).public.proposals


@pytest.mark.parametrize("label", ["open choice", "idea", "secret"])
def test_a_form_cannot_close_a_later_choice(label):
    game = propose(begun("## a\nA.\n- On -> b\n- Stay\n## b\nB.\n- Back -> a\n- Stop"), "Sing", "Steal")
    key = rule_key(game, label)
    game.do(buttons.apply_defaults, list(game.public.choices), "Late").press("On", by=ANA)
    with pytest.raises(Refusal, match="out of date"):
        propose(game, "Dance", by=ANA).do(buttons.press, key, ["", "next: end"])
    is_marked = [unmarked(line).startswith("About an earlier choice, ") for line in buttons.agenda(game.state)]
    assert is_marked == [True, False, True]


def test_a_form_cannot_close_a_secret_that_has_been_reworded():
    game = propose(at_the_gate(), "", "Steal")
    key = rule_key(game, "secret")
    with pytest.raises(Refusal, match="out of date"):
        propose(game, "", "Spy").do(buttons.press, key, ["Yours.", ""])


def test_an_answer_that_leads_nowhere_puts_the_old_question_again():
    game = rule(at_the_gate(), "He wants 300.\n- Pay him (costs 300) -> inside\n- Refuse")
    rule(game, "The lock is old.\n- Pick it (2D 8+)")
    assert not game.secret.story.stranded
    assert "He wants 300." in game.queue(check=[1, 1]).press("Pick it", by=ANA).said
    assert "The guard is bored." in game.do(buttons.apply_defaults, list(game.public.choices), "Late").said
    assert "Job done" in game.press("Pay", by=ANA).said


@pytest.mark.parametrize(("dice", "is_asked_again"), [([1, 1], True), ([6, 6], False)])
def test_a_failed_check_with_no_else_asks_again_and_end_closes_the_choice(dice, is_asked_again):
    game = rule(at_the_gate(), "Well?\n- Bluff (2D 8+) -> end").queue(check=dice).press("Bluff", by=ANA)
    assert bool(game.public.choices) == is_asked_again


def test_a_check_can_name_who_rolls_it_and_takes_its_wound():
    game = begun("## a\nWell?\n- Go -> hurt\n- Stay\n## hurt\nwound: 1\n\nOuch.")
    game.do(roster.update, "Ana", None, None, {"pilot": 3}).do(roster.update, "Bo", "Bo Vance", None, {})
    rule(game, "Hm.\n- Try (Bo’s Pilot 8+) -> end, else hurt")
    (branch,) = game.secret.story.rulings[0].branches
    assert "(Bo Vance's Pilot 8+)" in scene_text.format_choice(branch, game.public.settings)
    game.queue(check=[3, 4]).press("Bo Vance's Pilot", by=ANA)
    assert (member(game, "Bo Vance").health, member(game, "Ana").health) == (Health.HURT, Health.FIT)


@pytest.mark.parametrize(
    ("effects", "ana", "bo"),
    [
        ("wound: vance", Health.FIT, Health.HURT),
        ("wound: Bo, Bo", Health.FIT, Health.BADLY_HURT),
        ("wound: Bo\nwound: Ana", Health.HURT, Health.HURT),
        ("wound: Everyone", Health.HURT, Health.HURT),
    ],
)
def test_who_is_wounded(effects, ana, bo):
    game = say(at_the_gate().do(roster.update, "Bo", "Bo Vance", None, {}), "", effects)
    assert (member(game, "Ana").health, member(game, "Bo Vance").health) == (ana, bo)


def test_a_name_with_a_comma_in_it_is_one_character():
    game = say(at_the_gate().do(roster.update, "Bo", "Bo, the Younger", None, {}), "", "wound: Bo, the Younger")
    assert member(game, "Bo, the Younger").health is Health.HURT


def test_goods_are_taken_by_a_part_of_their_name_that_fits_only_them():
    game = say(landed(), "", "give: Nine mail sacks\ngive: Two grain sacks")
    for typed in ("sacks", "gold"):
        with pytest.raises(Refusal, match="The crew has Nine mail sacks and Two grain sacks"):
            say(game, "", f"take: {typed}")
    assert carried(say(game, "", "take: mail")) == ["Two grain sacks"]


def test_it_takes_the_place_of_the_find_or_meeting_that_its_button_names():
    game = landed().do(meetings.open_meeting).do(finds.present, Lot(FindKind.CURIO, "Idol", 1, 1, named=True))
    rule(game, "They flee.", "next: end", "Rule it… (the meeting")
    assert [choice.subject.kind for choice in game.public.choices] == ["find"]
    say(game, "It glows.\n- Run -> end")
    assert [choice.subject.kind for choice in game.public.choices] == ["dilemma"] and "Idol" in game.whispered


IDOL = Lot(FindKind.CURIO, "Idol", 1, 1, named=True)
ENCOUNTERS = {
    "meeting": meetings.open_meeting,
    "find": lambda play: finds.present(play, IDOL),
    "fight": lambda play: play.ask(Fight(Lot(FindKind.LIFEFORMS, "Crab", 2))),
    "peril": lambda play: play.ask(GraveHazard(Hazard.AVALANCHE)),
}


def on_the_ground():
    return landed().do(roster.join, "Bo", None, by=BO)


def kinds(game):
    return [choice.subject.kind for choice in game.public.choices]


@pytest.mark.parametrize("kind", ENCOUNTERS)
@pytest.mark.parametrize(("dice", "is_open_again"), [([1, 1], True), ([6, 6], False)])
def test_a_failed_check_brings_back_the_encounter_that_the_ruling_replaced(kind, dice, is_open_again):
    game = rule(on_the_ground().do(ENCOUNTERS[kind]), "Well?\n- Bluff (2D 8+) -> end\n- Wait")
    assert kinds(game) == ["dilemma"]
    game.queue(check=dice).press("Bluff", by=ANA)
    assert kinds(game) == [kind] * is_open_again and not game.public.set_aside


def test_an_encounter_comes_back_through_two_rulings_but_not_once_the_party_has_left():
    game = rule(rule(on_the_ground().do(ENCOUNTERS["fight"]), "Well?\n- Go -> end\n- Wait"), "Or?\n- Go -> end\n- Look")
    assert kinds(game.press("Look", by=ANA).press("Wait", by=ANA)) == ["fight"]
    rule(game, "Well?\n- Go -> end\n- Wait").do(health.return_to_ship)
    assert not kinds(game.press("Wait", by=ANA))


@pytest.mark.parametrize("kind", ["meeting", "fight"])
def test_an_idea_is_about_the_meeting_or_fight_and_not_a_find_beside_it(kind):
    game = propose(on_the_ground().do(ENCOUNTERS["find"]).do(ENCOUNTERS[kind]), "I wave.")
    rule(game, "They go.", "next: end", "Bo's idea")
    assert kinds(game) == ["find"] and f"settles the matter of the {kind}" in game.said


def test_moving_the_crew_to_another_world_drops_what_was_set_aside():
    game = rule(on_the_ground().do(ENCOUNTERS["fight"]), "Well?\n- Go -> end\n- Wait")
    assert not list(invariants.broken_rules(game.state))
    assert not game.do(world_editing.go_to_world, game.public.world.name).public.set_aside


def test_a_ruling_on_an_idea_about_a_meeting_cannot_close_a_later_find():
    game = propose(on_the_ground().do(meetings.open_meeting), "I hail them.", "I count them.")
    game.press("Steer clear", by=ANA).do(ENCOUNTERS["find"])
    assert sum(line.startswith("About an earlier choice") for line in buttons.agenda(game.state)) == 2
    rule(game, "They wave.", "next: end", "Bo's idea")
    assert kinds(game) == ["find"] and "has closed nothing" in game.whispered and not game.public.proposals


def test_an_idea_is_about_a_find_only_if_there_is_just_one():
    game = propose(on_the_ground().do(ENCOUNTERS["find"]), "I lift it.")
    assert not kinds(rule(game, "It crumbles.", "next: end", "Bo's idea"))
    game.do(ENCOUNTERS["find"]).do(finds.present, Lot(FindKind.CURIO, "Mask", 1, 1, named=True))
    assert rule(propose(game, "I wear the mask."), "It crumbles.", "next: end", "Rule it… (the Idol").public.proposals
    assert kinds(rule(game, "It fits.", "next: end", "Bo's idea")) == ["find"]


def test_an_idea_stays_tied_to_a_fight_that_is_set_aside_and_comes_back():
    game = propose(propose(on_the_ground().do(ENCOUNTERS["fight"]), "I sing."), "I hide.", by=ANA)
    rule(game, "Well?\n- Go -> end\n- Wait", "", "Bo's idea")
    assert "earlier" not in str(buttons.agenda(game.state))
    assert not kinds(rule(game.press("Wait", by=ANA), "They lose you.", "next: end", "Ana's idea"))


@pytest.mark.parametrize(
    ("text", "effects", "left"), [("Gone.", "next: end", []), ("Well?\n- Go -> end\n- Wait", "", ["Sing", "Dance"])]
)
def test_closing_an_encounter_for_good_answers_the_ideas_about_it(text, effects, left):
    game = propose(propose(on_the_ground().do(meetings.open_meeting), "Sing"), "Dance", by=ANA)
    assert [each.text for each in rule(game, text, effects, "Rule it… (the meeting").public.proposals] == left


def test_closing_an_encounter_leaves_an_idea_from_before_it():
    game = propose(on_the_ground(), "Sing").do(meetings.open_meeting)
    assert rule(game, "Gone.", "next: end", "Rule it… (the meeting").public.proposals


def test_the_table_is_told_when_a_private_ruling_ends_a_meeting():
    game = rule(
        propose(on_the_ground().do(meetings.open_meeting), "", "I signal."), "They know you.", "next: end", "secret"
    )
    assert "settles the matter of the meeting." in game.said and "know you" not in game.said


@pytest.mark.parametrize("start", [at_the_gate, lambda: on_the_ground().do(meetings.open_meeting)])
def test_an_answer_with_a_price_can_lead_to_the_end(start):
    game = start()
    game.public.purse = 150
    rule(game, "A toll.\n- Pay (costs 100) -> end\n- Buy the road (costs 200) -> end\n- Refuse -> end")
    assert game.whispered.count("not offered") == 1 and "not offered Buy the road" in game.whispered
    assert game.press("Pay", by=ANA).public.purse == 50 and not game.public.choices


def test_next_end_is_refused_when_it_has_nothing_to_close():
    for game in (landed(), say(landed(), "Smoke.", "then: wait")):
        with pytest.raises(Refusal, match="but none is open"):
            say(game, "Hm.", "next: end")


def test_with_no_choice_open_it_can_lead_into_a_jobs_scenes_or_a_single_scene():
    game = rule(at_the_gate(), "", "next: end").scene("aside")
    assert "Scene aside." in say(game, "", "next: aside").said
    with pytest.raises(Refusal, match="Did you mean inside"):
        say(game, "", "next: insid")
    assert "Job done" in say(game, "A gap.\n- Squeeze in -> inside").press("Squeeze", by=ANA).said


def test_it_can_change_a_jobs_reward_or_start_the_job_at_another():
    game = rule(at_the_gate(), "Very well.", "reward: 3k")
    assert "now pays 3,000" in game.said and game.press("Pay", by=ANA).public.purse == 4000
    game = begun("# Hire\nreward: 70\n## a\nWell?\n- Yes -> b\n- No\n## b\njob: start\n## c\nwhen: jump\njob: done")
    with pytest.raises(Refusal, match="Add `job: start`"):
        rule(game, "", "reward: 90")
    assert [job.terms.reward for job in rule(game, "", "reward: 90\njob: start\nnext: b").public.jobs] == [90]


@pytest.mark.parametrize(
    ("text", "has_hint"),
    [
        ("Day: 3\nAll is quiet.", True),
        ("The sign reads:\nFuel: 40 credits", True),
        ("Sign: Gate -> inside", True),
        ("Route:\nRegina -> Efate\nEfate -> Alell", False),
        ("Aboard:\n- Kim (Pilot 2)\n- A cat (Deck 12)", False),
    ],
)
def test_narration_that_looks_like_options_or_choices_is_posted(text, has_hint):
    game = say(at_the_gate(), text)
    assert game.said.endswith(text) and ("posted as prose" in game.whispered) == has_hint
    assert game.do(rulings.rule, SceneForm(text)).said.endswith(text)


def test_a_trip_goes_on_once_a_ruling_has_closed_its_find():
    game = landed(minerals=100).queue(deposit=49).start("9Nx0E").do(hour.advance)
    assert finds.open_finds(game.public)
    rule(game, "It crumbles.", "next: end")
    assert not game.public.choices and not game.trip.hour_open and not list(invariants.broken_rules(game.state))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Try.\n- Haggle (2D 8+) -> inside, else outside\n- Back off\n\nWhat do you do?", "Choices come last"),
        ("Try.\n1. Go -> inside\n\nWell?", "Choices come last"),
        ("It was sabotage.\nPrivate: yes", "second box"),
    ],
)
def test_a_slip_that_would_post_a_secret_is_refused(text, advice):
    with pytest.raises(Refusal, match=advice):
        rule(at_the_gate(), text)


def test_a_reward_in_the_first_box_is_posted_with_a_hint():
    game = rule(at_the_gate(), "The poster says:\nReward: 500")
    assert "Reward: 500" in game.said and "second box" in game.whispered


def test_a_job_that_it_starts_goes_on_from_the_scene_that_starts_it():
    offer = "# Hire\nreward: 70\n## a\nWell?\n- Yes -> b\n- No\n"
    job = "## b\njob: start\n\nHired.\n- Go -> c\n- Stay\n## c\njob: done"
    game = rule(begun(offer + job), "Ninety, then.", "reward: 90\njob: start")
    assert "Hired." in game.said and game.press("Go", by=ANA).public.purse == 1090


@pytest.mark.parametrize(("effects", "is_vote"), [("", True), ("vote: no", False)])
def test_its_choices_are_a_vote_if_they_replace_one(effects, is_vote):
    game = begun(GATE.replace("job: start", "job: start\n    vote: yes")).press("Pay", by=ANA)
    rule(game, "Or else.\n- Climb -> inside\n- Wait", effects)
    assert "sets aside the votes" in game.said and game.public.scene_choices[0].is_vote == is_vote
    assert not rule(at_the_gate(), "Or else.\n- Climb -> inside\n- Wait").public.scene_choices[0].is_vote


def test_another_players_idea_is_kept_if_the_question_can_come_back():
    game = propose(propose(at_the_gate(), "I dig.", by=ANA), "I pick the lock.")
    rule(game, "Try it.\n- Pick -> inside\n- Back off", label="Rule it… (Bo")
    assert [idea.text for idea in game.public.proposals] == ["I dig."] and "votes" not in game.said


def test_only_the_form_for_a_private_answer_says_who_sees_each_box():
    words, effects = rulings.form_fields(is_private=True)
    assert "Only that player" in words.hint and "everyone sees" in effects.label
    assert "everyone" not in repr(rulings.form_fields(is_private=False))


def test_it_can_be_nothing_but_choices():
    assert labels(rule(at_the_gate(), "- Climb -> inside\n- Wait")).startswith("Climb | Wait")


def test_the_gm_is_told_only_of_the_other_ideas_that_it_closes_and_the_table_of_those_that_it_answers():
    assert "off your list" not in rule(propose(at_the_gate(), "Sing"), "No.", "next: inside").whispered
    assert say(propose(at_the_gate(), "Sing"), "No.").said.startswith("On Bo's idea: “Sing”")


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Try.\n- Climb (2D 8+) -> inside, else outside\n- Go -> outside", ""),
        ("Hm.\n- Go -> end\n- Stay", "job: failed"),
    ],
)
def test_the_other_ideas_close_if_the_old_question_cannot_come_back(text, effects):
    game = propose(propose(at_the_gate(), "I dig.", by=ANA), "I climb.")
    assert not rule(game, text, effects, "Rule it… (Bo").public.proposals


def test_its_buttons_fit_in_one_row_and_the_open_choice_always_has_one():
    game = at_the_gate().seat(GM)
    for player in (ANA, BO, GM):
        propose(game, "Sing", "Steal", by=player)
    assert len(rule_buttons(game)) == 5 and rule_buttons(game)[-1] == "Rule it… (the open choice)"


def test_there_is_a_button_for_a_choice_that_it_cannot_replace():
    game = landed().seat(BO).settings(turns=8).do(purse.adjust, 100, "").do(purse.adjust, amount=-90, reason="", by=BO)
    assert rule_buttons(game) == ["Rule it…"]


def test_a_named_character_can_roll_a_skill_that_nobody_has_but_not_plain_dice():
    game = rule(at_the_gate(), "Hm.\n- Ask (Bo's Juggling 8+) -> inside\n- Wait")
    assert "Bo's Juggling" in labels(game)
    with pytest.raises(Refusal, match="Bo's 2D 8"):
        rule(at_the_gate(), "Hm.\n- Ask (Bo's 2D 8+) -> inside\n- Wait")


def test_a_job_that_it_starts_outside_any_adventure_leads_to_no_other_scene():
    game = landed().do(editing.add, "errand", "Another job.", SceneOptions.from_values({"job": JobStep.START}))
    assert "Another job" not in say(game, "A new job.", "job: start").said and game.public.jobs


@pytest.mark.parametrize(("text", "effects"), [("Paid.", "pay: 5"), ("Well?\n- Yes -> end\n- No", "")])
def test_effects_and_choices_need_a_world(text, effects):
    with pytest.raises(Refusal, match="world"):
        say(Expedition(example=False), text, effects)


def test_it_cannot_end_a_job_that_the_crew_has_not_taken():
    game = begun("# Hire\n## a\nWell?\n- Yes -> b\n- No\n## b\njob: start\n## c\nwhen: jump\njob: done")
    with pytest.raises(Refusal, match="which open job"):
        rule(game, "", "job: done")


def test_among_several_jobs_it_belongs_to_the_one_whose_scene_it_names():
    game = begun("# One\n## a\njob: start\n## b\nwhen: jump\njob: done")
    begun("# Two\n## c\njob: start\n## d\nwhen: jump\njob: done", game)
    assert [job.terms.title for job in say(game, "", "next: d").public.jobs] == ["One"]


def test_a_job_that_it_starts_can_go_on_from_another_scene():
    offer = "# Hire\n## a\nWell?\n- Yes -> b\n- No\n## b\njob: start\nnext: c\n\nHired.\n"
    game = rule(begun(offer + "## c\nLater.\n- Go -> d\n- Stay\n## d\njob: done"), "", "job: start\nnext: c")
    assert "Later." in game.said and "Hired." not in game.said


def test_a_named_character_can_roll_a_skill_with_a_speciality_that_nobody_has():
    assert "Bo's Craft (boats)" in labels(rule(at_the_gate(), "Hm.\n- Ask (Bo's Craft (boats) 8+) -> inside\n- Wait"))


def test_a_skill_whose_name_has_an_apostrophe_names_no_character():
    assert "Ana's Thieves's Cant" in labels(rule(at_the_gate(), "Hm.\n- Ask (Thieves's Cant 8+) -> inside\n- Wait"))


def test_a_named_character_who_is_down_leaves_the_check_to_the_usual_roller():
    game = rule(at_the_gate(), "Hm.\n- Ask (Bo's Pilot 8+) -> inside\n- Wait", "wound: Bo, Bo, Bo")
    assert "Ana's Pilot" in labels(game)


@pytest.mark.parametrize("check", ["Geology 60", "Pilot DC 12", "Bo's Geology 60"])
def test_a_last_line_with_a_check_and_no_arrow_is_a_choice(check):
    assert labels(rule(at_the_gate(), f"Hm.\n- Climb ({check})\n- Wait")).startswith("Climb")
