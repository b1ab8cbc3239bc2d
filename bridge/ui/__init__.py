"""The full-screen console. Importing this package does not import Textual."""

import os

# Textual reads these as it is imported. Its defaults make Escape feel slow, and hold back a quick second key.
os.environ.setdefault("ESCDELAY", "25")
os.environ.setdefault("TEXTUAL_FPS", "500")
