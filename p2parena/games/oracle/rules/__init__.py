"""The state of a game, the legal moves, and what each move does."""
