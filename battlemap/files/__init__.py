"""The files that users bring and take away: maps, army lists and whole battles."""
