"""What is stored cannot change unnoticed."""

import re

from bot.store.records import FORMAT
from tests.support import schema

# The fields of the last released format that today's lacks, each of which an upgrade deals with.
UPGRADED = re.compile(
    r"^cue\b|^table:(scene|adventure)\.(cue|folded|title)$|answers?(\[\])?\.needs|<marooned>|<no_way>"
    r"|\.has_game$"
    r"|effects\.wounds$"  # It has only been widened, to hold names as well as a number.
    r"|scene\.creatures\b"  # It has only been widened, to hold "local" as well as a species.
    r"|adventure\.offer$"  # It has only gained kinds.
)


def saved(number):
    return schema.snapshot_file(number).read_text(encoding="utf-8").splitlines()


def test_todays_shape_is_the_saved_one():
    assert schema.describe(schema.DOCUMENTS).splitlines() == saved(FORMAT), "see Changing what is stored, in design.md"


def test_every_released_format_has_its_shape_saved():
    released = {int(re.search(r"\d+", path.name)[0]) for path in schema.FOLDER.parent.glob("format-*.sqlite")}
    assert released >= set(range(1, FORMAT))
    assert all(saved(number) for number in released)


def test_no_field_of_the_previous_format_is_dropped_or_changed_without_an_upgrade():
    changed = {line.split()[0] for line in set(saved(FORMAT - 1)) - set(saved(FORMAT))}
    assert [path for path in changed if not UPGRADED.search(path)] == []
