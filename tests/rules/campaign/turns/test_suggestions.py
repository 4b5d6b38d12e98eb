import pytest

from rules.campaign import Actor, Emphasis, buttons, invariants
from rules.campaign.cargo import manifest, purse
from rules.campaign.crew import roster
from rules.campaign.deadlines import Availability, update_waits
from rules.campaign.going.state import Preference
from rules.campaign.jumps import drills
from rules.campaign.scenes import rulings
from rules.campaign.scenes.definition import SceneForm
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Advance, Preset
from rules.campaign.ship import flying, fuel, tows
from rules.campaign.trade import markets
from rules.campaign.transit import waiting
from rules.campaign.turns import suggestions
from rules.campaign.undo import with_setup
from rules.core import Refusal, unmarked
from tests.support.expedition import ANA, BO, GM, Expedition, labels, spacefarers
from tests.support.frontier import at_port, errand, postings, with_offers
from tests.support.situations import begun, stranded

CY = Actor(4, "Cy", False)
HOUR = 3600
CORRIDOR = """
    ## first
    First door.
    - Open -> second
    - Leave
    ## second
    Second door.
    - Pay (costs 100) -> third
    - Bribe (costs 600) -> third
    - Force (2D 8+) -> third, else third
    - Run
    ## third
    Third door.
    - Knock -> fourth
    - Go home
    ## fourth
    Fourth door.
    - Ring -> fifth
    - Wait
    ## fifth
    Fifth door.
    - Enter -> first
    - Give up
"""


def after_anas_decision(text=CORRIDOR):
    return begun(text).settings(turns=8).press("Open", by=ANA)


def suggesting(label="Pay"):
    return after_anas_decision().press(label, by=ANA)


def time_passes(game):
    return game.do(buttons.apply_defaults, game.public.choices[:1], buttons.DEADLINE_PASSED, by=Actor(None, "", False))


def anas_turn_is_over(game):
    game.seat(BO).settings(turns=8).public.turns.last_decider = ANA.id
    return game


@pytest.mark.parametrize(("game", "hours"), [(None, 0), *((game, 8) for game in Preset)])
def test_only_a_new_campaign_with_a_game_takes_turns(game, hours):
    assert Expedition(example=False, game=game).public.settings.turns == hours


def test_with_turns_off_one_player_makes_every_decision():
    game = begun(CORRIDOR).press("Open", by=ANA).press("Bribe", by=ANA)
    assert "Third door" in game.said and game.public.turns.last_decider is None


def test_a_second_decision_in_a_row_changes_nothing_and_rolls_nothing():
    game = after_anas_decision().queue(check=[6, 6])
    before = game.state.copy()
    game.press("Force", by=ANA)
    assert game.said == "Ana suggests: Force." and not game.whispered and not game.rolled
    assert [face.value for face in game.queued if face.roll == "check"] == [6, 6]
    game.public.choices.pop(0)
    assert game.state == before


def test_agreeing_makes_the_move_as_its_author_and_is_the_others_decision():
    game = suggesting().press("Agree", by=BO)
    assert game.said.startswith("Bo agrees to the suggestion Pay.\nAna chooses: Pay.") and game.public.purse == 900
    assert unmarked(game.ledger[-1].who) == "Ana" and not game.public.suggestion
    assert game.press("Knock", by=BO).said == "Bo suggests: Knock."


def test_agree_is_highlighted_and_stands_for_the_suggested_button():
    game = suggesting()
    assert game.main.label == "Agree (Pay, 100 MU)"
    assert [each.name for each in game.offers(ANA) if each.emphasis is Emphasis.STATUS_ONLY][:1] == ["Pay"]


def test_another_answer_settles_it_at_once():
    game = suggesting().press("Run", by=BO)
    assert game.said == "Bo chooses: Run.\nThat decision takes the place of the suggestion Pay."
    assert (game.public.purse, game.public.choices) == (1000, [])


def test_not_yet_drops_it_and_is_a_decision():
    game = suggesting().press("Not yet", by=BO)
    assert "Bo says not yet" in game.said and len(game.public.choices) == 1
    assert game.press("Run", by=BO).said == "Bo suggests: Run."


def test_its_author_can_withdraw_it_but_not_agree_to_it_or_repeat_it():
    game = suggesting()
    key = game.public.suggestion.move.key
    with pytest.raises(Refusal, match="your own suggestion"):
        game.press("Agree", by=ANA)
    with pytest.raises(Refusal, match="already suggested"):
        game.do(buttons.press, key, by=ANA)
    assert game.press("Not yet", by=ANA).said == "Ana withdraws their suggestion."
    assert game.press("Run", by=ANA).said == "Ana suggests: Run."


def test_a_changed_suggestion_cannot_be_agreed_to_from_the_old_card():
    game = suggesting()
    old_key = game.main.key
    game.press("Run", by=ANA)
    assert "replaces the earlier" in game.said and len(game.public.choices) == 2
    with pytest.raises(Refusal, match="out of date"):
        game.do(buttons.press, old_key, by=BO)


def test_a_move_that_would_be_refused_is_not_suggested():
    game = anas_turn_is_over(spacefarers())
    with pytest.raises(Refusal, match="orbit"):
        game.do(flying.takeoff, by=ANA)


@pytest.mark.parametrize(("amount", "waits"), [(5000, False), (5001, True)])
def test_spending_over_half_the_purse_is_a_suggestion_whoever_decided_last(amount, waits):
    game = spacefarers().seat(BO).settings(turns=8).do(purse.adjust, amount=-amount, reason="Guns", by=ANA)
    assert (game.public.purse == 10_000) == waits and game.public.turns.last_decider is None
    if waits:
        assert game.said == "Ana suggests: Spend 5,001 MU (Guns)."
        assert game.press("Agree", by=BO).public.purse == 4999


def test_a_large_payment_does_not_settle_a_different_suggestion_but_does_settle_the_same():
    assert suggesting().press("Bribe", by=BO).said.startswith("Bo suggests: Bribe.")
    game = suggesting("Bribe")
    assert game.do(buttons.press, game.public.suggestion.move.key, by=BO).public.purse == 400


def test_a_vote_and_an_automatic_charge_never_wait():
    game = begun(
        "## a\nvote: yes\n\nWell?\n- Buy (costs 900) -> b\n- No\n## b\nAgain?\n- Go -> c\n- No\n## c\npay: -90"
    )
    game.settings(turns=8).press("Buy", by=ANA).press("Buy", by=BO)
    assert game.public.purse == 100 and game.public.turns.last_decider is None
    assert game.press("Go", by=BO).public.purse == 10


def with_a_signal():
    game = with_offers(errand("Call", "offer: orbit")).queue(signal=1)
    return game.do(world_editing.go_to_world, "Brill")


def with_a_job():
    game = at_port(errand())
    return game.do(buttons.press, postings(game)[0].key, by=ANA).press("Take it", by=ANA).press("Later", by=ANA)


def with_a_statue():
    return at_port().do(manifest.add_goods, "Statue", 1, 0.1, 500)


def pressing(label):
    return lambda game, by: game.press(label, by=by)


def typing(move, **options):
    return lambda game, by: game.do(move, by=by, **options)


DECISIONS = {
    "Take off from Anvil": (at_port, typing(flying.takeoff)),
    "Take off": (at_port, pressing("Take off")),
    "On to Cairn": (lambda: at_port().travel("Cairn", Preference.QUICKEST), pressing("On to")),
    "Jump to Cairn": (with_a_signal, typing(drills.drill, to="Cairn")),
    "On to Anvil": (lambda: with_a_signal().travel("Anvil"), pressing("On to")),
    "Buy: Cargo rack": (lambda: at_port().do(purse.adjust, 10**6, ""), pressing("Cargo rack")),
    "Sell Statue": (with_a_statue, typing(markets.sell, what="Statue")),
    "Give up the job Errand": (with_a_job, pressing("Give it up")),
}


@pytest.mark.parametrize("name", DECISIONS)
def test_each_decision_waits_and_then_does_what_it_would_have_done(name):
    prepare, move = DECISIONS[name]
    game = move(anas_turn_is_over(prepare()), ANA)
    assert game.said == f"Ana suggests: {name}." and not list(invariants.broken_rules(game.state))
    game.press("Agree", by=BO)
    twin = move(prepare().seat(BO), ANA)
    for part in ("purse", "clock", "jobs", "ship", "world"):
        assert getattr(game.public, part) == getattr(twin.public, part)


def test_a_tow_to_another_world_is_a_decision():
    game = spacefarers("XACC").set(ship_at="0Nx0E").do(purse.adjust, 10**7, "").set(damage="maneuver", hits=3)
    game = anas_turn_is_over(game).press("Call a tow", by=ANA)
    assert game.said.startswith("Ana suggests: Call a tow")


def test_a_pick_up_that_a_player_calls_counts_as_their_payment():
    game = stranded(aboard=False)
    game.do(tows.pick_up_button(game.public, game.tables, game.stars).move, by=ANA)
    assert [unmarked(line.who) for line in game.last.ledger] == ["Ana"]


ANYONES = {
    "a landing": (spacefarers, typing(flying.land)),
    "the button to land": (spacefarers, pressing("Land at Starport")),
    "a leg in mid-voyage": (lambda: spacefarers().travel("Cairn"), pressing("On to")),
    "a leg that lands for fuel": (lambda: spacefarers(fuel=0).travel("Brill"), pressing("On to")),
    "a jump from orbit": (spacefarers, typing(drills.drill, to="Brill")),
    "a trip's hour": (lambda: at_port().start("200 km north", 50), pressing("Next hour")),
    "the haul": (lambda: at_port().set(cargo="Gold", amount=1), typing(markets.sell)),
    "a little fuel": (lambda: at_port(fuel=3), typing(fuel.refuel)),
}


@pytest.mark.parametrize("what", ANYONES)
def test_everything_else_is_anyones(what):
    prepare, move = ANYONES[what]
    game = anas_turn_is_over(prepare())
    assert "suggests" not in move(game, ANA).said
    game = anas_turn_is_over(prepare())
    assert move(game, BO).public.turns.last_decider == ANA.id


def test_a_decision_by_another_player_settles_a_suggestion_about_something_else():
    game = anas_turn_is_over(with_a_statue()).do(flying.takeoff, by=ANA).do(markets.sell, what="Statue", by=BO)
    assert not game.public.suggestion and "the place of the suggestion Take off from Anvil" in game.said


@pytest.mark.parametrize("scene", ["when: jump", "when: landing"])
def test_whether_a_leg_waits_for_its_fuel_money_does_not_show_if_a_scene_would_cut_it_short(scene):
    game = spacefarers(fuel=0).adventure(f"# Plot\n## ambush\n{scene}\n\nAn ambush.").travel("Brill")
    game.seat(BO).settings(turns=8).do(purse.adjust, -9400, "")
    assert game.press("On to", by=ANA).said == "Ana suggests: On to Brill."


@pytest.mark.parametrize(("minutes_over", "waits"), [(0, False), (1, True)])
def test_waiting_away_over_half_of_a_jobs_time_is_a_decision(minutes_over, waits):
    game = begun("reward: 100\ndays: 2\n\n## a\njob: start\n\nGo.\n## b\nwhen: jump\njob: done")
    game.settings(turns=8).public.turns.last_decider = ANA.id
    game.do(waiting.wait, minutes=24 * 60 + minutes_over, by=ANA)
    assert bool(game.public.suggestion) == waits
    if waits:
        assert game.said == "Ana suggests: Wait 24 h 1 min, when Plot has 2 d left."
        assert "The party waits" in game.press("Agree", by=BO).said


def test_a_command_lapses_when_a_choice_opens_in_its_way():
    game = anas_turn_is_over(at_port()).do(flying.takeoff, by=ANA)
    game.do(rulings.rule, SceneForm("A guard.", ["Run -> end", "Stay -> end"], ""))
    assert not game.public.suggestion and "no longer applies" in game.said


def test_leaving_and_rejoining_does_not_give_a_player_another_turn():
    game = after_anas_decision().do(roster.remove, by=ANA).seat(ANA)
    assert game.press("Pay", by=ANA).said == "Ana suggests: Pay."


@pytest.mark.parametrize("move", [typing(flying.takeoff), pressing("Take off")])
def test_it_lapses_with_its_button_and_not_before(move):
    game = move(anas_turn_is_over(at_port()), ANA).do(purse.adjust, amount=-1, reason="", by=BO)
    assert game.public.suggestion
    game.do(waiting.wait, 60, by=BO)
    assert "no longer applies" in game.said and not game.public.choices


def test_it_lapses_when_turns_are_switched_off_or_its_author_leaves():
    assert not suggesting().settings(turns=0).public.suggestion
    game = suggesting()
    before = game.state
    assert not game.do(roster.remove, by=ANA).public.suggestion
    assert not with_setup(before, game.state).public.suggestion


def test_one_that_has_become_impossible_is_refused_to_agree_and_dropped_at_its_deadline():
    game = spacefarers().seat(BO).settings(turns=8).do(purse.adjust, amount=-9000, reason="", by=ANA)
    game.do(purse.adjust, -5000, "")
    with pytest.raises(Refusal, match="costs 9,000"):
        game.press("Agree", by=BO)
    time_passes(game)
    assert "no longer applies. That costs 9,000" in game.said and "goes ahead" not in game.said
    assert (game.public.purse, game.public.choices, game.public.turns.unanswered) == (5000, [], 0)


def test_after_two_that_nobody_answers_the_others_are_not_waited_for_until_they_press_something():
    game = time_passes(suggesting())
    assert game.said.startswith("Nobody answered, so the suggestion goes ahead.\nAna chooses: Pay.")
    time_passes(game.press("Knock", by=ANA))
    assert "will not wait for" in game.said
    assert "Fifth door" in game.press("Ring", by=ANA).said
    game.do(purse.adjust, -1, "", by=BO)
    assert "suggests" in game.press("Enter", by=ANA).said
    assert "will not wait for" not in time_passes(game).said


@pytest.mark.parametrize("answer", ["Agree", "Not yet"])
def test_an_answer_breaks_the_run_of_unanswered_suggestions(answer):
    game = time_passes(suggesting()).press("Knock", by=ANA).press(answer, by=BO)
    assert game.public.turns.unanswered == 0


def test_a_suggestion_that_goes_ahead_by_itself_is_its_authors_decision():
    game = begun(CORRIDOR).settings(turns=8).press("Open", by=BO).press("Bribe", by=ANA)
    assert time_passes(game).public.turns.last_decider == ANA.id


def test_nobody_waits_for_a_player_who_is_away_or_for_nobody():
    game = after_anas_decision()
    game.away = {BO.id}
    assert "Third door" in game.press("Bribe", by=ANA).said
    assert "Third door" in after_anas_decision().do(roster.remove, by=BO).press("Bribe", by=ANA).said
    game = suggesting()
    game.away = {BO.id}
    assert time_passes(game).public.turns.unanswered == 0


def test_a_gm_with_no_seat_overrules_only_from_their_screen():
    game = suggesting()
    for label in ("Agree", "Not yet", "Run"):
        with pytest.raises(Refusal, match="gm screen"):
            game.press(label)
    assert suggesting().press("Let it go ahead").public.purse == 900
    assert len(suggesting().press("Drop the suggestion").public.choices) == 1
    assert "The GM settles it, and chooses: Run" in game.press("Settle it: Run").said and not game.public.choices
    game = after_anas_decision()
    assert "Settle it" not in labels(game, GM)
    assert game.press("Pay").public.turns.last_decider == ANA.id


def test_a_gm_with_a_seat_takes_turns_on_the_card_but_not_with_commands():
    game = at_port().seat(GM).settings(turns=8, advance=Advance.GM).travel("Brill")
    game.public.turns.last_decider = GM.id
    assert game.do(purse.adjust, amount=-9000, reason="").public.purse == 1000
    assert "suggests" in game.press("On to").said
    assert game.press("Agree", by=ANA).public.world.name == "Brill"


def waits_of(game, now, earlier=(), **availability):
    users = {person.id: availability.get(person.name, Availability()) for person in (GM, ANA, BO, CY)}
    return update_waits(earlier, game.public, [GM.id], users, now)


def test_it_waits_for_the_others_for_as_long_as_turns_and_for_them_to_wake():
    game = after_anas_decision().seat(CY).press("Pay", by=ANA)
    suggestion, choice = waits_of(game, 8 * HOUR)
    assert (suggestion.owners, suggestion.deadline, choice.deadline) == ([BO.id, CY.id], 16 * HOUR, 32 * HOUR)
    # Bo sleeps from hour 22 to hour 32, and then has four hours to answer.
    assert waits_of(game, 20 * HOUR, Bo=Availability("UTC"))[0].deadline == 36 * HOUR


def test_it_never_waits_past_its_choices_deadline():
    game = after_anas_decision()
    earlier = waits_of(game, 0)
    assert [wait.deadline for wait in waits_of(game.press("Pay", by=ANA), 20 * HOUR, earlier)] == [24 * HOUR] * 2
    game.do(buttons.apply_defaults, list(game.public.choices), "Late")
    assert game.public.purse == 900 and "Run" not in game.said


def test_it_goes_ahead_at_once_when_those_it_waits_for_have_left():
    game = suggesting().do(roster.remove, by=BO)
    assert waits_of(game, 5)[0].deadline == 5


def test_an_imported_suggestion_must_name_a_command_and_its_options():
    game = anas_turn_is_over(at_port()).do(flying.takeoff, without_party=False, by=ANA)
    game.public.suggestion.move.options["nonsense"] = 1
    assert list(invariants.broken_rules(game.state)) == ["a suggestion can be carried out"]


def test_a_large_payment_that_settles_a_suggestion_is_the_payers_decision():
    game = spacefarers().seat(BO).settings(turns=8).do(purse.adjust, amount=-9000, reason="", by=ANA)
    game.do(purse.adjust, amount=-9000, reason="", by=BO)
    assert (game.public.purse, game.public.suggestion, game.public.turns.last_decider) == (1000, None, BO.id)


def test_agreeing_to_a_large_payment_is_a_decision():
    game = spacefarers().seat(BO).settings(turns=8).do(purse.adjust, amount=-9000, reason="", by=ANA)
    assert game.press("Agree", by=BO).public.turns.last_decider == BO.id


def test_a_crew_in_debt_does_not_wait_for_a_move_that_costs_nothing():
    game = spacefarers().seat(BO).settings(turns=8).do(purse.adjust, -20_000, "")
    assert game.press("Land at Starport", by=ANA).ship.at


def test_the_table_is_told_who_settled_a_suggestion_and_whose_turn_it_is():
    assert suggesting().press("Let it go ahead").said.startswith("The GM lets the suggestion go ahead.")
    assert "counts as their decision" in suggesting().press("Not yet", by=BO).said


def test_only_agree_repeats_the_suggested_buttons_name():
    assert [offer.name for offer in suggesting().offers(BO) if "Pay" in offer.label] == ["Agree", "Pay"]


def unanswered_twice():
    return time_passes(time_passes(suggesting()).press("Knock", by=ANA))


def test_the_count_of_unanswered_suggestions_starts_again_for_a_player_who_returns():
    game = unanswered_twice()
    assert (game.public.turns.absent, game.public.turns.unanswered) == ((BO.id,), 0)
    time_passes(game.seat(CY).press("Ring", by=ANA))
    assert game.public.turns.unanswered == 1
    game.do(purse.adjust, -1, "", by=BO)
    assert (game.public.turns.absent, game.public.turns.unanswered) == ((), 0)


def test_a_player_who_decides_alone_does_not_answer_their_own_suggestion():
    game = time_passes(suggesting()).press("Knock", by=ANA)
    game.away = {BO.id}
    assert game.press("Go home", by=ANA).public.turns.unanswered == 1


def test_a_secret_does_not_show_that_an_absent_player_is_back():
    assert unanswered_twice().press("Something else", "", "Psst.", by=BO).public.turns.absent == (BO.id,)


def test_no_trace_is_kept_of_a_player_who_is_removed_and_forgotten():
    game = unanswered_twice().do(roster.remove, "Bo")
    assert not game.public.turns.absent
    suggestions.forget(game.state, BO.id)
    assert game.public.turns.last_decider == ANA.id
    suggestions.forget(game.state, ANA.id)
    assert game.public.turns.last_decider is None
