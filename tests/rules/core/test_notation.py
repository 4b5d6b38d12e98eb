import time
import timeit
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import figures, notation
from rules.core.quantities import MINUTES
from rules.core.refusal import Refusal

PIECES = [
    *[
        "0",
        "1",
        "2",
        "6",
        "66",
        "100",
        "999999",
        "d",
        "D",
        "%",
        "k",
        "kh",
        "kl",
        "dh",
        "dl",
        "!",
        "+",
        "-",
        "−",
        "*",
        "x",
        "×",
        "(",
        ")",
        ">=",
        "+",
        "dex",
        *[" boon", " dis", " keep ", " drop lowest", "dm", " plus ", "flux", "#", "<=", " with"],
        "é",
        "İ",
        "ß",
        "²",
        "٣",
    ],
    " ",
    " ",
]


def roll(typed, seed=0):
    return notation.roll(typed, Random(seed))


def total_of(typed, seed=0):
    return roll(typed, seed).results[0][1]


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("3D1+2", 5),
        ("4d1kh3 − 1", 2),
        ("2d1x10", 20),
        ("2 D 1 × (3 – d1)", 4),
        ("5d1dl2", 3),
        ("5d1k", 1),
        ("-d1+2*3d1", 5),
    ],
)
def test_arithmetic(typed, total):
    assert total_of(typed) == total


@pytest.mark.parametrize(
    ("typed", "reading", "target", "comment"),
    [
        ("2D+1", "2d6 + 1", None, ""),
        ("2Dx10", "2d6 × 10", None, ""),
        ("4Dk3", "4d6kh3", None, ""),
        ("2D 8+", "2d6", 8, ""),
        ("2d6+1>=8 to land", "2d6 + 1", 8, "to land"),
        ("d20+6 dex save", "1d20 + 6", None, "dex save"),
        ("2D Keep going", "2d6", None, "Keep going"),
        ("d20 2nd try", "1d20", None, "2nd try"),
        ("d20 (with cover)", "1d20", None, "(with cover)"),
        ("d%", "1d% (00-99)", None, ""),
    ],
)
def test_how_input_is_read(typed, reading, target, comment):
    rolled = roll(typed)
    assert (rolled.reading, rolled.target and rolled.target.number, rolled.comment) == (reading, target, comment)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "hello",
        "5",
        "1001d6",
        "600d6+600d6",
        "d10001",
        "0d6",
        "d0",
        "d1!",
        "2d6kh3",
        "(2d6",
        "2d6+",
        "2d6 3d6",
        "d20 then 2d6",
        "4d6r1",
        "2d6/2",
        "2d6+1.5",
        "2D 3 goblins",
        "2d6kh1 boon",
        "2D boon boon",
        "4d6 drop lowest adv",
        "flux boon",
        "2D flux",
        "2D 8+ 9+",
        "d20 attack with advantage on the guard",
        "2d6 reroll 1s",
        "2d6 drop 3",
        "21x 2d6",
        "20#60d6",
        "2d6, +2",
        "2d6 ÷2",
        "d6" + " " * 200,
    ],
)
def test_refused_rather_than_guessed(typed):
    with pytest.raises(Refusal):
        roll(typed)


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("d%", set(range(100))),
        ("d66", {10 * a + b for a in range(1, 7) for b in range(1, 7)}),
        ("2D", set(range(2, 13))),
    ],
)
def test_every_face_and_no_other(typed, faces):
    random = Random(1)
    assert {notation.roll(typed, random).results[0][1] for _ in range(3000)} == faces


@given(st.integers(0, 999))
def test_keeping_dropping_and_exploding(seed):
    highest, lowest, whole = (total_of(f"4d6{rule}", seed) for rule in ("kh3", "kl1", ""))
    assert highest + lowest == whole and highest == total_of("4d6dl1", seed) and lowest == total_of("4d6dh3", seed)
    assert total_of("d2!", seed) % 2 == 1


@settings(max_examples=1500)
@given(st.one_of(st.text(max_size=220), st.lists(st.sampled_from(PIECES), max_size=40).map("".join)))
def test_any_input_gives_a_roll_or_a_refusal_at_once(typed):
    def attempt():
        try:
            return roll(typed).results[0][0]
        except Refusal as refusal:
            return str(refusal)

    assert 0 < len(attempt()) <= 900
    # timeit holds off the garbage collector, whose pauses are not the parser's.
    assert min(timeit.repeat(attempt, timer=time.thread_time, number=1, repeat=3)) < 0.03


@pytest.mark.parametrize(
    "typed", ["(" * 99 + "d6" + ")" * 99, "-" * 198 + "d6", "1000d2!", "d" * 200, "x" * 199 + "y", "1000d10000kh500"]
)
def test_the_worst_inputs_are_still_quick(typed):
    test_any_input_gives_a_roll_or_a_refusal_at_once.hypothesis.inner_test(typed)


@pytest.mark.parametrize(
    ("minutes", "text"),
    [(179, "2 h 59 min"), (25, "25 min"), (180, "3 h"), (32 * 60, "32 h"), (2880, "2 d"), (121 * 60, "5 d 1 h")],
)
def test_durations(minutes, text):
    assert figures.duration(minutes) == text
    assert MINUTES.value_of(text) == minutes


@pytest.mark.parametrize(
    ("typed", "reading", "target", "comment"),
    [
        ("2D+1 boon", "3d6kh2 + 1", None, ""),
        ("2D Bane +1", "3d6kl2 + 1", None, ""),
        ("2D boon bane", "2d6", None, ""),
        ("1d20+4 adv", "2d20kh1 + 4", None, ""),
        ("adv d20", "2d20kh1", None, ""),
        ("d20 Stealth with disadvantage", "2d20kl1", None, "Stealth"),
        ("d20+2 (advantage) to hide", "2d20kh1 + 2", None, "to hide"),
        ("d% <=45 adv", "2d%kl1 (00-99)", "45 or less", ""),
        ("4d6 drop lowest", "4d6dl1", None, ""),
        ("4d6 drop the two highest", "4d6dh2", None, ""),
        ("3d6 keep 2", "3d6kh2", None, ""),
        ("4d6 keep lowest 3 + 1", "4d6kl3 + 1", None, ""),
        ("2d6 plus 2", "2d6 + 2", None, ""),
        ("2D 8+ DM-1", "2d6 − 1", "8+", ""),
        ("2D Pilot DM+2 8+", "2d6 + 2", "8+", "Pilot"),
        ("2d6+1 dodge the patrol vs 8+", "2d6 + 1", "8+", "dodge the patrol"),
        ("1d100<=45", "1d100", "45 or less", ""),
        ("2D 8- luck", "2d6", "8 or less", "luck"),
        ("Flux+1", "flux (1d6 − 1d6) + 1", None, ""),
        ("6x 2d6", "2d6, 6 times", None, ""),
        ("3#d20 >= 15", "1d20, 3 times", "15+", ""),
        ("2d6 keep watch", "2d6", None, "keep watch"),
        ("2d6 drop the crate", "2d6", None, "drop the crate"),
        ("2d6 disarm the flux capacitor", "2d6", None, "disarm the flux capacitor"),
    ],
)
def test_words_that_change_a_roll(typed, reading, target, comment):
    rolled = roll(typed)
    assert (rolled.reading, rolled.target and str(rolled.target), rolled.comment) == (reading, target, comment)


@given(st.integers(0, 999))
def test_a_boon_keeps_the_best_two_of_three_and_a_repeat_rolls_afresh(seed):
    random = Random(seed)
    faces = [random.randint(1, 6) for _ in range(6)]
    assert total_of("2D boon", seed) == sum(faces[:3]) - min(faces[:3])
    assert total_of("flux", seed) == faces[0] - faces[1]
    assert [total for _, total in roll("3x 2d6", seed).results] == [sum(faces[n : n + 2]) for n in (0, 2, 4)]


class Loaded(Random):
    """Dice that show these faces in turn."""

    def __init__(self, faces):
        self.faces = list(faces)

    def randint(self, low, high):
        assert low == 1 and self.faces[0] <= high
        return self.faces.pop(0)

    def randrange(self, stop):
        return self.faces.pop(0)


@pytest.mark.parametrize(
    ("typed", "faces", "reading", "working", "total"),
    [
        ("2d6-1", [3, 5], "2d6 − 1", "[3, 5] − 1", 7),
        ("-(d4+2)*+3", [1], "−(1d4 + 2) × 3", "−([1] + 2) × 3", -9),
        ("4d6dl", [4, 1, 6, 3], "4d6dl1", "[4, 6, 3; dropped 1]", 13),
        ("3d6kl2", [4, 6, 1], "3d6kl2", "[4, 1; dropped 6]", 5),
        ("2d6kh2", [4, 6], "2d6kh2", "[4, 6]", 10),
        ("d6!", [6, 6, 2], "1d6!", "[14]", 14),
        ("2d6k1!", [6, 1, 5], "2d6!kh1", "[7; dropped 5]", 7),
        ("d%", [7], "1d% (00-99)", "[07]", 7),
        ("d66", [6, 2], "1d66 (tens and units)", "[62]", 62),
        ("flux+flux", [6, 1, 2, 6], "flux (1d6 − 1d6) + flux (1d6 − 1d6)", "[6 − 1] + [2 − 6]", 1),
        ("d6+d6 boon", [1, 2, 3], "2d6kh1 + 1d6", "[2; dropped 1] + [3]", 5),
        ("d6 boon bane", [2], "1d6", "[2]", 2),
        ("d6 4+ boon", [2, 5], "2d6kh1", "[5; dropped 2]", 5),
        ("d6 4- bane", [2, 5], "2d6kh1", "[5; dropped 2]", 5),
    ],
)
def test_the_working_shows_each_die_that_fell_and_which_were_dropped(typed, faces, reading, working, total):
    dice = Loaded(faces)
    rolled = notation.roll(typed, dice)
    assert (rolled.reading, rolled.results) == (reading, [(working, total)])
    assert dice.faces == []


def test_a_working_too_long_to_read_is_summed_up():
    assert roll("30d1").results == [(str([1] * 30), 30)]
    assert roll("31d1dl2").results == [("[29 dice totalling 29]", 29)]
    assert roll("10x 30d1").results == [(str([1] * 30), 30)] * 10
    assert roll("11x 30d1").results == [("30 dice", 30)] * 11
    assert {working for working, _ in roll("10x 30d1+flux").results} == {"32 dice"}


def test_a_roll_at_each_limit_is_made():
    assert total_of("1000d1") == 1000
    assert roll("d10000").reading == "1d10000"
    assert len(roll("20x d6").results) == 20
    assert roll("d6".ljust(200)).reading == "1d6"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("0x d6", "1 to 20 times"),
        ("21x d6", "write `2d6x21`"),
        ("2d6)", r"could not read “\)” after `2d6`"),
        ("2+3", "no dice in “2.3”"),
        ("flux boon", "need ordinary dice"),
        ("flux keep 1", "need ordinary dice"),
        ("(2d6", "never closed"),
        ("2d6 1", "could not read “1” after `2d6`"),
        ("2d6+", "expected dice or a number at the end of the roll"),
        ("2d6+)", r"expected dice or a number at “\)”"),
        (">=8 2d6", "expected dice or a number"),
        ("hello d6", "expected dice or a number"),
        ("d6+0d6", "1 to 1,000 dice, of 1 to 10,000 sides"),
        ("d%!", "A d% cannot explode"),
        ("d66!", "A d66 cannot explode"),
        ("2d6k3", "only 2 dice, so 3 cannot be kept"),
        ("3d6k2 keep 1", "only one rule for which dice to keep"),
        ("3d6 bane bane", "only one rule for which dice to keep"),
    ],
)
def test_a_refused_roll_says_what_is_wrong_with_it(typed, why):
    with pytest.raises(Refusal, match=why):
        roll(typed)
