"""What a seat signs, and which steps are final for it."""
