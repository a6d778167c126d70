"""The browser front end: a page that this player's own process serves on loopback."""
