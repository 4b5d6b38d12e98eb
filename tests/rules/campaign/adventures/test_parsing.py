import pytest

from bot.importers import adventure_text
from rules.campaign.adventures import lifecycle
from rules.core import Refusal
from tests.support.expedition import Like, landed, spacefarers
from tests.support.situations import mistakes, plotted


def scene(text):
    return plotted(text).added.scenes[0]


def test_options_are_read_in_any_case_and_order_and_with_a_phones_full_stop():
    clean = scene("## a\npay: 2000\nwithin_km: 2\nat: 1Nx0E\nthen: stop\n\nWords.")
    assert scene("## a\n\nThen : Stop.\nAt:1n 0e\nWithin KM: 2000 m\nPAY: 2k.\n\nWords.") == clean
    assert scene("## a\n\npay: 2000\n\n**within**: 2\n\nat: 1Nx0E\n\nthen: stop\n\nWords.") == clean


@pytest.mark.parametrize(
    "prose", ["Tom: hello.", "Guard: halt\nYou: why", "Words.\nPay: that is all.", "North -> south."]
)
def test_prose_can_have_a_colon(prose):
    assert scene(f"## a\n{prose}").text == prose


@pytest.mark.parametrize("prose", ["Pay: that is all he asks.", "“Pay: 9”", "Note: this"])
def test_a_line_after_the_blank_one_is_prose_if_it_reads_as_prose(prose):
    read = scene(f"## a\npay: 5\n\n{prose}")
    assert (read.text, read.effects.pay) == (prose, 5)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("## a\nafterr: a", 3, "no option “afterr” here. Did you mean"),
        ("## a\nmood: grim\npay: 5", 3, "begin it with a quotation mark"),
        ("## a\nreward: 5", 3, "no option “reward” here. It goes under the title"),
        ("## Site - Wreck\nkm: 5", 3, "It goes under `## Site: Name`"),
        ("## a\nWords.\npay: 5", 4, "An option goes straight under its heading"),
        ("## Site: S\nkm: 5\n\nA hull.\n\nhidden: yes\n## a\nA.", 7, "An option goes straight under its heading"),
        ("## a\nWords. <!-- he lies", 3, "never closed"),
        ("## a\n- Go -> b\n- Stay\n\nWell?\n## b\nB.", 3, "would be read out"),
        ("## a\n- Go (2D 8+) -> B, else a\n- Stay\nWell?\n## b\nB.", 3, "would be read out"),
        ("## a\na) Go -> b.\n## b\nB.", 3, "would be read out"),
        ("## a\nto: Pit on Dust", 3, "Dust has no site called “Pit”"),
        ("## World: Dust\n## a\nat: Dust", 4, "is a world. Write `when: landing`"),
        ("## a\njob: start\n## b\nat: Nowhere\njob: done", 5, "no place called"),
        ("## a\npay: 5\nWords.", 4, "Leave a blank line"),
        ("## a\npay: 5\npay: 6", 4, "already given on line 3"),
        ("## a\npay:", 3, "has no value"),
        ("## a\npay: lots", 3, "`pay`"),
        ("## a\nvote: maybe", 3, "yes or no"),
        ("## a\njob: begin again", 3, "In `job`"),
        ("## a\nA.\n## A\nB.", 4, "Line 2 already has the name"),
        ("## a\nA.\n# b\nB.", 4, "One text is one adventure"),
        ("Words.", 1, "has no scene"),
        ("- Go -> a\n## a\nA.", 2, "Only a scene can have"),
        ("## a\nafter: b", 3, "No scene is called “b”"),
        ("## offer\n- Go -> ofer\n- Stay", 3, "Did you mean"),
        ("## a\nat: Nowhere", 3, "no place called “Nowhere”"),
        ("## a\nto: Nowhere", 3, "No site or world"),
        ("## a\npay: 1\nreveal: Nowhere", 4, "No site or world"),
        ("## a\nwhen: orbit\nworld: Nowhere", 3, "No world called"),
        ("## a\nwhen: late", 3, "needs an adventure with a deadline"),
        ("## a\nday: 1", 3, "already begun"),
        ("## a\nwhen: orbit\ndelay: 1 h", 4, "one trigger"),
        ("## a\nvote: yes", 3, "for a scene with choices"),
        ("## a\npay: 1\n\n{Reward}", 5, "not a placeholder"),
        ("## a\ngoal: " + "x" * 201, 3, "at most 200"),
        ("## a\ngive: " + ", ".join("abcdefghijklmnopqrstu"), 3, "at most 20"),
        ("## a\n- Go (costs 5) -> b\n## b\nB.", 3, "cannot have a cost"),
        ("## a\n- Go -> a\n- Stay (needs Key)", 4, "cannot have a cost"),
        ("## a\n- Go -> a\n- go", 4, "also reads"),
        ("## a\n- 1 -> a\n- 2\n- 3\n- 4\n- 5\n- 6\n- 7", 8, "at most 5 choices"),
        ("## a\n- On -> b\n## b\n- Back -> a", 3, "go round in a circle, from"),
        ("## a\njob: start", 3, "This job cannot end. Give"),
        ("## a\njob: start\n## b\njob: done", 3, "nothing leads to “b”"),
        ("## a\nA.\n## b\npay: 1\njob: done", 6, "No scene opens the job"),
        ("days: 2\n## a\nwhen: late", 4, "No scene opens the job"),
        ("surface: rock\n## a\nA.", 2, "Give it an `offer` too"),
        ("days: 2\nspare_days: 2\n## a\nA.", 3, "either `days` or `spare_days`"),
    ],
)
def test_a_mistake_is_refused_with_its_line(text, line, cause):
    (mistake,) = mistakes(text)
    assert mistake.startswith(f"Line {line}: ") and cause in mistake


@pytest.mark.parametrize(("text", "line"), [("", 1), ("\n\nWords.", 3), ("## a\nA.", 1), ("x\n\n# T\n## a\nA.", 1)])
def test_a_text_begins_with_its_title(text, line):
    with pytest.raises(Refusal, match=f"1 mistake.*\nLine {line}:.*title"):
        landed().do(lifecycle.add, adventure_text.outline(text), lifecycle.AddResult())


def test_every_mistake_is_given_at_once_and_nothing_changes():
    game = landed()
    before = game.state
    text = "reward: x\n## Site: Mast\nat: 1Nx0E\n## a\npay: y\nafter: z\n\n{W}\n- Go (Magic 5) -> a\n- Stay -> q"
    assert [mistake.partition(":")[0] for mistake in mistakes(text, game)] == [
        f"Line {n}" for n in (2, 6, 7, 9, 10, 11)
    ]
    assert game.state is before and "Mast" not in game.public.world.places


def test_the_limits_on_scenes_and_places():
    scenes = "".join(f"## s{number}\nS.\n" for number in range(499))
    game = plotted(scenes).scene("single")
    with pytest.raises(Refusal, match=r"1 scene.* no room for more"):
        plotted("# Other\n## a\nA.", game)
    assert len(plotted(scenes.replace("S.", "T."), game).added.scenes) == 499
    with pytest.raises(Refusal, match="over 500 scenes"):
        plotted(scenes * 2)
    worlds = "".join(f"## World: W{number}\n" for number in range(51))
    assert mistakes(f"offer: port\n{worlds}## a\nA.") == [Like("Line 53:…50 places")]


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("## a\nday: 3\ngive: Key\nloot: Box\n## b\ncarrying: Key, Box, Gold\n\n- Go -> c\n## c\nC.", []),
        ("## a\nA.", ["Line 2: Nothing leads to “a”"]),
        ("## a\nafter: b\n## b\nafter: a", ["Line 2: Nothing leads to", "Line 4: Nothing leads to"]),
        ("## a\nday: 3\n## b\nafter: a\nunless: a", ["Line 4: Nothing leads to"]),
        (
            "days: 3\n## a\njob: start\n## b\nwhen: late\n## c\nday: 3\njob: done",
            ["Line 3: N", "Line 5: N", "Line 7: N"],
        ),
        ("days: 3\n## z\nwhen: late\n## y\nday: 4\njob: done\n## a\nday: 3\njob: start", []),
        ("## z\nday: 3\njob: start\n## y\nday: 4\njob: done\n## x\nafter: y", []),
        ("## a\nday: 3\ngoal: Win", ["Line 4: `goal` does nothing"]),
        ("reward: 5\n## a\nday: 3", ["Line 2: `reward` does nothing"]),
        (
            "## a\nday: 3\ncarrying: A\ntake: B\n\n- Go (needs C) -> a\n- Stay",
            [f"Line {n}: No scene gives" for n in (4, 5, 7)],
        ),
        ("offer: port\n## a\nA.", []),
        ("## a\nday: 3\njob: start\n## b\njob: failed\n## c\nday: 4\njob: done", ["Line 5: Nothing leads to"]),
        ("## a\nday: 3\n\n- One -> b\n## b\nunless: a", ["Line 5: The last choice is always"]),
        ("## a\nday: 3\njob: start\n\n- End -> b\n## b\njob: done", []),
        ("days: 1\n## a\nday: 3\njob: start\n## l\nwhen: late\n\n- Sigh -> b\n## b\njob: failed", []),
        ("## a\nday: 3\njob: start\n## b\nat: Starport\ncarrying: Gold\njob: done", []),
        ("offer: port\n## a\ncredits: 500\n\nA.", ["Line 4: “credits: 500” is not an option"]),
        ("offer: port\n## a\nGuard: Halt!", []),
        ("offer: port\n## a\nA.\n- Pay (costs 5)\n- Cut (needs Axe)", ["Line 5: This list will be read out"]),
        ("## a\nday: 3\n\n- Go -> b\n## b\nat: 1Nx0E", ["Line 5: This plays “b” wherever"]),
        ("## a\nat: 1Nx0E\n\n- Ask -> b\n- Go\n## b\n- More -> c\n- Back -> a\n## c\n- Back -> a", []),
        ("## a\nday: 3\n\n- One -> b\n- Two -> b\n## b\ncarrying: Gold", ["Line 6: The last choice is always"]),
        ("days: 1\n## a\nday: 3\njob: start\n## l\nwhen: late\n\n- Beg -> b\n## b\njob: done", ["Line 9: The job has"]),
        ("## a\nday: 3\njob: start\n## b\nat: Starport\njob: done", ["Line 5: This ends the job where it begins"]),
        ("## a\nday: 3\njob: start\n## b\nat: Starport\nafter: a\njob: done\n## c\nat: 1Nx0E\njob: done", []),
    ],
)
def test_what_is_allowed_but_unlikely_is_added_with_a_warning(text, warnings):
    given = plotted(text).added.warnings
    assert len(given) == len(warnings) and all(map(str.startswith, given, warnings)), given


def test_goods_that_another_adventure_gives():
    game = plotted("# First\n## a\nday: 3\ngive: Chip")
    assert plotted("## a\ncarrying: Chip", game).added.warnings == []
    (warning,) = plotted("## a\ncarrying: Chip\n## b\nday: 3\ngive: chip", game).added.warnings
    assert warning == Like("Line 3:…Another…“Chip”")


def test_the_gms_notes_are_not_told_and_lines_keep_their_numbers():
    assert scene("## a\n<!-- pay: 5\n\n## b -->\nOne %%he lies%% two.").text == "One two."
    assert mistakes("<!-- a\r\nb -->\n## a\npay: x")[0].startswith("Line 5: ")


def test_a_job_can_end_at_another_worlds_port_with_no_conditions():
    text = "## a\nday: 3\njob: start\n## b\nat: Starport on Brill\njob: done"
    assert plotted(text, spacefarers()).added.warnings == []


def test_an_adventures_own_earlier_goods_are_not_anothers():
    text = "## a\ncarrying: Chip\n## b\nday: 3\ngive: Chip"
    assert plotted(text, plotted(text)).added.warnings == []


def test_a_title_that_is_no_name_is_one_mistake():
    assert [line[:7] for line in mistakes(f"# {'x' * 61}\n## a\nA.")] == ["Line 1:"]
