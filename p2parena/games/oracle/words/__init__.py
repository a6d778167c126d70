"""The game in words: labels, narration, statistics and the rulebook."""
