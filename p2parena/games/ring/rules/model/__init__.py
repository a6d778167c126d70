"""What a game is made of: cards, spellbooks, the ring, the pieces on it and the players."""
