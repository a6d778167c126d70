from p2parena.engine.ledger import Ledger


def shuffle(ledger, seat, cards):
    deck = ledger.plan_shuffle(seat, cards)
    ledger.finish_shuffle(seat, deck)
    return deck


def test_a_shuffle_puts_cards_behind_new_handles_of_their_owner():
    ledger = Ledger(2)
    cards = [ledger.add_face_up(face) for face in "cab"]
    deck = shuffle(ledger, 1, cards)
    assert (deck.faces, deck.kept) == (("a", "b", "c"), ())
    assert set(deck.new).isdisjoint(cards)
    assert ledger.owners == dict.fromkeys(deck.new, 1)
    assert ledger.still_hidden([*deck.new, *deck.new, *cards]) == deck.new


def test_a_later_shuffle_accounts_for_cards_shown_kept_and_added():
    ledger = Ledger(1)
    shown, kept, again = shuffle(ledger, 0, [ledger.add_face_up(face) for face in "aab"]).new
    ledger.turn_up(shown, "a")
    deck = shuffle(ledger, 0, [again, ledger.add_face_up("z")])
    assert (deck.faces, deck.kept) == (("a", "b", "z"), (kept,))
    assert set(ledger.owners) == {kept, *deck.new}


def test_a_sealed_choice_is_no_part_of_a_shuffle():
    ledger = Ledger(1)
    sealed = ledger.add_sealed(0)
    assert shuffle(ledger, 0, [ledger.add_face_up("a")]).kept == ()
    ledger.turn_up(sealed, {"spell": 3})
    assert (ledger.public[sealed], sealed in ledger.owners) == ({"spell": 3}, False)
