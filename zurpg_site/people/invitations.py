"""The links that let someone sign up."""

from accounts.models import User
from quests.models import Quest


def is_dms_invitation(token: str) -> bool:
    """A quest's link is an invitation to the site too, until the quest ends or its DM is a DM no longer."""
    return Quest.objects.unfinished().filter(invitation=token, dm__in=User.objects.dms()).exists()
