"""The first release's name for `storage.home`. The promises import it, and they are never edited."""

from p2parena.storage.home import Home

__all__ = ["Home"]
