"""Each harness has `samples()`, `target(data)`, which must not raise, and `mutate(data, rng)`."""

TARGETS = ("frames", "transcripts", "lists", "json_input")
