"""Canonical msgpack, hashes, keys and limits."""
