"""Commands for a burst, cone or line."""


def area_command(troop):
    """One that is aimed at the troop. It follows from the troop, and uses up no random numbers."""
    x, y = troop.squares[0]
    area = {"shape": ("burst", "cone", "line")[x % 3], "start": [x, abs(y - 2)], "end": [x, y]}
    if y % 3 == 0:
        return {"type": "keep_area", "area": area, "zone": "smoke", "name": "Smoke"}
    return {"type": "damage_area", "area": area, "amount": "1d4", "per_square": y % 2 == 0}
