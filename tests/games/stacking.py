"""Chosen deals for the plain dealer."""

from random import Random


class Stacked(Random):
    """Its first mixes give these orders. An order may stop short, and the other cards follow it."""

    def __init__(self, *orders, roll=None):
        super().__init__(0)
        self.orders, self.roll = list(orders), roll

    def shuffle(self, faces):
        super().shuffle(faces)
        if self.orders:
            order = self.orders.pop(0)
            assert set(order) <= set(faces)
            faces[:] = [*order, *(face for face in faces if face not in order)]

    def randrange(self, *bounds):
        return super().randrange(*bounds) if self.roll is None else self.roll


def events(local, kind):
    return [event for event in local.events if event["kind"] == kind]


def layout_items(value):
    """Every card, counter and text in a layout."""
    if isinstance(value, dict) and value.get("kind") in ("card", "counter", "text"):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from layout_items(inner)
