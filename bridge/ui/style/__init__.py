"""How things look on one terminal: themes, colour depth, glyphs, the on-air mask and the stylesheets."""
