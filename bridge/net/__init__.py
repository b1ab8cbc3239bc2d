"""Hosting: seats over SSH, and the broadcast. Importing this package imports neither asyncssh nor aiohttp."""
