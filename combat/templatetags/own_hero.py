"""This filter tells a table's page which fighter is its reader's hero, since all players are sent one stage."""

from django import template

from combat.entrants import fighter_id
from combat.models import Sparrer
from tables.models import Seat

register = template.Library()


@register.filter
def own_hero(seat: Seat) -> str:
    """Returns the fighter id of the seat's hero, or a blank for the DM and for a spectator."""
    if seat.is_dm or seat.watching:
        return ""
    if seat.character_id:
        return fighter_id(seat.character_id)
    sparrer = Sparrer.objects.filter(practice__table=seat.table_id, user=seat.user_id).first()
    return fighter_id(sparrer.pk) if sparrer else ""
