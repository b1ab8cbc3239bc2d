"""The words of the help pages and tooltips."""
