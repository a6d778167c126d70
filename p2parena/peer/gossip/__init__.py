"""How signed messages and chat get from seat to seat, and final steps to spectators."""
