import pytest

from rules.campaign import book, catalog
from rules.campaign.crew import health, roster
from rules.campaign.crew.state import MAX_CREW, Crew, Health, Member
from rules.campaign.setup.state import Seats
from rules.campaign.transit import waiting
from rules.campaign.undo import changes_play, with_setup
from rules.core import DAY, NotNow, Refusal, Station, Tables
from tests.support.expedition import ANA, BO, GM, Expedition, condition, landed, member
from tests.support.situations import has_line


@pytest.mark.parametrize("leave", [{"by": ANA}, {"name": "Ana"}])
@pytest.mark.parametrize("state", [Health.HURT, Health.DOWN])
def test_leaving_and_rejoining_heals_nobody(leave, state):
    game = condition(landed(), ANA, state).do(roster.remove, **leave).do(roster.join, by=BO)
    assert "still" not in game.said and "Ana" not in repr(game.public.crew)
    assert has_line(game.do(roster.join, "Zed", by=ANA).said, "Zed", f"still {state}")
    assert (member(game, "Zed").health, member(game, "Bo").health, game.public.crew.former) == (state, "fit", [])


def test_only_a_player_who_is_the_worse_for_wear_is_remembered():
    game = landed().do(roster.add_npc, "Cook").do(roster.update, "Cook", None, None, {}, Health.HURT)
    assert game.do(roster.remove, "Cook").do(roster.remove, by=ANA).public.crew.former == []


def test_leaving_is_set_up_and_taking_back_the_wound_reaches_someone_who_has_left():
    game = landed()
    fit = game.state
    hurt = condition(game, ANA, Health.HURT).state
    gone = game.do(roster.remove, by=ANA).state
    assert not changes_play(hurt, gone) and not changes_play(gone, game.do(roster.join, by=ANA).state)
    assert [each.health for each in with_setup(fit, gone).public.crew.former] == ["fit"]


def stations(game):
    return [each.station for each in game.public.crew.members]


@pytest.mark.parametrize(
    ("move", "args", "by", "cause"),
    [
        (roster.join, (), ANA, "already play.*Ana"),
        (roster.join, ("ANA",), BO, "already has.*ANA"),
        (roster.add_npc, ("ana",), GM, "already has.*ana"),
        (roster.remove, (), BO, "no character"),
        (roster.remove, ("Anna",), GM, "Anna.*mean Ana"),
        (roster.update, ("Ana", "Zed", None, {}), BO, "Ana's player"),
        (roster.update, (None, None, None, {}), ANA, "station:navigator"),
    ],
)
def test_a_change_to_the_crew_is_refused_with_its_cause(move, args, by, cause):
    with pytest.raises(Refusal, match=cause):
        landed().do(move, *args, by=by)


def test_a_full_crew_takes_nobody_else():
    def fill(play):
        for number in range(MAX_CREW - 1):
            roster.add_npc(play, f"Hand {number}")

    game = landed().do(fill)
    assert has_line(game.said, "Hand 0", "NPC")
    with pytest.raises(Refusal, match="25 members"):
        game.do(roster.join, by=BO)


def test_closed_seats_admit_only_a_gm():
    game = landed().settings(seats=Seats.CLOSED)
    with pytest.raises(Refusal, match="seats:open"):
        game.do(roster.join, by=BO)
    assert "GM joins" in game.do(roster.join).said and member(game, "GM").player == GM.id


def test_a_newcomer_with_no_role_is_told_how_to_get_skills():
    game = Expedition(example=False).do(roster.join, by=BO)
    assert "`/crew join role:`" in game.said and "Objective" not in game.said


def test_a_role_gives_a_seat_a_station_and_skills_for_every_game():
    game = Expedition(example=False).do(roster.join, None, " PILOT ", by=BO)
    (bo,) = game.public.crew.members
    assert has_line(game.said, "Bo joins", "Pilot") and len(game.last.notes) == 1
    assert (bo.station, bo.skills["pilot"]) == (Station.PILOT, 3)
    assert {"navigate", "vehicle_piloting"} <= bo.skills.keys()


def test_the_roles_cover_every_score_and_each_is_best_at_its_own_work():
    roles = {row.role: row for row in book.ROLES.rows}
    scores = {name for name, skill in catalog.SKILLS.items() if skill.kind is int}
    assert set(book.ROLES.columns) - {"role", "station", "about"} == scores
    assert [option.label for option in roster.role_options(Crew(), Tables())] == list(roles)
    best = {"pilot": "Pilot", "swn_navigation": "Navigator", "navigate": "Navigator", "biology": "Scientist"}
    assert {skill: max(roles, key=lambda role: getattr(roles[role], skill)) for skill in best} == best
    assert roles["Captain"].skills.keys() == scores


@pytest.mark.parametrize(
    ("first", "second", "stations"),
    [
        ("Captain", "Pilot", ["navigator", "pilot"]),
        ("Pilot", "Captain", ["pilot", "navigator"]),
        ("Pilot", "Pilot", ["pilot", "none"]),
        ("Captain", "Navigator", ["pilot", "navigator"]),
        ("Scientist", "Captain", ["none", "both"]),
    ],
)
def test_a_newcomer_takes_a_station_only_from_someone_worse_at_it(first, second, stations):
    game = Expedition(example=False).do(roster.join, None, first, by=ANA).do(roster.join, None, second, by=BO)
    assert [each.station for each in game.public.crew.members] == stations


def test_someone_with_a_seat_and_no_skills_can_take_a_role():
    game = Expedition(example=False).do(roster.join, by=BO)
    with pytest.raises(Refusal, match=r"already play.*Bo"):
        game.do(roster.join, "Cook", "Pilot", by=BO)
    assert has_line(game.do(roster.join, None, "Scientist", by=BO).said, "Bo", "Scientist")
    assert "joins" not in game.said and member(game, "Bo").skills


def pick(game, *roles, by=BO):
    for role in roles:
        game.do(roster.join, None, role, by=by)
    return game


def test_a_first_role_keeps_a_station_that_was_set_by_hand():
    game = Expedition(example=False).do(roster.join, by=BO).do(roster.update, "Bo", None, Station.PILOT, {})
    assert stations(pick(game, "Scientist")) == ["pilot"]


def test_the_menu_of_roles_says_who_has_taken_each():
    game = pick(pick(Expedition(example=False), "Pilot", by=ANA), "Captain", "Pilot")
    options = roster.role_options(game.public.crew, Tables())
    assert [option.label for option in options] == ["Pilot (taken by Ana and Bo)", "Navigator", "Scientist", "Captain"]
    assert options[0].value == "Pilot"


def test_before_play_begins_a_role_can_be_changed_freely_with_its_skills_and_station():
    game = pick(Expedition(example=False), "Pilot", "Navigator", "Captain", "Scientist")
    assert has_line(game.said, "Bo", "from Captain to Scientist") and len(game.last.notes) == 1
    assert (member(game, "Bo").skills, stations(game)) == (book.ROLES.index["Scientist",].skills, ["none"])
    with pytest.raises(Refusal, match="already the crew's Scientist"):
        pick(game, "Scientist")


def test_during_play_a_role_can_be_changed_once_and_so_not_changed_back():
    game = pick(landed().do(roster.join, by=BO), "Pilot", "Scientist")
    assert "cannot change role again" in game.said
    with pytest.raises(Refusal, match="only once"):
        pick(game, "Pilot")


@pytest.mark.parametrize("role", [None, "Pilot"])
def test_a_new_role_never_wipes_out_skills_that_were_set_or_trained(role):
    game = (
        Expedition(example=False).do(roster.join, None, role, by=BO).do(roster.update, "Bo", None, None, {"pilot": 4})
    )
    with pytest.raises(Refusal, match="set by hand"):
        pick(game, "Navigator")


@pytest.mark.parametrize(
    ("first", "mistake", "meant", "after"),
    [
        ("Captain", "Pilot", "Scientist", ["both", "none"]),
        ("Captain", "Pilot", "Navigator", ["pilot", "navigator"]),
        ("Scientist", "Pilot", "Navigator", ["none", "navigator"]),
        ("Scientist", "Captain", "Pilot", ["none", "pilot"]),
    ],
)
def test_a_station_that_is_given_up_goes_back_to_a_member_whose_role_has_it(first, mistake, meant, after):
    game = pick(pick(Expedition(example=False).do(roster.add_npc, "Cook"), first, by=ANA), mistake, meant)
    assert stations(game)[1:] == after
    assert has_line(game.said, "Ana takes over as pilot") == (first == "Captain")


def test_an_unknown_role_is_refused_with_the_list():
    with pytest.raises(Refusal, match=r"mean Navigator.*Pilot.*Navigator.*Scientist.*Captain"):
        Expedition(example=False).do(roster.join, None, "navigater", by=BO)


def test_a_newcomer_is_told_the_objective():
    game = landed()
    game.public.objective = "Find the wreck"
    assert has_line(game.do(roster.join, by=BO).said, "Objective", game.public.objective)


def test_someone_who_leaves_is_announced_and_only_their_wounds_are_kept():
    game = condition(landed().seat(BO, Station.PILOT, pilot=3), BO, Health.HURT).do(roster.remove, "bo")
    assert "Bo leaves" in game.said
    game.do(roster.join, by=BO)
    assert (member(game, "Bo").station, member(game, "Bo").skills) == (Station.NONE, {})


def test_leaving_and_rejoining_fetches_nobody_from_another_world():
    game = landed()
    member(game, "Ana").left_on = 7
    assert member(game.do(roster.remove, by=ANA).do(roster.join, by=ANA), "Ana").left_on == 7


def test_only_the_latest_to_leave_wounded_are_remembered():
    def come_and_go(play):
        for number in range(10, 11 + MAX_CREW):
            play.crew.members.append(Member("Hand", number, health=Health.HURT))
            roster.remove(play, "Hand")

    assert [each.player for each in landed().do(come_and_go).public.crew.former] == list(range(11, 11 + MAX_CREW))


def test_every_change_to_a_member_is_told_in_one_line():
    game = landed().do(roster.update, "Ana", "Zed", Station.BOTH, {"stealth": 35}, Health.HURT, True)
    assert has_line(game.said, "Ana", "pilot", "navigator", "Stealth 35", "hurt", "aboard", "Zed")
    assert member(game, "Zed").skills == {"vehicle_piloting": 300, "stealth": 35}
    game.do(roster.update, "Zed", None, Station.NONE, {}, None, False)
    assert has_line(game.said, "Zed", "no station", "party") and len(game.last.notes) == 1


def test_a_member_can_respell_their_own_name_but_not_take_anothers():
    game = landed().seat(BO).do(roster.update, None, "ANA", None, {}, by=ANA)
    assert game.public.crew.members[0].name == "ANA"
    with pytest.raises(Refusal, match=r"already has.*Bo"):
        game.do(roster.update, None, "Bo", None, {}, by=ANA)


def test_a_skill_that_is_yes_or_no_has_no_figure():
    skill = next(each for each in catalog.SKILLS.values() if each.kind is bool)
    assert roster.skill_text(skill.name, 1, str) == skill.label
    assert roster.skill_text(skill.name, 0, str) == f"not a {skill.label}"


def test_a_declared_wound_starts_its_healing_afresh():
    game = condition(landed(), ANA, Health.HURT).do(waiting.wait, 2 * DAY)
    condition(game, ANA, Health.BADLY_HURT).do(waiting.wait, 3 * DAY - 1)
    assert member(game, "Ana").health == "badly_hurt"


@pytest.mark.parametrize(
    ("held", "taken", "kept", "given_up"),
    [
        (Station.PILOT, Station.PILOT, Station.NONE, ["pilot"]),
        (Station.PILOT, Station.NAVIGATOR, Station.PILOT, []),
        (Station.BOTH, Station.PILOT, Station.NAVIGATOR, ["pilot"]),
        (Station.BOTH, Station.NAVIGATOR, Station.PILOT, ["navigator"]),
        (Station.BOTH, Station.BOTH, Station.NONE, ["pilot", "navigator"]),
        (Station.BOTH, Station.NONE, Station.BOTH, []),
    ],
)
def test_a_station_has_one_holder(held, taken, kept, given_up):
    game = Expedition(example=False).seat(ANA, held).seat(BO, taken)
    assert stations(game) == [kept, taken]
    notices = game.said.splitlines()[:-1]
    assert all(has_line(notice, "Ana", station) for notice, station in zip(notices, given_up, strict=True))
    assert len(game.do(roster.update, "Bo", None, taken, {}).last.notes) == 1


def test_away_from_the_ship_only_a_gm_changes_who_is_aboard():
    game = condition(landed().seat(BO).set(party_at="1Nx1E"), BO, aboard=False)
    assert member(game.do(roster.update, "Bo", None, None, {}, None, True), "Bo").aboard


def test_only_a_gm_brings_back_someone_who_was_left_behind():
    game = landed().seat(BO)
    member(game, "Bo").left_on = 7
    with pytest.raises(NotNow, match="stays aboard"):
        condition(game, BO, aboard=False)
    assert member(game.do(roster.update, "Bo", None, None, {}, None, False), "Bo").left_on is None


def test_undo_takes_back_the_wounds_of_a_renamed_player_and_of_an_npc():
    game = (
        landed()
        .do(roster.add_npc, "Cook")
        .do(roster.add_npc, "Mate")
        .do(roster.update, "Mate", None, None, {}, Health.HURT)
    )
    before = game.state
    game.do(health.wound_everyone, 1, "Frozen").do(roster.update, "Ana", "Zed", None, {})
    members = with_setup(before, game.state).public.crew.members
    assert [(each.name, each.health) for each in members] == [("Zed", "fit"), ("Cook", "fit"), ("Mate", "hurt")]


def test_a_timer_plays_no_npc():
    crew = landed().do(roster.add_npc, "Cook").public.crew
    assert crew.players == [ANA.id] and crew.played_by(None) is None


def test_a_role_takes_a_station_from_nobody_who_is_not_at_it():
    game = landed().do(roster.update, "Ana", None, Station.NAVIGATOR, {"pilot": 9}, None, None)
    assert game.do(roster.join, None, "Pilot", by=BO).public.crew.played_by(BO.id).station is Station.PILOT
