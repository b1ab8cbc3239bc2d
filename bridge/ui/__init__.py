"""The full-screen console. Importing this package does not import Textual."""
