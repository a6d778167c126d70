"""Play Oracle Rumble against a bot, by typing numbers."""

import trio

import p2parena


async def main() -> None:
    async with p2parena.play("oracle", players=2, name="Ada") as seat:
        async for event in seat:
            if isinstance(event, p2parena.Happening | p2parena.End) and event.text:
                print(event.text)
            elif isinstance(event, p2parena.Ask):
                menu = {str(number): option.text for number, option in enumerate(event.options)}
                print(*(f"{number:>3} {text}" for number, text in menu.items()), sep="\n")
                while (typed := await trio.to_thread.run_sync(input, f"{event.text} ")) not in menu:
                    print("Type one of the numbers.")
                seat.choose(event.id, int(typed))


trio.run(main)
