"""This module says whether a quest's link lets someone sign up."""

from accounts.models import User
from quests.models import Quest


def is_dms_invitation(token: str) -> bool:
    """Says whether the token is a quest's invitation, which also invites to the site.

    That lasts until the quest ends or its DM is a DM no longer.
    """
    return Quest.objects.unfinished().filter(invitation=token, dm__in=User.objects.dms()).exists()
