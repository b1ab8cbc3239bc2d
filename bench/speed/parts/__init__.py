"""Each part has `async def measure(rig)`, which returns its rows of the targets' table or a table of its own."""
