"""Textual's driver for this machine's terminal on Linux and macOS, reading its input as a remote seat's is read."""

import os
from codecs import getincrementaldecoder
from select import select

from textual.drivers.linux_driver import LinuxDriver

from bridge.ui.terminal.driver import InputParser

_SECONDS_A_WAIT = 0.1


class UnixDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        """After a tmux reattach, mouse reports may not be UTF-8, and the stock driver's strict decoder dies of them."""
        parser, decode = InputParser(), getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            has_input = select([self.fileno], [], [], _SECONDS_A_WAIT)[0]
            text = decode(os.read(self.fileno, 4096)) if has_input else ""
            for message in (*parser.feed(text), *parser.tick()):
                self.process_message(message)
