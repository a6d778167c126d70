"""The course of a game: its opening, the phases of a round, who acts when, and its end."""
