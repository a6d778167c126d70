"""A final chain as stored records, from which come transcripts, spectators' feeds and replays."""

from collections.abc import Iterable, Iterator

from p2parena.log.chain import Chain
from p2parena.log.charter import Charter
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import Certificate, Node, Ordinary, Regroup, read_record, write_record
from p2parena.log.transcript import write_transcript

# A spectator shows nothing before it is certified, so it needs a certificate this often.
CHECKPOINT_STEPS = 32


class History:
    """The final steps of one table, and the few certificates that a transcript or a spectator needs.

    It keeps the certificates of step 0, of each regroup, of every checkpoint and of the last step.
    """

    def __init__(self, charter: Charter, first: Certificate) -> None:
        self._charter = charter
        self._steps: list[bytes] = []
        self._regroups: set[int] = set()
        self._certificates = {0: first}
        self.last = first

    @property
    def first(self) -> Certificate:
        return self._certificates[0]

    def add(self, nodes: Iterable[Node], certificate: Certificate) -> None:
        """Record steps that this certificate made final. With none, the last step was acked again."""
        for node in nodes:
            self._steps.append(write_record(node.step))
            if isinstance(node.step, Regroup):
                self._regroups.add(node.number)
        is_checkpoint = self.last.number % CHECKPOINT_STEPS == 0
        if not is_checkpoint and self.last.number not in self._regroups:
            del self._certificates[self.last.number]
        self._certificates[certificate.number] = self.last = certificate

    def copy(self) -> "History":
        other = History(self._charter, self.last)
        other._steps, other._regroups = list(self._steps), set(self._regroups)
        other._certificates = dict(self._certificates)
        return other

    def after(self, number: int) -> Iterator[bytes]:
        """The records that follow a step, as far as the next certificate that is kept."""
        for later in range(number + 1, self.last.number + 1):
            yield self._steps[later - 1]
            if later in self._certificates:
                yield write_record(self._certificates[later])
                return

    def transcript(self) -> bytes:
        records = [self._charter.raw, write_record(self._certificates[0])]
        for number, step in enumerate(self._steps, start=1):
            records.append(step)
            # A regroup carries its parent's certificate, so that one is not stored twice.
            if number == self.last.number:
                records.append(write_record(self.last))
            elif number in self._regroups and number + 1 not in self._regroups:
                records.append(write_record(self._certificates[number]))
        return write_transcript(records)

    def replay(self, beyond: Iterable[Node] = ()) -> Chain:
        """A new chain at the last step, or further. A generator cannot be copied, so it is run again."""
        chain = Chain(self._charter)
        for step in (*map(read_record, self._steps), *(node.step for node in beyond)):
            if isinstance(step, Ordinary):
                chain.apply(chain.check_step(step, trusted=True))
            elif isinstance(step, Regroup):
                chain.apply(check_regroup_step(chain, step))
        return chain
