"""The game told to people: card texts, labels, narration, the rulebook and statistics."""
