"""How the page paces Oracle Rumble."""

MINOR_KINDS = ("draw", "shield", "oracle")
