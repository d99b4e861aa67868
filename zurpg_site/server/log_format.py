"""Keeps secret links out of the log."""

import logging
import re

# Links that let their reader in. Django's own messages name the path of a request that failed.
_SECRET_LINK = re.compile(r"(/(?:welcome|accounts/reset|accounts/email|calendars|invitations|replays)/)[^\s'<]+")


class WithoutSecrets(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return _SECRET_LINK.sub(r"\1…", super().formatMessage(record))
