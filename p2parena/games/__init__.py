"""The games that ship with p2parena. Each uses only what a plug-in may."""
