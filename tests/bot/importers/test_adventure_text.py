import pytest

from bot.importers import adventure_text
from rules.campaign.adventures import adding
from rules.core import Refusal
from tests.support import manual
from tests.support.expedition import spacefarers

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
    added = adding.Added()
    spacefarers().do(adding.add, outline, added)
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
    assert adventure_text.prose_and_choices(text) == (prose, choices)


def test_a_number_sign_in_prose_is_no_heading():
    (_, scene) = adventure_text.outline("# T\n## a\n#3 hatch is open.").sections
    assert [line.raw for line in scene.body] == ["#3 hatch is open."]


def test_a_text_past_the_limit_is_refused():
    assert adventure_text.outline("x" * 204_800).sections == []
    with pytest.raises(Refusal, match="at most 200 kB of text, and that has 200"):
        adventure_text.outline("x" * 204_799 + "é")
