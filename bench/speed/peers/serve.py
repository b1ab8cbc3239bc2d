"""textual-serve, giving each visitor a command. Arguments: the command, the host and the port."""

import sys

from textual_serve.server import Server

Server(sys.argv[1], sys.argv[2], int(sys.argv[3])).serve()
