"""Which moves are legal: sight, routes, targets and the options of a turn. It changes no state."""
