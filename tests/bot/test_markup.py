import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import markdown, markup


@pytest.mark.parametrize(
    "text",
    [
        "**Klaxons** sound, and the lights go **red**",
        "***All*** of *it*, _now_, __then__ and ~~never~~",
        "The door opens. ||It is the mate.||",
        "||It is **the mate**,\nand the cook.|| **Or ||is it||?**",
        "|| with spaces ||",
        "**<@900000000000000011>**, <@!900000000000000011> and <@&900000000000000011> in <#900000000000000011>",
        "||<a:_wave_:900000000000000012>|| at <t:1767225600> or <t:1767225600:R>",
        "**注意：**危険, **Warning:**do not, and *“Run!”*he said",
    ],
)
def test_emphasis_and_spoilers_work_in_prose(text):
    assert markup.prose(text) == text


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("2 * 3 and snake_case_name", r"2 \* 3 and snake\_case\_name"),
        ("**never closed ||nor this", r"\*\*never closed \|\|nor this"),
        (r"\*starred\*", r"\*starred\*"),
        ("*a *b and c* d*", "*a *b and c* d*"),
        ("a * b*", r"a \* b\*"),
        ("*a * b", r"\*a \* b"),
        ("**a ||b** c||", r"\*\*a ||b\*\* c||"),
        ("# Big\n- item\n1. one\n> quote", "\\# Big\n\\- item\n1\\. one\n\\> quote"),
        ("*a*\n- b", "*a*\n\\- b"),
        ("[x](https://a.b) <@1> &amp;", "\\[x\\](https\\://a.b) \\<@\u200b1\\> &amp;"),
    ],
)
def test_nothing_else_works_in_prose(text, sent):
    assert markup.prose(text) == sent


@given(st.text("*_~|\\[]<>#@ a\n", max_size=30))
def test_prose_never_leaves_a_mark_open(text):
    marks = re.sub(r"\\.", "", markup.prose(text), flags=re.DOTALL)
    assert not set(marks) & set("[]<>#")
    assert all(marks.count(mark) % 2 == 0 for mark in "*_") and all(marks.count(mark) % 4 == 0 for mark in "|~")


@pytest.mark.parametrize(
    ("cell", "as_text", "shown"),
    [
        ("One.<br>Two.<BR />Three.", "One.\nTwo.\nThree.", "One.\nTwo.\nThree."),
        ("**Red** and **blue**", "Red and blue", "**Red** and **blue**"),
        ("<b>Red</b> <span>sky</span>", "Red sky", "**Red** sky"),
        ("[[Anvil]] then [[Notes/Brill|Brill]]", "Anvil then Brill", "Anvil then Brill"),
        ("[Log](log.md) and [map](https://a.b/c)", "Log and map", "Log and map"),
        ("[Static] Help (faint)", "[Static] Help (faint)", r"\[Static\] Help (faint)"),
        ("[Static](crackle)", "[Static](crackle)", r"\[Static\](crackle)"),
        ("A <static> B<!-- the mate did it -->", "A <static> B", r"A \<static\> B"),
        ("R&amp;D, `*x*` and ![a wreck](w.png)", "R&D, *x* and a wreck", r"R&D, \*x\* and a wreck"),
        (r"\_a\_ snake_case \~\~b\~\~", "_a_ snake_case ~~b~~", r"\_a\_ snake\_case \~\~b\~\~"),
        ("<:_a_:900000000000000012>",) * 3,
        ("It is ||the *mate*||", "It is ||the mate||", "It is ||the *mate*||"),
    ],
)
def test_a_markdown_cell_arrives_as_it_would_be_displayed(cell, as_text, shown):
    assert markdown.cell_as_text(cell) == as_text
    assert markup.prose(markdown.cell_as_prose(cell)) == shown
