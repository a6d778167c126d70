"""The p2parena command and its front ends."""
