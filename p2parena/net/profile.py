"""The first release's name for `seating.profile`. The promises import it, and they are never edited."""

from p2parena.seating.profile import PlaceOptions, SeatOptions

__all__ = ["PlaceOptions", "SeatOptions"]
