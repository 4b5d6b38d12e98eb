import pytest

from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.scenes import scene_text, syntax
from rules.campaign.scenes.definition import Answer, Branch, Conditions, SkillCheck
from rules.campaign.setup.state import Settings
from rules.core import Refusal


def read(typed):
    return syntax.parse_choice(typed, "Cr", str.lower, str, SkillNames())


@pytest.mark.parametrize("arrow", ["->", "→", "–>", "—>", "-->", "=>", "- >", "➡️"])
def test_any_arrow_that_a_phone_makes_will_do(arrow):
    assert read(f"Go in {arrow} Inside") == read(f"Go in{arrow}Inside") == Branch(Answer("Go in"), "inside")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("Walk away", Answer("Walk away")),
        ("Walk away (slowly)", Answer("Walk away (slowly)")),
        ("Pay (costs 2,000)", Answer("Pay", 2000)),
        ("Pay (Cost: Cr2k)", Answer("Pay", 2000)),
        ("Pay (costs 0)", Answer("Pay")),
        ("Pay (grudgingly) (costs 5)", Answer("Pay (grudgingly)", 5)),
        ("Cut (needs “Cutter”)", Answer("Cut", conditions=Conditions(carrying=("Cutter",)))),
        ("Cut (needs Cutter, Rope)", Answer("Cut", conditions=Conditions(carrying=("Cutter", "Rope")))),
        ("Cut (needs Cutter and costs 5)", Answer("Cut", 5, Conditions(carrying=("Cutter",)))),
        ("Fly (costs 1,500; Pilot 8+)", Answer("Fly", 1500, trial=SkillCheck(8, "pilot"))),
        ("Fly (costs 5) (2D 8+)", Answer("Fly", 5, trial=SkillCheck(8))),
        ("Pay (costs 5).", Answer("Pay", 5)),
        ("(costs 5) Pay", Answer("Pay", 5)),
        ("Pay (costs 5) the man [2D 8+]", Answer("Pay the man", 5, trial=SkillCheck(8))),
        ("Cut (requires Cutter)", Answer("Cut", conditions=Conditions(carrying=("Cutter",)))),
        ("Go round (3 hours)", Answer("Go round (3 hours)")),
        ("x" * 80, Answer("x" * 80)),
    ],
)
def test_brackets_hold_a_cost_needs_and_a_check(typed, answer):
    assert read(typed) == Branch(answer)


@pytest.mark.parametrize("rest", ["open, else hurt", "open; otherwise: hurt", "open else hurt", "open, ELSE -> hurt"])
def test_a_failed_check_leads_to_the_else(rest):
    assert read(f"Force (2D 8+) -> {rest}").leads_to == ["open", "hurt"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Go ->", "leads nowhere"),
        ("Go (2D 8+) -> in, else", "leads nowhere"),
        ("Go -> in, else out", "this choice has no check"),
        ("-> in", "1 to 80 characters"),
        ("(costs 5) -> in", "1 to 80 characters"),
        ("- -> in", "1 to 80 characters"),
        ("x" * 81, "1 to 80 characters"),
        ("x" * 501, "at most 500"),
        ("Go (costs lots)", "A cost"),
        ("Go (costs -5)", "A cost"),
        ("Go (needs Rope) (Cr5)", "is not a cost"),
        ("Go (costs lots of, it)", "A cost"),
        ("Go (needs Rope; costs 5) (slowly, 8+)", "is not a cost"),
        ("Go (costs 5, quickly)", "“quickly” is not a cost"),
        ("Go (2D 8+, Pilot 8+)", "at most one check"),
        *((f"Go ({words})", "is not a cost") for words in ("500 credits", "Cr500", "8+", "Stealth", "2D 8 or more")),
        (f"Go (needs {', '.join('abcdefghijklmnopqrstu')})", "at most 20"),
    ],
)
def test_a_choice_that_cannot_be_read_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@pytest.mark.parametrize(
    "typed", ["Walk away", "Go → in", "Force (costs 2,000 MU, needs Bar, needs Rope, Pilot 8+) → open, else hurt"]
)
def test_a_choice_is_written_as_it_can_be_read(typed):
    assert scene_text.format_choice(syntax.parse_choice(typed, "MU", str, str, SkillNames()), Settings()) == typed
