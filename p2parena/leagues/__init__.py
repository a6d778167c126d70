"""Standings from many transcripts."""
