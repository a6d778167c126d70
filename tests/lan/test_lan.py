import json

from tests.processes import Players, last

JSON = ("--ui", "json")


def unreachable(running):
    return (last(running, "waiting") or {}).get("unreachable")


def verdicts(cli, results):
    done = cli("verify", "--json", *(result["transcript"] for result in results))
    assert done.returncode == 0, done.stdout
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_table_survives_a_cut_a_crash_and_the_loss_of_its_creator(lan, start, cli):
    hosts, players = lan.hosts(4), Players()
    assert "default" not in hosts[0].do("ip", "route")
    hosts[3].firewall(incoming="tcp flags & (syn | ack) == syn drop")

    def on(number, *arguments):
        return players.add(start(*arguments, *JSON, home=f"home{number}", **hosts[number].options))

    seats = [on(0, "host", "--players", 4, "--grace", 20, "--name", "Åda")]
    code = players.wait(lambda: last(seats[0], "lobby"))["code"]
    listing = cli("tables", **hosts[1].options).stdout
    assert "Åda" in listing
    assert not any(word in listing for word in code.split("-")[1:])
    for number, name in enumerate(("Bo", "Cy", "Di"), start=1):
        seats.append(on(number, "join", code.upper().replace("-", " "), "--name", name))
        players.wait(lambda: last(seats[-1], "roster"))
    players.move(4)

    hosts[1].firewall(incoming="drop", outgoing="drop")
    players.wait(lambda: unreachable(seats[0]) == [1])
    hosts[1].move_to(101)
    hosts[1].firewall()
    players.wait(lambda: unreachable(seats[0]) == [])
    players.move(4)

    seats[2].process.kill()
    seats[2].process.wait()
    seats[2] = on(2, "resume")
    players.move(4)

    seats[0].process.kill()
    seats[0].process.wait()
    spectator = players.add(start("join", code, "--watch", *JSON, home="guest", **hosts[0].options))
    results = players.finish(*seats[1:], spectator)
    assert len({tuple(result["winners"]) for result in results}) == 1
    for verdict in verdicts(cli, results):
        assert verdict["removed"] == [{"seat": 0, "why": "silent"}]


def test_two_players_who_have_both_moved_find_each_other_again(lan, start, cli):
    hosts, players = lan.hosts(2), Players()

    def on(number, *arguments):
        return players.add(start(*arguments, *JSON, home=f"home{number}", **hosts[number].options))

    # An adapter that has an address and is down, as an idle VPN's is.
    hosts[1].do("ip", "link", "add", "vpn0", "type", "veth", "peer", "name", "vpn1")
    hosts[1].do("ip", "address", "add", "10.78.0.1/24", "dev", "vpn0")
    host = on(0, "host", "--players", 2)
    guest = on(1, "join", players.wait(lambda: last(host, "lobby"))["code"])
    players.move(3)
    for number, running in enumerate((host, guest)):
        running.process.kill()
        running.process.wait()
        hosts[number].move_to(50 + number)
    results = players.finish(on(0, "resume"), on(1, "resume"))
    assert [verdict["removed"] for verdict in verdicts(cli, results)] == [[], []]


def test_with_discovery_blocked_the_message_says_how_to_join_by_address(lan, start, cli):
    hosts, players = lan.hosts(2), Players()
    hosts[1].firewall(incoming="udp dport 5353 drop")
    for number, host in enumerate(hosts, start=1):
        host.do("ip", "address", "add", f"fd77::{number}/64", "dev", "eth0", "nodad")
    host = players.add(
        start("host", "--players", 2, "--bot", "random", *JSON, home="ada", **hosts[0].options)
    )
    lobby = players.wait(lambda: last(host, "lobby"))
    assert [address.rpartition(":")[0] for address in lobby["addresses"]] == ["10.77.0.1", "[fd77::1]"]

    failed = cli("join", lobby["code"], **hosts[1].options)
    assert (failed.returncode, "--address HOST:PORT" in failed.stderr) == (1, True)
    done = cli(
        "join",
        lobby["code"],
        "--address",
        lobby["addresses"][1],
        "--bot",
        "random",
        *JSON,
        **hosts[1].options,
    )
    assert json.loads(done.stdout.splitlines()[-1])["status"] == "finished"
