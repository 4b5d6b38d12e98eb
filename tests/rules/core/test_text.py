from enum import auto

import pytest

from rules.core import MOMENT, Refusal, Term, text


class Heat(Term):
    SUBARCTIC = auto()
    MILD = auto()
    VERY_HOT = auto()


def test_forgetting_a_user_replaces_their_name_and_words_and_nobody_elses():
    ana = text.mark_personal("Ana", 2)
    words = text.mark_personal("Run!", 2, "something")
    line = f"{ana} shouts {words} at {text.mark_personal('Bo', 22)} and {text.mark_personal('Rex', None)}"
    assert text.impersonal(line) == "Ana shouts Run! at Bo and Rex"
    forgotten = text.redact_user(line, 2)
    assert text.impersonal(forgotten) == "Someone shouts something at Bo and Rex"
    assert text.redact_user(forgotten, 22) == "Someone shouts something at Someone and Rex"


def test_marks_can_be_taken_off_and_cannot_be_typed():
    bold = text.bold("Dust")
    assert bold != "Dust"
    assert text.impersonal(bold) == bold
    assert text.unmarked(f"{bold} {text.mark_personal('Ana', 2)}") == "Dust Ana"
    assert text.moment(12).split(MOMENT) == ["", "12", ""]
    assert text.clean(f"{bold} {text.moment(12)} `go`") == "Dust 12 ˋgoˋ"


def test_a_clean_line_has_single_spaces_whole_letters_and_nothing_invisible():
    assert text.clean(" one\ntwo\t\u200b  cafe\u0301\u202e ") == "one two café"


def test_prose_keeps_its_paragraphs_but_no_more_than_one_blank_line():
    assert text.prose("\n One  `a`\\ntwo\n\n\n\nthree \n") == "One ˋaˋ\ntwo\n\nthree"


def test_prose_runs_to_2000_characters():
    assert len(text.prose("a" * 2000)) == 2000
    with pytest.raises(Refusal, match="2,001 characters, and the limit is 2,000"):
        text.prose("a" * 2001)


def test_text_is_shortened_only_if_it_does_not_fit_and_the_ellipsis_counts():
    assert [text.shorten("abcde", length) for length in (5, 4)] == ["abcde", "abc…"]
    assert text.quoted(" a\n" + "b" * 70) == f"“a {'b' * 57}…”"


def test_abridging_never_cuts_a_figure_or_a_name():
    assert [text.abridged("Gold, 1,200 MU", length) for length in (14, 13, 9)] == [
        "Gold, 1,200 MU",
        "Gold, 1,200…",
        "Gold…",
    ]
    line = f"{text.mark_personal('Bo', 3)} met {text.mark_personal('Ana de Luz', 2)} at dusk"
    assert text.impersonal(text.abridged(line, line.index("Luz"))) == "Bo met…"
    assert text.impersonal(text.abridged(line, line.index("dusk"))) == "Bo met Ana de Luz at…"


def test_a_name_is_cleaned_and_has_1_to_60_characters():
    assert [text.read_name(typed) for typed in (" Far  Rest ", "a", "a" * 60)] == ["Far Rest", "a", "a" * 60]
    for typed in ("", "a" * 61, "(-)"):
        with pytest.raises(Refusal, match="A name needs 1 to 60 characters"):
            text.read_name(typed)


def test_names_compare_without_case_accents_apostrophes_brackets_or_hyphens():
    assert text.fold_name("(Zoë’s  Half–Way_Straße)") == "zoes half way strasse"
    assert text.match_name("sub arctic", ["Arctic", "Sub-Arctic"]) == "Sub-Arctic"
    assert text.match_name("sub", ["Arctic", "Sub-Arctic"]) is None


def test_a_slug_is_plain_ascii_and_never_empty():
    assert [text.slug(name) for name in ("¡Zoë's Rest, 2!", "星")] == ["zoes-rest-2", "dirtside"]


def test_only_a_near_miss_is_offered_as_what_was_meant():
    assert text.did_you_mean("RUNIS", ["Port", "Ruins"]) == " Did you mean Ruins?"
    assert text.did_you_mean("Rust", ["Port", "Ruins"]) == ""


def test_a_typed_list_takes_any_separator_and_skips_blanks():
    assert text.split_list("Iron, Lead;; Tin | Zinc\nRed Gold, ") == ["Iron", "Lead", "Tin", "Zinc", "Red Gold"]


def test_a_listing_reads_as_english_at_any_length():
    assert [text.join_words(range(size)) for size in range(4)] == ["nothing", "0", "0 and 1", "0, 1 and 2"]
    assert text.join_words("ab", "or") == "a or b"
    assert [text.join_first_words("abc", most) for most in (3, 2)] == ["a, b and c", "a, b and more"]


def test_only_one_of_a_thing_is_counted_in_the_singular():
    assert [text.count_of(number, "hex") for number in (0, 1, 1200)] == ["0 hexes", "1 hex", "1,200 hexes"]
    assert [text.count_of(number, "die", "dice") for number in (1, 2)] == ["1 die", "2 dice"]


def test_regular_plurals_go_both_ways_and_are_never_made_twice():
    ones = ["Crab", "Moss", "Bush", "Leech", "Fox", "Berry", "Ray"]
    several = ["Crabs", "Mosses", "Bushes", "Leeches", "Foxes", "Berries", "Rays"]
    assert [text.plural(noun) for noun in ones] == [text.plural(noun) for noun in several] == several
    assert [text.singular(noun) for noun in several] == [text.singular(noun) for noun in ones] == ones


def test_a_noun_that_only_looks_plural_is_left_alone():
    nouns = ["Fungus", "Mantis", "Gas", "Species", "Series", "Zombies"]
    assert [text.singular(noun) for noun in nouns] == nouns


def test_a_term_is_read_in_any_case_or_spacing_and_written_as_words():
    assert [Heat.read(typed) for typed in ("Sub-Arctic", "VERY hot")] == [Heat.SUBARCTIC, Heat.VERY_HOT]
    assert (Heat.VERY_HOT.words, Heat.VERY_HOT.label) == ("very hot", "Very Hot")


def test_an_unknown_term_is_refused_with_all_that_are_known():
    with pytest.raises(Refusal, match=r"“mold” is not subarctic, mild or very hot\. Did you mean mild\?"):
        Heat.read("mold")


def test_steps_along_a_scale_stop_at_both_ends():
    assert [Heat.MILD.step(places).rank for places in (-2, -1, 0, 1, 2)] == [0, 0, 1, 2, 2]


@pytest.mark.parametrize(
    ("length", "cut"), [(3, "ab…"), (8, "ab …"), (9, "ab ||c||…"), (12, "ab ||c|| de…"), (16, "ab ||c|| def …")]
)
def test_prose_is_cut_only_outside_its_spoilers(length, cut):
    assert text.cut_prose("ab ||c|| def ||g|| h", length) == cut
    assert text.cut_prose("ab ||c||", 8) == "ab ||c||"


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("<@900000000000000011>", "@Ana"),
        ("<@!900000000000000011>", "@Ana"),
        ("<@900000000000000012>", "@someone"),
        ("<@&900000000000000011>", "@role"),
        ("<#900000000000000011>", "#channel"),
        ("<a:wave:900000000000000011>", ":wave:"),
        ("<t:90060>", "1970-01-02 01:01 UTC"),
        ("<t:99999999999999>", "<t:99999999999999>"),
    ],
)
def test_a_tag_becomes_words_where_discord_cannot_show_it(tag, words):
    assert text.without_tags(f"See {tag}.", {900000000000000011: "Ana"}) == f"See {words}."


def test_prose_is_never_cut_inside_a_tag():
    assert text.cut_prose("At <t:90060> sharp", 9) == "At …"
