"""Measures the real programs beside their floor and their peers. It needs Linux, for /proc, and tmux."""
