import pytest

from rules.campaign.crew import roster
from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.crew.state import Health
from rules.campaign.scenes import editing, scene_text, skill_checks, syntax
from rules.campaign.scenes.definition import SkillCheck
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.setup.state import Preset, Settings
from rules.core import Refusal, unmarked
from tests.support.expedition import ANA, BO, Expedition, Like, condition, labels, landed, member
from tests.support.situations import begun, played, plotted


def crew(skills="Streetwise 2, Gun Combat (slug) 1", game=None):
    """Ana, who has no own skills, and Bo, who has these."""
    campaign = Expedition(example=False, game=game).seat(ANA) if game else landed()
    return campaign.seat(BO).do(roster.update, "Bo", None, None, {}, pasted=skills)


def check(game, typed):
    return skill_checks.parse(typed, SkillNames.of(game.public, game.tables))


def health(game):
    return [each.health for each in game.public.crew.members]


@pytest.mark.parametrize(
    ("game", "skills", "typed", "chance"),
    [
        (None, "Admin 2", "admin 8", 26 / 36),
        (None, "Admin 2", "Admin+1 8+", 30 / 36),
        (None, "Admin 2", "Pilot−1 8+", 10 / 36),
        (None, "Admin 2", "Broker 8+", 15 / 36),
        (None, "Admin 2", "Broker DC 8", 15 / 36),
        (Preset.TRAVELLER, "Admin 2", "Broker 8+", 3 / 36),
        (Preset.SWN, "Admin 2", "Broker 8+", 10 / 36),
        (Preset.TRAVELLER, "Gun Combat (slug) 2", "Gun Combat 8+", 26 / 36),
        (Preset.TRAVELLER, "Gun Combat (slug) 2", "Gun Combat (energy) 8+", 15 / 36),
        (Preset.TRAVELLER, "Mechanic 2", "Mechanic 8+", 26 / 36),
        (Preset.TRAVELLER, "Mechanic 2", "Mechanic 20", 0),
        (Preset.TRAVELLER, "Mechanic 2", "Mechanic 21", 0.78),
        (Preset.TRAVELLER, "Admin 2", "Mechanic 8", 3 / 36),
        (Preset.TRAVELLER, "Navigation 2", "Navigation 8+", 26 / 36),
        (Preset.TRAVELLER, "Navigation 2", "Navigation 15", 6 / 20),
        (Preset.D20, "Bluff +4", "Bluff 15", 10 / 20),
        (Preset.D20, "Pilot +4", "Pilot 15", 10 / 20),
        (Preset.D20, "Pilot +4", "Pilot 8+", 15 / 36),
        (Preset.D20, "Bluff +4", "Pilot 8", 15 / 36),
        (Preset.STARFLIGHT, "Haggle 45%", "Haggle 75", 0.69),
    ],
)
def test_an_own_skill_is_rolled_on_the_games_dice(game, skills, typed, chance):
    campaign = crew(skills, game)
    assert skill_checks.chance(campaign.public, campaign.tables, check(campaign, typed)) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        (None, "Stretwise 8+", "mean Streetwise"),
        (None, "Gun Combat (slugs) 8+", r"mean Gun Combat \(slug\)"),
        (None, "Streetwise 21", "rolled on 2D"),
        (None, "Streetwise", "is not a cost"),
        (None, "Room 12", "is not a cost"),
        (Preset.STARFLIGHT, "Streetwise 8+", "rolled on d%"),
    ],
)
def test_a_slip_is_refused(game, typed, cause):
    names = SkillNames(game=game, own=("Streetwise", "Gun Combat (slug)"))
    with pytest.raises(Refusal, match=cause):
        syntax.parse_choice(f"Go ({typed})", "Cr", str, str, names)


@pytest.mark.parametrize(
    ("game", "typed"), [(None, "Fire (costs 5 MU, Gun Combat (slug)-1 8+) → hit"), (Preset.D20, "Lie (Bluff 15)")]
)
def test_a_choice_is_written_as_it_can_be_read(game, typed):
    branch = syntax.parse_choice(typed, "MU", str, str, SkillNames(game=game))
    assert scene_text.format_choice(branch, Settings()) == typed


@pytest.mark.parametrize(
    ("typed", "trial"),
    [
        ("mechanic +1", SkillCheck(0, bonus=1, own_skill="Mechanic")),
        ("Stealth-1", SkillCheck(0, "stealth", bonus=-1)),
        ("banana", None),
        ("7", None),
    ],
)
def test_a_roll_with_no_target_needs_a_known_skill(typed, trial):
    game = crew("Mechanic 2", Preset.TRAVELLER)
    assert skill_checks.parse_without_target(typed, SkillNames.of(game.public, game.tables)) == trial


def test_the_best_who_can_act_rolls_and_the_fitter_of_two_equals():
    def roller():
        return unmarked(skill_checks.whose_skill(game.public, game.tables, check(game, "Admin 8+")))

    game = crew("Admin 0")
    assert roller() == "Bo's Admin"
    condition(game, BO, Health.DOWN)
    assert roller() == "Ana's Admin"
    condition(game, BO, Health.FIT).do(roster.update, "Ana", None, None, {}, Health.HURT, pasted="Admin 0")
    assert roller() == "Bo's Admin"


def test_the_gm_is_warned_of_a_skill_that_nobody_has_however_the_scene_is_written():
    choices = ["Ask (Streetwise 8+)", "Fly (Pilot 8+)", "Deal (Broker 8+)"]
    game = plotted("## a\nwhen: next hour\n\nA.\n- Again -> a\n- " + "\n- ".join(choices), crew())
    assert game.added.warnings == [Like("Line…Nobody…“Broker”…2D")] and "Broker" not in game.whispered
    assert game.do(editing.add, "b", "B.", SceneOptions(), choices).whispered.count("Nobody in the crew has") == 1
    result = editing.ImportResult()
    game.do(editing.import_rows, [editing.SheetRow("Row 2", {"name": "c", "text": "C."}, choices)], result)
    assert result.warnings == [Like("Row 2: Nobody…“Broker”")]


STREET = """## a
A.
- Ask ({}) -> told, else mugged
- Go
## told
wound: 1
## mugged
wound: 1
next: kicked
## kicked
wound: 1
## unrelated
after: kicked
wound: 1
"""


@pytest.mark.parametrize(
    ("typed", "faces", "wanted"),
    [
        ("Streetwise 8+", [1, 1], ["hurt", "badly_hurt"]),
        ("Streetwise 8+", [6, 6], ["hurt", "fit"]),
        ("2D 8+", [1, 1], ["down", "fit"]),
    ],
)
def test_only_the_wounds_of_a_failure_go_to_whoever_rolled(typed, faces, wanted):
    game = begun(STREET.format(typed), crew())
    assert ("Bo's Streetwise, 72%" in labels(game)) == ("Streetwise" in typed)
    assert health(game.queue(check=faces, wounded=[1, 1, 1]).press("Ask", by=ANA)) == wanted


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("bo.", ["fit", "hurt"]),
        ("Ana and Bo", ["hurt", "hurt"]),
        ("Bo, Ana, and Bo", ["hurt", "badly_hurt"]),
        ("0", ["fit", "fit"]),
    ],
)
def test_a_wound_can_name_characters(typed, wanted):
    assert health(begun(f"## a\nwound: {typed}", crew())) == wanted


@pytest.mark.parametrize(
    ("typed", "cause"), [("Anna", "mean Ana"), ("26", "25"), ("-1", "25"), ("Bo, " * 21, "at most 20")]
)
def test_a_wound_for_nobody_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        plotted(f"## a\nwound: {typed}", crew())


def test_a_wound_for_someone_who_has_left_is_skipped():
    game = plotted("# T\n## a\nwound: Bo", crew()).do(roster.remove, by=BO)
    assert "would wound Bo" in played(game, "T: a").whispered and member(game, "Ana").health is Health.FIT
