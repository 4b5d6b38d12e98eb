from dataclasses import replace

import pytest

from bot.cards import rulebook
from rules.campaign import catalog
from rules.core import Origin, Refusal, Row, Span, Table, Tables

STANDARD = Tables()


class Beast(Span):
    name: str
    hit_dice: int
    is_tame: bool
    note: str = ""


class Omen(Span):
    omen: str
    mood: str
    luck: int


class Price(Row):
    size: str
    colour: str
    price: int


def own(row, rows, **shape):
    return Table("my_own", "My own", Origin.GM, "From a file.", row, rows=tuple(rows), **shape)


def lines(topic, tables=STANDARD, as_gm=False, page=1):
    return rulebook.card(topic, tables, as_gm, page).blocks[0].splitlines()


def rows_of(table):
    return lines("my own", Tables([table]))[2:]


def test_the_index_names_every_book_and_explains_the_origins():
    index = lines(None)
    assert index[0] == "### Rules"
    assert index[1:-2] == [f"`{book.name}` · {book.title}" for book in catalog.BOOKS]
    assert index[-1].startswith("-# Each rule says whether")


@pytest.mark.parametrize("book", catalog.BOOKS, ids=lambda book: book.name)
def test_a_books_pages_give_its_credit_every_ruling_and_any_tables(book):
    cards = [rulebook.card(book.name.upper(), STANDARD, False)]
    while cards[-1].rows:
        assert cards[-1].rows[0][0].id == f"d:0:rules:{book.name}:{len(cards) + 1}"
        cards.append(rulebook.card(book.name, STANDARD, False, len(cards) + 1))
    text = "\n".join(card.blocks[0] for card in cards)
    assert text.startswith(f"### {book.title}")
    assert text.splitlines()[1].startswith("-# ")
    assert all(f"\n**{ruling.topic}** (" in text for ruling in book.rulings)
    assert all(f"`{table.name}`" in text.splitlines()[-1] for table in book.tables)
    assert ("\nTables: " in text) is bool(book.tables)


def test_part_of_a_name_finds_every_ruling_that_has_it():
    title, *rulings = lines("STARFALL d")
    assert title == "### Rulings"
    assert [line.partition(" (")[0] for line in rulings] == ["**Starfall distance**"]
    assert rulebook.card("E", STANDARD, False).rows[0][0].id == "d:0:rules:e:2"


def test_a_table_gives_its_origin_and_is_followed_by_the_rulings_on_it():
    fuel = lines("fuel")
    assert fuel[0] == f"### {catalog.TABLES['fuel'].title}"
    assert fuel[1].startswith("-# Origin: house rule. ")
    assert fuel[2] == "**0** → units per percent 3"
    assert any(line.startswith("**Fuel** (") for line in fuel[7:])


def test_an_unknown_topic_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match=r"called “speceis”\. Did you mean species\?"):
        rulebook.card("speceis", STANDARD, False)


@pytest.mark.parametrize(
    ("faces", "leads"), [(range(100), ["00-04", "05"]), (range(10), ["0-4", "5"]), (range(1, 101), ["0-4", "5"])]
)
def test_faces_are_given_as_a_range_and_in_two_digits_only_on_a_long_die_that_starts_at_zero(faces, leads):
    rows = [Omen(low=low, high=high, omen="Crows", mood="grim", luck=0) for low, high in ((0, 4), (5, 5))]
    assert rows_of(own(Omen, rows, faces=faces)) == [f"**{lead}** → Crows, mood grim, luck 0" for lead in leads]


def test_a_wide_row_names_every_column_that_is_not_empty():
    row = Beast(low=1, high=6, name="Yeti", hit_dice=3, is_tame=False)
    assert rows_of(own(Beast, [row], faces=range(1, 7))) == ["**1-6** → name Yeti, hit dice 3, is tame no"]


def test_a_table_that_is_looked_up_leads_each_row_with_its_keys():
    table = own(Price, [Price(size="big", colour="red", price=5)], by=("size", "colour"))
    assert rows_of(table) == ["**big, red** → price 5"]


def test_a_table_that_is_rolled_on_is_grouped_by_its_keys():
    rows = [Omen(low=1, high=2, omen="Crows", mood=mood, luck=1) for mood in ("grim", "grim", "glad")]
    row = "**1-2** → Crows, luck 1"
    assert rows_of(own(Omen, rows, by=("mood",), faces=(1, 2))) == ["", "Grim", row, row, "", "Glad", row]


def test_only_a_gm_reads_what_species_are_worth_and_which_are_dangerous():
    for_gm = lines("species", as_gm=True)
    assert for_gm[2] == "**Pop Berry Plant** → 1.0 m³, value 400, dangerous no"
    for_player = lines("species")
    assert for_player[2].startswith("A Biology check tells")
    assert for_player[3] == "**Pop Berry Plant** → 1.0 m³"
    assert lines("rare minerals")[2] == "**00-04** → Aluminum, value 220"


def test_a_gms_own_table_is_hidden_from_players_only_if_it_would_spoil_a_surprise():
    tables = Tables(replace(catalog.TABLES[name], origin=Origin.GM) for name in ("corridor", "fuel"))
    assert lines("corridor", tables)[1] == "-# Origin: the GM's own."
    assert lines("corridor", tables)[2] == "Only the GM can see this table."
    assert "Peasants" in lines("corridor", tables, as_gm=True)[2]
    assert "Peasants" in lines("corridor")[2]
    assert lines("fuel", tables)[2] == lines("fuel")[2]


def test_only_a_gm_learns_that_their_encounter_table_exists():
    tables = Tables(encounters=[replace(catalog.TABLES["corridor"], name="dark_alley")])
    assert {"starflight", "rare minerals", "Fuel", "dark alley"} <= set(rulebook.topics(tables, as_gm=True))
    assert "dark alley" not in rulebook.topics(tables, as_gm=False)
    assert "Peasants" in lines("dark alley", tables, as_gm=True)[2]
    with pytest.raises(Refusal, match=r"“dark alley”\. Use"):
        rulebook.card("dark alley", tables, False)
