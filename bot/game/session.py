"""Who has sent a command, and what that person may read of the campaign."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from bot.game.draft import Draft
from bot.store.atlas import Charts, StoredAtlas
from bot.store.campaigns import LoadedCampaign
from bot.store.database import QueryRunner
from bot.store.log import Log
from bot.store.story import Story
from rules.campaign import Action, Actor, Button, MenuOption, PublicState, SecretState, State, atlas, book, buttons
from rules.campaign.cargo import purse
from rules.campaign.crew import roster
from rules.campaign.deadlines import Wait
from rules.campaign.going import advice, route_text
from rules.campaign.memory.state import Logbook, Memory
from rules.campaign.planets import map_generation
from rules.campaign.scenes.script import MoveScript
from rules.campaign.stars import GetStarMap, Star, StarMap
from rules.campaign.turns import suggestions
from rules.campaign.worlds.state import World
from rules.core import Face, Tables


@dataclass(slots=True)
class Request:
    """The sender and channel of one Discord interaction, and the progress of its save."""

    id: int  # of the interaction
    guild_id: int
    channel_id: int
    parent_id: int | None  # the parent channel, if `channel_id` is a thread
    user_id: int
    user_name: str
    manages_server: bool = False
    is_for_gms: bool = False  # the command or button is declared GM-only, so nobody else gets a session
    campaign_id: int | None = None  # for a button: the campaign whose card it is on
    card_turn: int | None = None  # for a button that only shows more about its own card: that card's turn
    saved: bool | None = False  # whether its change was committed, or None if the database connection was lost
    before_saving: Callable[[], Awaitable[None]] | None = None  # may raise, to cancel the change

    async def require_live(self) -> None:
        """Raise if the interaction has expired, so that it must not change anything."""
        if self.before_saving:
            await self.before_saving()


@dataclass(frozen=True, slots=True)
class View:
    """A campaign as players may see it. Public cards are made only from this and from the public log."""

    campaign_id: int
    turn: int
    public: PublicState
    gms: list[int]
    waits: list[Wait]  # the deadline and reminders of each open choice
    auto_due: int | None  # when `/transit auto` next advances the trip
    buttons: list[list[Button]]
    destination: str = ""  # one line of text, with the time left
    route: tuple[Star, ...] = ()  # the stops on the route to the destination
    stars: GetStarMap = lambda: StarMap("", (), ())  # loads the known worlds of the ship's sector
    warnings: Sequence[str] = ()  # about jobs that will be late, and about risky routes
    roles: tuple[MenuOption, ...] = ()  # the crew roles that a player can pick from
    upkeep: str = ""  # a sentence that says when the next upkeep is due, and how much it is
    word: book.Words = str  # gives the game's own word for a skill or a part of the ship
    must_suggest: str = ""  # the character who can only suggest an answer to the open scene, having decided last


class Session:
    """One person's access to one campaign, for one command. It refuses secrets to anyone but a GM."""

    def __init__(
        self, connection: QueryRunner, campaign: LoadedCampaign, request: Request | None, now: int, random: Random
    ) -> None:
        self.connection = connection
        self.campaign = campaign
        self.meta = campaign.snapshot.meta
        self.request = request  # None for a timer
        self.now = now
        self.random = random
        self.draft = Draft(connection, campaign)
        if request is None:  # a timer acts as a GM only if a GM started `/transit auto`
            self.actor = Actor(None, "", is_gm=bool(self.public.auto and self.public.auto.by_gm))
        else:
            self.actor = Actor(request.user_id, request.user_name, request.user_id in self.meta.gms)
            if request.is_for_gms:
                self.actor.require_gm()

    # What anyone may read.

    @property
    def public(self) -> PublicState:
        return self.draft.state.public

    @property
    def name(self) -> str:
        """The name of this person's character, or else their own."""
        return self.actor.name_in(self.public.crew)

    @property
    def charts(self) -> Charts:
        return Charts(self.connection, self.campaign.id)

    @property
    def story(self) -> Story:
        return Story(self.connection, self.campaign.id)

    @property
    def logbook(self) -> Logbook:
        return self.draft.memory().logbook

    @property
    def tables(self) -> Tables:
        """The tables in use, including the GM's own. Players are shown only `tables.for_players()`."""
        return self.draft.tables

    @property
    def map_is_due(self) -> bool:
        """Whether a map should now be generated for the world that the ship is at."""
        return map_generation.is_map_due(self.draft.state)

    @property
    def auto_due(self) -> int | None:
        """When `/transit auto` next advances the trip, or None if it is off or the trip is blocked."""
        return self.meta.auto_due if self.public.auto and not self.public.is_blocked else None

    def stars(self) -> StarMap:
        return self.draft.stars()

    def button(self, key: str) -> Action:
        """Return the button with this key, if it still works and this person can see it. Otherwise refuse."""
        return buttons.find_button(self.draft.state, self.tables, self.stars, self.actor, key)

    @property
    def view(self) -> View:
        tables = self.tables.for_players()
        stars = cache(self.stars)
        return View(
            self.campaign.id,
            self.campaign.turn,
            self.public,
            self.meta.gms,
            self.meta.waits,
            self.auto_due,
            buttons.for_players(self.public, tables, stars),
            route_text.summary_with_deadline(self.public, tables, stars),
            route_text.current_stops(self.public, tables, stars),
            stars,
            advice.warnings(self.public, tables, stars),
            roster.role_options(self.public.crew, tables),
            purse.describe_upkeep(self.public, tables),
            book.words(self.public, tables),
            suggestions.who_must_suggest(self.public, self.draft.players_not_away) if self.public.scene_choices else "",
        )

    # What only a GM may read.

    @property
    def _gm_draft(self) -> Draft:
        self.actor.require_gm()
        return self.draft

    @property
    def state(self) -> State:
        return self._gm_draft.state

    @property
    def secret(self) -> SecretState:
        return self.state.secret

    @property
    def atlas(self) -> StoredAtlas:
        return self._gm_draft.atlas

    @property
    def script(self) -> MoveScript:
        """The campaign's scenes and adventures."""
        return self.draft.script_for(self.state)

    @property
    def memory(self) -> Memory:
        return self._gm_draft.memory()

    @property
    def queued(self) -> list[Face]:
        return self._gm_draft.queued_dice

    @property
    def log(self) -> Log:
        return Log(self._gm_draft.connection, self.campaign.id)

    def find_world(self, typed: str | None) -> World:
        """Return the world with this name or, given none, the world that the ship is at."""
        worlds = self.atlas
        return atlas.find(worlds, typed, as_gm=True) if typed else worlds.world(self.public.require_world().id)
