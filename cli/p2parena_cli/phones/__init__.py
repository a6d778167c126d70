"""Seats for friends who have only a phone. Each is a peer in this process, and the phone is its screen."""
