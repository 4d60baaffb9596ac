"""The stylesheets' colours, for pictures drawn on the server. A test keeps the two alike."""

INK, GOLD = "#1c1f26", "#f2c14e"
SIDES: dict[str | None, tuple[str, str]] = {
    "blue": ("#2b5fa8", "#173a6d"),
    "red": ("#b8432f", "#752618"),
    "green": ("#35753c", "#1d4722"),
    "purple": ("#6f469f", "#42266a"),
    "orange": ("#a85c0c", "#6a3803"),
    "teal": ("#16757c", "#0a464b"),
    "black": ("#40444f", "#1c1e24"),
    "pink": ("#ad3a74", "#6d1f46"),
    None: ("#6b6250", "#3b3528"),
}
"""Each side's fill and outline colours."""
RIMS: dict[str | None, str] = {
    "blue": "#bcd6ff",
    "red": "#ffc4b8",
    "green": "#c4f0c8",
    "purple": "#dfcaff",
    "orange": "#ffd9ab",
    "teal": "#b0eef2",
    "black": "#d9dce5",
    "pink": "#ffc9e4",
    None: "#eceef2",
}
"""The pale edge of each side's trays, which sets them off on dark ground."""
