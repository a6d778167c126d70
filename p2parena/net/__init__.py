"""Trio around the core: links, the lobby, discovery, and the journal on disk."""
