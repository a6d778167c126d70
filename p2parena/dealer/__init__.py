"""Chance and sealed cards: answers the requests of the engine with proofs."""
