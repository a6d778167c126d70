"""What a player keeps on disk: the home folder, journals, saved games and transcripts."""
