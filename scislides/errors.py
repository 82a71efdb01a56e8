"""Failures and notices. Every message names the cause and the remedy."""

import logging

log = logging.getLogger("scislides")


class ScislidesError(Exception):
    """A fault that ends the whole command, such as a missing model."""


class PaperError(ScislidesError):
    """A fault of one paper. It becomes an error record and the batch goes on."""

    stage: str | None = None  # set by a command that runs several stages

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def notice(message: str) -> None:
    """Tell the user something that stops nothing. Commands print a repeated notice once."""
    log.warning("%s", message)
