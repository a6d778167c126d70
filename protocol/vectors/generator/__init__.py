"""The cases that generate.py writes."""
