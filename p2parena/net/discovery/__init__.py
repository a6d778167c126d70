"""Announcing tables on the LAN, and finding them, by mDNS."""
