"""The default bot, which plays from its seat's view alone."""
