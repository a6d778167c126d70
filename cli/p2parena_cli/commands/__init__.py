"""The commands. Each imports what is slow to load inside itself, so that `--help` and `verify` stay light."""
