import pytest

from rules.campaign import MAX_OWN_TABLES

ONE_ROW = ("t.csv", b"d66,encounter\n11-66,Porters\n")


async def with_table(table, name):
    return await table.gm(f'/gm table name:"{name}" file:f', f=ONE_ROW)


async def test_a_typo_is_refused_and_a_name_that_adds_to_another_is_a_new_table(table):
    await table.gm("/campaign start")
    (await with_table(table, "coridor")).refused("corridor?")
    for name in ("corridor up", "corridor 2", "corridor b", "corridor3"):
        (await with_table(table, name)).privately(f"your {name} table", "1 row", "/encounter table:")


async def test_a_table_is_replaced_under_its_own_spelling_and_then_removed(table):
    await table.gm("/campaign start")
    await with_table(table, "Dock Side")
    (await with_table(table, "dockside")).privately("now uses", "Dock Side")
    (await table.gm("/gm table name:dockside reset:true")).privately("Dock Side", "removed")
    (await table.gm("/gm table name:dockside")).refused("No table")
    (await table.gm("/gm table name:dockside reset:true")).refused("to reset")


@pytest.mark.parametrize("name", ["species", "corridor"])
async def test_only_the_species_table_speaks_of_worlds(table, name):
    await table.gm("/campaign start")
    (content,) = (await table.gm(f"/gm table name:{name}")).files.values()
    step = await table.gm(f"/gm table name:{name} file:f", f=("t.csv", content))
    assert ("New worlds" in step.private) == (name == "species")
    assert "/encounter" not in step.private
    (await table.gm(f"/gm table name:{name} reset:true")).privately("standard table")


async def test_standard_and_new_tables_count_towards_one_limit(table):
    await table.gm("/campaign start")
    (content,) = (await table.gm("/gm table name:corridor")).files.values()
    await table.gm("/gm table name:corridor file:f", f=("t.csv", content))
    for number in range(1, MAX_OWN_TABLES):
        (await with_table(table, f"quay {number}")).privately("now uses")
    (await with_table(table, "quay 0")).refused(f"at most {MAX_OWN_TABLES} tables")


async def test_a_gms_words_reach_the_lists_and_rename_the_vehicle_until_they_are_reset(table):
    await table.gm("/campaign start game:starflight", "/world add name:Home")
    await table.ana("/crew join role:Captain")
    (content,) = (await table.gm("/gm table name:words")).files.values()
    content = content.replace(b"ITV", b"Mule").replace(b",Stealth", b",Skulk_ing").replace(b",star drive", b",sail")
    await table.gm("/gm table name:words file:f", f=("t.csv", content))
    listed = (await table.ana("/crew list")).private
    assert "Skulk" in listed and "Navigation 9" in listed and "Intelligence" not in listed and "topic:words" in listed
    assert "sail 1" in (await table.ana("/status")).private
    (await table.ana("/cargo")).shows("Mule")
    await table.gm("/gm table name:words reset:true")
    (await table.ana("/cargo")).shows("ITV")
