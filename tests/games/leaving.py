"""Makes seats leave at any request, even one that the plain dealer would answer at once."""

from p2parena.engine import LocalGame


class Interrupted(LocalGame):
    """The `leavers` go when the rules' request number `at` is open. `requests` has the kind of each."""

    def __init__(self, *arguments, at=None, leavers=(), **options):
        self.requests, self.at, self.leavers = [], at, leavers
        super().__init__(*arguments, **options)

    def _is_interrupted(self):
        self.requests.append(type(self._match.request).__name__)
        return len(self.requests) - 1 == self.at

    def _deal_once(self):
        if self._is_interrupted():
            self._match.leave(self.leavers)
        else:
            super()._deal_once()

    def answer(self, options, **more):
        if self._is_interrupted():
            self.leave(*self.leavers)
        else:
            super().answer(options, **more)
