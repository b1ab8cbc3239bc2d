"""The order language: one line of text to a command, or to an answer when it only reads."""

from bridge.orders.completion import complete
from bridge.orders.parser import only_reads, parse
from bridge.orders.requests import request_for

__all__ = ["complete", "only_reads", "parse", "request_for"]
