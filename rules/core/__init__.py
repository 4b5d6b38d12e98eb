"""What every system shares: dice, tables, notes, text and hexes."""

from rules.core.bounds import (
    Count,
    Digest,
    Distance,
    Instant,
    Large,
    Line,
    Money,
    Name,
    Paragraphs,
    Percent,
    Price,
    Share,
    Small,
    Snowflake,
    Speed,
)
from rules.core.calendar import Calendar
from rules.core.dice import PERCENTILE, Dice, Die, Face, Roll, Throw, chance_on_2d6, d
from rules.core.figures import (
    DAY,
    HOUR,
    day_of,
    duration,
    exact,
    km,
    number_text,
    percent,
    signed,
    terms,
    volume,
)
from rules.core.hexes import Hex
from rules.core.notes import Note, SecretNote, Voice
from rules.core.options import Option, option, options_of
from rules.core.referee import Referee
from rules.core.refusal import NotNow, Refusal, TryInstead
from rules.core.skills import Scale, Score, Skill, Station
from rules.core.tables import MAX_ROWS, Book, Origin, Row, Ruling, Span, Table, Tables
from rules.core.text import (
    ANONYMOUS_NAME,
    DISCORD_TAG,
    MOMENT,
    NAME_LENGTH,
    PROSE_LENGTH,
    SPOILER,
    STRONG,
    Term,
    abridged,
    bold,
    clean,
    count_of,
    cut_prose,
    did_you_mean,
    fold_name,
    impersonal,
    join_first_words,
    join_words,
    mark_personal,
    match_name,
    moment,
    nearest,
    paragraphs,
    plain_dashes,
    plural,
    prose,
    quoted,
    read_name,
    redact_user,
    shorten,
    singular,
    slug,
    split_list,
    squash,
    unmarked,
    without_spoilers,
    without_tags,
)
