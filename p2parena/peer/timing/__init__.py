"""All that depends on the clock: who is late, when to call for an epoch, and when a seat may go."""
