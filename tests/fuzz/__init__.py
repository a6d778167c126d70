"""Each harness has `samples()`, `target(data)`, which must not raise, and `mutate(data, rng)`."""

TARGETS = ("frames", "transcripts", "exports", "lists", "members", "json_input")
