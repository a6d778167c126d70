"""Turns final steps into the events that a front end shows."""
