"""Sends a notice by every way that its reader has chosen."""

from collections.abc import Iterable

from accounts.models import Notice, User
from accounts.notices import mail
from rules.words import one_stop
from storage.inserting import insert_all


def notify(users: Iterable[User], text: str, link: str) -> None:
    """Puts a notice in each active user's inbox, and emails it to those who want that.

    If the text names a user, its wording belongs in `zurpg_site.people.sentences` too.
    """
    notices = [Notice(user=user, text=text, link=link) for user in users if user.is_active]
    insert_all(notices)
    for notice in notices:
        if notice.user.wants_email:
            footer = "You can stop these emails on your account's page."
            mail.send(notice.user.email, one_stop(text), notice.get_absolute_url(), footer)
