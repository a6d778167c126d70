"""What a move does: walking, attacking, casting and revealing, and the harm that they cause."""
