import pytest

from rules.core import Refusal, roll_phrases
from rules.core.roll_phrases import Phrase, Target

TWO_DICE = ["2", "d", "6"]


def test_a_target_is_met_by_a_tie_and_beaten_on_its_own_side():
    assert [Target(8, or_more=True).margin(total) for total in (7, 8, 10)] == [-1, 0, 2]
    assert [Target(8, or_more=False).margin(total) for total in (7, 8, 10)] == [1, 0, -2]


def test_every_way_of_writing_a_target():
    for typed in ("8+", ">=8", "=> 8", "≥8", "needs 8+"):
        assert roll_phrases.read(f"2d6 {typed}") == Phrase(TWO_DICE, target=Target(8, or_more=True))
    for typed in ("8-", "<=8", "=< 8", "≤8"):
        assert roll_phrases.read(f"2d6 {typed}") == Phrase(TWO_DICE, target=Target(8, or_more=False))


def test_keeping_is_of_the_highest_and_dropping_of_the_lowest_unless_it_says_otherwise():
    rules = {
        "keep two": ("kh", 2),
        "drop 2 dice": ("dl", 2),
        "keep worst": ("kl", 1),
        "keep bottom three": ("kl", 3),
        "drop the best": ("dh", 1),
    }
    assert {words: roll_phrases.read(f"4d6 {words}").keep for words in rules} == rules


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("2d6 minus 1", Phrase([*TWO_DICE, "-", "1"])),
        ("2d6 dm 2", Phrase([*TWO_DICE, "+", "2"])),
        ("2d6 boon -1 Climb", Phrase([*TWO_DICE, "-", "1"], edges=[1], comment="Climb")),
        ("bane 2d6", Phrase(TWO_DICE, edges=[-1])),
        ("3 times boon 2d6", Phrase(TWO_DICE, times=3, edges=[1])),
        ("2d6: Climb, boon 8+", Phrase(TWO_DICE, edges=[1], target=Target(8, or_more=True), comment="Climb")),
        ("2d6#Climb", Phrase(TWO_DICE, comment="Climb")),
        ("2d6 + 1 Climb", Phrase([*TWO_DICE, "+", "1"], comment="Climb")),
        ("2d 6", Phrase(TWO_DICE)),
        ("2d 6 boon", Phrase(TWO_DICE, edges=[1])),
        ("2d6 + flux", Phrase([*TWO_DICE, "+", "flux"])),
        ("2d6 + 1+ flux", Phrase([*TWO_DICE, "+", "1", "+", "flux"])),
        ("flux Climb", Phrase(["flux"], comment="Climb")),
    ],
)
def test_a_roll_comes_apart_into_its_dice_its_words_and_its_comment(typed, phrase):
    assert roll_phrases.read(typed) == phrase


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("4d6 keep 3 drop 1", "Take out “drop 1”"),
        ("2d6 8+ vs 9+", "only one target"),
        ("2d6 >=8 +1", r"“\+1” looks like more dice"),
        ("2d6 8+ +1", "looks like more dice"),
        ("2d6 flux", "“flux” looks like more dice"),
        ("2d6climb", "“climb” looks like more dice"),
        ("2d6 climb with a boon today", "looks like more dice"),
        ("2D 3 goblins", "Is 3 the number of sides. Write `d3`"),
        ("d 20 goblins", "Is 20 the number of sides"),
    ],
)
def test_a_phrase_that_could_be_misread_is_refused_with_the_doubtful_part(typed, why):
    with pytest.raises(Refusal, match=why):
        roll_phrases.read(typed)
