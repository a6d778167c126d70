"""Three bots on the I/O-free peer. The transport is a list, and so is each journal."""

import time

import p2parena
from p2parena.sansio import Applicant, Peer, draft_table

applicants = [Applicant("oracle", name) for name in ("Ada", "Bo", "Cy")]
draft = draft_table("oracle", [each.application for each in applicants])
signatures = [each.sign(draft) for each in applicants]
journals = [[each.ticket(draft, signatures)] for each in applicants]

peers = [Peer(journal, time.monotonic(), bot="default") for journal in journals]
for peer in peers:
    for other in peers:
        if other is not peer:
            peer.connect(other.seat, time.monotonic())

while not all(peer.done for peer in peers):
    for peer in peers:
        while peer.busy:
            peer.work()
        output = peer.advance(time.monotonic())
        journals[peer.seat] += output.records  # A real program syncs these to disk before it sends.
        for seat, message in output.messages:
            peers[seat].receive(peer.seat, message, time.monotonic())

verdict = p2parena.verify(peers[0].transcript())
print(verdict.status, "and won by", *(verdict.names[seat] for seat in verdict.winners))
