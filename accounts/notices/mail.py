"""Sends email after the commit and on its own thread, so that a slow or broken mail server holds up no page."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from django.conf import settings
from django.core.mail import send_mail
from django.db import connection, transaction
from django.utils.text import Truncator

logger = logging.getLogger(__name__)
outgoing = ThreadPoolExecutor(1, "mail")
LONGEST_FINISH = 30  # seconds


def _deliver(address: str, subject: str, body: str, if_undelivered: Callable[[], None] | None) -> None:
    try:
        send_mail(subject, body, None, [address])
    except (OSError, ValueError) as error:
        logger.warning("Could not send an email: %s", error)
        if if_undelivered:
            try:
                if_undelivered()
            finally:
                connection.close()  # no request ends on this thread to do it


def send(
    address: str, text: str, link: str, footer: str, *, if_undelivered: Callable[[], None] | None = None
) -> None:
    if settings.SENDS_EMAIL and address:
        subject = "ZURPG: " + Truncator(" ".join(text.split())).chars(90)
        body = f"{text}\n\n{settings.SITE_URL}{link}\n\n{footer}\n"
        transaction.on_commit(lambda: outgoing.submit(_deliver, address, subject, body, if_undelivered))


def finish() -> None:
    """Sends what is waiting, as the site stops. A mail server that hangs does not keep it running for long."""
    if wait([outgoing.submit(lambda: None)], LONGEST_FINISH).not_done:
        logger.warning("The mail server is too slow, so the emails that still wait are not sent.")
    outgoing.shutdown(wait=False, cancel_futures=True)
