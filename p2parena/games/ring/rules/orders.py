"""The routine questions that a person's peer answers for them, with the first option."""

from p2parena.engine import StandingOrder

ORDERS = {
    "reveal": StandingOrder(
        "When an attack, spell or move meets my face-down cards, reveal only what I must."
    ),
    "quickcast": StandingOrder("Save my quickcast for my own turns and the end of the round."),
    "defend": StandingOrder("Always use a defense, and strike back with the strongest attack."),
    "upkeep": StandingOrder("Pay upkeep whenever I can."),
    "last-call": StandingOrder("Pass up my quickcast at the end of the round, too.", on=False),
}
