"""Army lists: troops as the rows of a table, and putting them on the map."""
