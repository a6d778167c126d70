"""The files that people write, rulesets and deck lists: reading and checking them."""
