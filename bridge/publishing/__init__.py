"""The story and the sheets, for readers elsewhere: as plain text, Markdown or a forum's BBCode."""
