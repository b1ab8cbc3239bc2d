"""The orders that any rule set may list, by station. Each is defined whole, in one place."""
