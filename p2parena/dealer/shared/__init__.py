"""Cards that nobody can see, dealt from one deck. `protocol/shared-deck.md` has the algebra."""
