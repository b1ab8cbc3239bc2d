"""The order language: one line of text to a command, or to an answer when it only reads."""

from bridge.language.completion import complete
from bridge.language.parser import only_reads, parse
from bridge.language.requests import request_for

__all__ = ["complete", "only_reads", "parse", "request_for"]
