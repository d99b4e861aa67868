class Refusal(Exception):
    """Something that is not allowed. Nothing has changed, and `reason` is a sentence for the player."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Stale(Refusal):
    """What was sent was drawn from a version that has since changed. `now` is the version to send again with."""

    def __init__(self, what: object, now: int) -> None:
        super().__init__(f"{what} had changed since that page was drawn, so nothing was done. Look again.")
        self.now = now
        self.for_a_form = (
            f"{what} changed after you opened this form. What you typed is still here: save again to use it."
        )


def refuse_if(reason: str | None) -> None:
    if reason:
        raise Refusal(reason)
