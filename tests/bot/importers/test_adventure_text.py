import io
import re
import zipfile

import pytest

from bot.importers import adventure_text, scene_sheets
from rules.campaign.adventures import lifecycle
from rules.core import Refusal
from tests.support import manual
from tests.support.expedition import spacefarers
from tests.support.situations import mistakes, plotted

HABITS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "a BOM and blank lines": lambda text: "\ufeff\n\n" + text + "\n\n",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "arrows": lambda text: text.replace("->", "→"),
    "dashes": lambda text: text.replace("->", "–>").replace("3-6", "3–6"),
    "bullets": lambda text: text.replace("\n- ", "\n• "),
    "stars": lambda text: text.replace("\n- ", "\n* "),
    "boxes": lambda text: text.replace("\n- ", "\n- [ ] "),
    "numbers": lambda text: text.replace("\n- ", "\n1. "),
    "no space after a sign": lambda text: text.replace("# ", "#").replace("\n- ", "\n-"),
    "escapes": lambda text: text.replace("\n- ", "\n\\- ").replace("## ", "\\#\\# ").replace("->", "-\\>"),
    "indents and trailing spaces": lambda text: text.replace("\n", "  \n     "),
    "a blank line after each": lambda text: text.replace("\n\n", "\n").replace("\n", "\n\n"),
    "no blank line before the choices": lambda text: text.replace("\n\n- ", "\n- "),
    "rules between scenes": lambda text: text.replace("\n## ", "\n---\n## "),
    "a code fence": lambda text: f"```markdown\n{text}```",
    "options as code": lambda text: text.replace("job: start", "`job: start`"),
    "front matter": lambda text: f"---\ntags: rpg\n---\n{text}",
    "deeper headings": lambda text: text.replace("\n## ", "\n### "),
}


def courier():
    return manual.example("adventure", "preparing.md").replace("surface: frozen\n", "")


def scenes_of(outline):
    added = lifecycle.AddResult()
    spacefarers().do(lifecycle.add, outline, added)
    return added.scenes, added.adventure.terms, added.warnings


@pytest.mark.parametrize("habit", HABITS)
def test_what_phones_and_editors_do_makes_no_difference(habit):
    assert scenes_of(adventure_text.outline(HABITS[habit](courier()))) == scenes_of(adventure_text.outline(courier()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_nor_does_the_encoding(encoding):
    text = courier().replace('"We', "“We").replace("salvager", "récupératrice")
    assert scenes_of(adventure_text.read(text.encode(encoding))) == scenes_of(adventure_text.outline(text))


@pytest.mark.parametrize(
    ("text", "prose", "choices"),
    [
        ("Words.\n- Rope\n- Lamp", "Words.\n- Rope\n- Lamp", []),
        ("North -> south.", "North -> south.", []),
        ("- A -> b\n\nWords.", "- A -> b\n\nWords.", []),
        ("- Rope\n\nWords.\n- Go\n  in -> b\n- *Stay*\n", "- Rope\n\nWords.", ["Go in -> b", "Stay"]),
        ("Words.\\n- Go -> b", "Words.", ["Go -> b"]),
    ],
)
def test_only_a_closing_list_with_an_arrow_is_choices(text, prose, choices):
    assert adventure_text.split_choices(text) == (prose, choices)


def test_a_number_sign_in_prose_is_no_heading():
    (_, scene) = adventure_text.outline("# T\n## a\n#3 hatch is open.").sections
    assert [line.raw for line in scene.body] == ["#3 hatch is open."]


def test_a_text_past_the_limit_is_refused():
    assert adventure_text.outline("x" * 204_800).sections == []
    with pytest.raises(Refusal, match="at most 200 kB of text, and that has 200"):
        adventure_text.outline("x" * 204_799 + "é")


MARKS = ["- {}:", "* {}:", "+ {}:", "• {}:", "\uf0b7\t{}:", "o\t{}:", "1. {}:", "12) {}:", "(3) {}:", "a) {}:"]
MARKS += [
    "iv. {}:",
    "- [x] {}:",
    "  - - {}:",
    "> {}:",
    "-{}:",
    "**{}:**",
    "- **{}**:",
    "1. __{}:__",
    "\\- {}:",
    "💰 {}:",
]


@pytest.mark.parametrize("mark", MARKS)
def test_options_written_as_a_list_are_options(mark):
    listed = re.sub(r"(?m)^([a-z_]+):", lambda name: mark.format(name[1]), courier())
    assert scenes_of(adventure_text.outline(listed)) == scenes_of(adventure_text.outline(courier()))


@pytest.mark.parametrize("head", ["- pay: -200\n- give: Pass.\n", "pay: -200\n\n1. give: Pass.\n\n"])
def test_options_can_share_a_list_with_the_choices(head):
    (first, _) = plotted(f"## a\n{head}- Take: the road -> b\n- Stay\n## b\nB.").added.scenes
    assert first.effects.pay == -200 and len(first.effects.give) == 1 and not first.text
    assert [branch.answer.text for branch in first.branches] == ["Take: the road", "Stay"]


def test_a_choice_after_prose_can_begin_like_an_option():
    (first, _) = plotted("## a\nWords.\n- Pay: not a penny!\n- Take: the road -> b\n## b\nB.").added.scenes
    assert [branch.answer.text for branch in first.branches] == ["Pay: not a penny!", "Take: the road"]


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("Words.\n- pay: 5", 4, "straight under its heading"),
        ("Words.\n- pay: 5\n- Go -> b", 4, "straight under its heading"),
        ("Words.\n- Go -> b\n- pay: 5", 5, "straight under its heading"),
        ("- payy: 5\n\nWords.", 3, "Did you mean pay?"),
        ("Words. <!— he lies", 3, "never closed"),
    ],
)
def test_a_listed_option_that_is_misplaced_or_misspelt_is_refused(body, line, cause):
    (mistake,) = mistakes(f"## a\n{body}\n## b\nB.")
    assert mistake.startswith(f"Line {line}: ") and cause in mistake


@pytest.mark.parametrize("prose", ["- “Pay: 9”", "- Rope\n- Guard: halt", "Mr. Day: hello", "- Rope\n***\n- Lamp"])
def test_a_list_that_is_prose_keeps_its_bullets(prose):
    assert plotted(f"## a\n{prose}").added.scenes[0].text == prose.replace("***", "")


@pytest.mark.parametrize("text", ["- pay: -200\n\nWords.", "Words.\\n2. **Give:** Pass", "pay: 5\n- Go -> b"])
def test_a_single_scenes_text_cannot_hold_an_option(text):
    with pytest.raises(Refusal, match="looks like an option, but players would see it"):
        adventure_text.split_choices(text)


def test_but_it_can_hold_dialogue_and_words_arrow():
    text = "Guard: halt\nPay: that is all.\n- Take: the road \uf0e0 b"
    assert adventure_text.split_choices(text) == ("Guard: halt\nPay: that is all.", ["Take: the road → b"])


def test_a_sheets_row_with_an_option_in_its_text_is_left_out():
    parsed = scene_sheets.read(b'name,text\ngate,"- pay: -200\nThe bar goes up."\nroad,It is long.\n')
    assert [row.cells["name"] for row in parsed.rows] == ["road"]
    assert len(parsed.problems) == 1 and "looks like an option" in parsed.problems[0]


@pytest.mark.parametrize("arrow", "\uf0e0\uf0e8\uf0f0\uf0ae\uf0de🡪🡺⇨")
def test_the_arrows_and_bullets_that_word_makes_are_read(arrow):
    text = courier().replace("->", arrow).replace("\n- ", "\n\uf0b7\t")
    assert scenes_of(adventure_text.read(text.encode())) == scenes_of(adventure_text.outline(courier()))


@pytest.mark.parametrize("note", ["<!-- he lies \uf0e0", "<!— he lies —>", "<!– he lies \uf0e0", "<!-- a –> b -->"])
def test_a_note_is_not_read_out_whatever_became_of_its_dashes(note):
    assert plotted(f"## a\nWords. {note} More.").added.scenes[0].text == "Words. More."


def zipped(*names):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:  # A ZipInfo has no date, which would vary the ids of tests.
        for name in names:
            archive.writestr(
                zipfile.ZipInfo(name), "application/vnd.oasis.opendocument.text" if name == "mimetype" else "x"
            )
    return content.getvalue()


DOCUMENTS = [
    (zipped("[Content_Types].xml", "word/document.xml"), "a Word document"),
    (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500) + "WordDocument".encode("utf-16-le"), "a Word document"),
    (zipped("mimetype", "content.xml"), "an OpenDocument text"),
    (zipped("Index/Document.iwa"), "a Pages"),
    (zipped("Toll.pages/Index.zip"), "a Pages"),
    (zipped("index.xml", "QuickLook/Thumbnail.jpg"), "a Pages"),
    (b"%PDF-1.7\n1 0 obj\n", "a PDF"),
    (b"{\\rtf1\\ansi # The Toll\\par}", "rich text"),
    (b"<!DOCTYPE html>\n<html><p># The Toll</p></html>", "a web page"),
]


@pytest.mark.parametrize(("content", "kind"), DOCUMENTS, ids=[kind for _, kind in DOCUMENTS])
def test_a_word_processors_file_is_named_with_advice_that_suits_the_command(content, kind):
    with pytest.raises(Refusal, match=f"That file is {kind}.*paste that into the form") as refused:
        adventure_text.read(content)
    assert "xlsx" not in str(refused.value)
    with pytest.raises(Refusal, match=f"That file is {kind}.*Copy its table into a spreadsheet"):
        scene_sheets.read(content)


@pytest.mark.parametrize(
    ("content", "advice"), [(zipped("xl/workbook.xml"), "/scene import"), (bytes(range(256)) * 8, "not text.*paste")]
)
def test_so_is_any_other_file_that_is_no_text(content, advice):
    with pytest.raises(Refusal, match=advice):
        adventure_text.read(content)


def test_a_text_that_only_mentions_a_format_is_read():
    assert adventure_text.read(b"# T\n## a\nword/document %PDF- <html>").sections


def test_a_large_document_is_not_told_to_split():
    with pytest.raises(Refusal, match=r"word processor.*paste"):
        adventure_text.require_small(300_000, "Toll.PDF")
