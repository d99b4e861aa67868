"""Defines the one way in which the rules say no."""

from rules.words import one_stop


class Refusal(Exception):
    """Reports that something is not allowed. Nothing has changed, and `reason` is a sentence for the player."""

    def __init__(self, reason: str) -> None:
        self.reason = one_stop(reason)
        super().__init__(self.reason)


def refuse_if(reason: str | None) -> None:
    if reason:
        raise Refusal(reason)
