"""The `--ui terminal` front end."""
