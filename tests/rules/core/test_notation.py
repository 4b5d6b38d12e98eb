import time
import timeit
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import figures, notation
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
    assert roll(typed).total == total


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
    assert (rolled.reading, rolled.target, rolled.comment) == (reading, target, comment)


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
        "2D DM+2",
        "2D 8+ DM-1",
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
    assert {notation.roll(typed, random).total for _ in range(3000)} == faces


@given(st.integers(0, 999))
def test_keeping_dropping_and_exploding(seed):
    highest, lowest, whole = (roll(f"4d6{rule}", seed).total for rule in ("kh3", "kl1", ""))
    assert highest + lowest == whole and highest == roll("4d6dl1", seed).total and lowest == roll("4d6dh3", seed).total
    assert roll("d2!", seed).total % 2 == 1


@settings(max_examples=1500)
@given(st.one_of(st.text(max_size=220), st.lists(st.sampled_from(PIECES), max_size=40).map("".join)))
def test_any_input_gives_a_roll_or_a_refusal_at_once(typed):
    def attempt():
        try:
            return roll(typed).working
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
    assert figures.read_duration(text) == minutes
