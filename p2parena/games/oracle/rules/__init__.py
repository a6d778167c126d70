"""The state of a game, what each onlooker sees of it, the legal moves, and what each move does."""
