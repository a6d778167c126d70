"""The rules: the state of a game, what is legal in it, and what each move does."""
