"""Tabletop games played peer to peer, with nobody to trust."""
