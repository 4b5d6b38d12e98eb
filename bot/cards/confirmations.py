"""Cards that ask for confirmation: before something that cannot be undone, and before a menu's line spends money."""

from discord import ButtonStyle

from bot import markup
from bot.archive.restore import Summary
from bot.cards.card import Colour, Control, PrivateCard, Verb, confirmation_card, control_id
from bot.game.session import Session
from bot.store.campaigns import LoadedCampaign
from rules.campaign import Action, Confirmation
from rules.campaign.cargo import purse
from rules.core import bold, count_of, duration


def confirm_import(upload_id: int, summary: Summary, current: LoadedCampaign | None) -> PrivateCard:
    text = (
        f"This file holds the campaign {bold(summary.name)} as of {summary.time}, "
        f"with {count_of(summary.worlds, 'world')} and a crew of {summary.crew}. You will be its only GM."
    )
    if current:
        text += (
            f"\nImporting it will {bold('replace')} this channel's campaign, {current.snapshot.state.public.name}. "
            "To keep a copy of that, use `/campaign export` first."
        )
    button_id = control_id(0, Verb.IMPORT, upload_id, current.id if current else 0)  # 0 is no campaign
    return confirmation_card(text, button_id, "Import it here")


def confirm_menu_pick(session: Session, action: Action, terms: Confirmation) -> PrivateCard:
    """Show what a line picked from a menu would change and cost, with a button to go ahead."""
    public = session.public
    session.actor.require_seat(public.crew)
    money = public.settings.money
    upkeep = purse.upkeep_within(public, session.tables.for_players(), action.minutes)
    balance_after = public.purse - terms.cost - upkeep
    lines = [action.detail] if action.detail else []
    if action.minutes and duration(action.minutes) not in action.label:
        lines.append(f"It takes {duration(action.minutes)}.")
    if upkeep:
        lines.append(f"The ship's upkeep of {money(upkeep)} also falls due in that time.")
    can_pay = purse.can_afford(public, terms.cost) or terms.on_credit or session.actor.is_gm
    if not can_pay:
        lines.append(
            f"The crew cannot afford this yet. The purse has {money(public.purse)}, "
            f"which is {money(terms.cost - public.purse)} short."
        )
    elif balance_after != public.purse:
        after = f"{balance_after:,}".replace("-", "−")
        lines.append(f"The purse would go from {money(public.purse)} to {after}.")
    button_id = control_id(session.campaign.id, Verb.BUTTON, action.key)
    button = Control(button_id, terms.label, ButtonStyle.primary)
    if balance_after < min(0, public.purse):
        button = Control(button_id, f"{terms.label}, and go into debt", ButtonStyle.danger)
    text = "\n".join([markup.heading(action.label), *map(markup.line, lines)])
    return PrivateCard([text], [[button]] if can_pay else [], Colour.WAITING)


def confirm_forget() -> PrivateCard:
    text = (
        "This removes you from every campaign on this bot: your characters, your GM roles, your name in their "
        "logs, your `/roll`s and your time zone. That cannot be undone.\n"
        "If you are a campaign's only GM, hand it over with `/campaign gm` or delete it first. "
        "Messages that are already posted in Discord are not deleted."
    )
    return confirmation_card(text, control_id(0, Verb.FORGET), "Forget me")


def confirm_delete(session: Session) -> PrivateCard:
    text = (
        f"Delete {bold(session.public.name)}, with its worlds and its log? That cannot be undone. "
        "To keep a copy, use `/campaign export` first."
    )
    return confirmation_card(text, control_id(session.campaign.id, Verb.DELETE), "Delete it for good")
