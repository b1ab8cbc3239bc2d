"""What one seat holds: its session with the bus, the board that it sees, and the table that it hosts."""
