"""Puts a peer, its links and its files together, and gives the front end a `Seat`."""
