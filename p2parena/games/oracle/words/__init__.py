"""What people are shown: the view, labels, narration, statistics and the rulebook."""
