"""A table before its game: the host gathers the players, and each signs step 0."""
