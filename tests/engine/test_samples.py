"""A prompt's history and samples: they hold all that the seat knows, and nothing else."""

from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from p2parena import InputError, find_game
from p2parena.engine import LocalGame, Moment, Option, Question, Result, search_bot
from p2parena.testing.contract import sample_deck
from tests.engine.imagined import DICE, FOUR, GO_ON, first_prompt, game_of, play_on, truth
from tests.table import Table

HEARTS, RING = find_game("hearts"), find_game("ring")
SEAL = Question("seal", "Which?", lambda eyes: [Option({}, seals=(value,)) for value in "xy"])


def every_secret(table, cards):
    """Seat 0 learns one card of three, and nothing of seat 1's own deck or sealed choice."""
    mixed = yield from table.mix(table.new_cards("abc"))
    yield from table.deal({0: mixed[:1], 1: mixed[1:2]})
    own = yield from table.shuffle({1: table.new_cards("123")})
    answer = yield from table.ask(1, SEAL)
    cards += [*mixed, *own[1], *answer.sealed]


def any_letter(rules, eyes, rng):
    return {rules.cards[-1]: rng.choice("xy")}


SECRETS = game_of(every_secret, guess=any_letter)


def table_of(game, seed=0):
    """Real peers under the cryptographic dealer, and the prompts that their bots get."""
    prompts = []

    def noting(setup, rng):
        return lambda prompt: prompts.append(prompt) or rng.randrange(len(prompt.options))

    return Table(2, replace(game, bots={"noting": noting}), seed, bot="noting"), prompts


def test_samples_depend_on_what_the_seat_saw_and_not_on_the_hidden_cards_or_the_dealer():
    runs = []
    for seed in range(12):
        local = LocalGame(SECRETS, 2, seed)
        play_on(local, Random(seed), moves=1)
        runs.append(("plain", local.prompts()[0], local.rules.view(local.eyes(1))))
        table, prompts = table_of(SECRETS, seed)
        table.run()
        other = table.peers[1]
        runs.append(("cryptographic", prompts[-1], other._chain.match.rules.view(other._member.hand.eyes())))
    samples, hidden = defaultdict(set), defaultdict(set)
    for dealer, prompt, others_view in runs:
        mine = prompt.view["cards"][0]
        samples[mine].add(tuple(truth(prompt.sample(Random(seed))) for seed in range(10)))
        hidden[mine, dealer].add(str(others_view))
    assert all(len(found) == 1 for found in samples.values())
    # So that the above says something: under each dealer, one view went with different hidden cards.
    assert {dealer for (_, dealer), found in hidden.items() if len(found) > 1} == {"plain", "cryptographic"}
    assert all(len(set(*found)) > 5 for found in samples.values())


def test_search_plays_the_same_hearts_when_the_other_hands_change_places():
    def thought(swap):
        local = LocalGame(HEARTS, 4, 3)
        one, other = (local.rules.state.hand.held[seat] for seat in (1, 2))
        for a, b in zip(one, other, strict=True) if swap else ():
            local._mixed[a], local._mixed[b] = local._mixed[b], local._mixed[a]
            local._secrets[1][a], local._secrets[2][b] = local._mixed[a], local._mixed[b]
        prompt = local.prompts()[0]
        choice = search_bot(20)(local.setup, Random(0))(prompt)
        return truth(local, one), truth(prompt.sample(Random(0)), one), choice

    (hand, *plain), (other_hand, *swapped) = thought(False), thought(True)
    assert hand != other_hand
    assert plain == swapped


@pytest.mark.parametrize(
    ("game", "players", "moves"),
    [
        pytest.param(find_game("oracle"), 3, 120, id="oracle"),
        pytest.param(RING, 3, 100, id="ring"),
        pytest.param(HEARTS, 4, 90, id="hearts"),
        pytest.param(find_game("holdem"), 4, 40, id="holdem"),
        pytest.param(DICE, 3, 30, id="dice"),
        pytest.param(FOUR, 2, 20, id="four"),
    ],
)
@pytest.mark.parametrize("leaver", [False, True])
def test_a_sample_agrees_with_all_that_its_seat_saw_and_can_be_played_on(game, players, moves, leaver):
    rng = Random(1)
    local = LocalGame(game, players, 1, decks=[sample_deck(game, game.ruleset()), *[None] * (players - 1)])
    asked = play_on(local, rng, moves=moves // 8)
    if leaver:
        local.leave(1)
    asked += play_on(local, rng, moves=moves)
    for prompt, view in [*asked[:: len(asked) // 4 + 1], asked[-1]]:
        sample = prompt.sample(rng)
        again = sample.prompts()[prompt.seat]
        assert (again.view, again.options, again.history) == (view, prompt.options, prompt.history)
        events = [event for moment in prompt.history for event in moment.events]
        assert sample.events == events == local.events[: len(events)]
        play_on(sample, rng, moves=30)
        assert not any(finding.proved for finding in sample.findings)


def one_deck(table, cards):
    cards += yield from table.mix(table.new_cards("aabc"))
    yield from table.deal({0: cards[:1]})


def own_deck_partly_shuffled_again(table, cards):
    first = (yield from table.shuffle({1: table.new_cards("abc")}))[1]
    second = (yield from table.shuffle({1: [*first[1:], *table.new_cards("a")]}))[1]
    yield from table.show({1: second[:1]})
    cards += [first[0], *second]


def seen_card_mixed_away(table, cards):
    first = yield from table.mix(table.new_cards("abcd"))
    yield from table.deal({0: first[:1]})
    second = yield from table.mix(first[:2])
    yield from table.flip(second[:1])
    cards += [*first[2:], *second]


def two_ways_into_a_mix(table, cards):
    first = yield from table.mix(table.new_cards("abc"))
    second = yield from table.mix([first[0], *table.new_cards("a")])
    third = yield from table.mix([first[1], second[0]])
    yield from table.flip(third[:1])
    cards += [first[2], second[1], *third]


def lowest_card_played(table, cards):
    cards += yield from table.mix(table.new_cards("abcde"))
    hand = cards[:3]
    yield from table.deal({1: hand})

    def lowest(eyes):
        card = min((card for card in hand if eyes.get(card)), key=eyes.get)
        return [Option({"card": card}, shows=(card,))]

    yield from table.ask(1, Question("play", "Play your lowest.", lowest))


def dealt_again_after_a_departure(table, cards):
    cards += yield from table.mix(table.new_cards("abcd"))
    yield from table.deal({0: cards[:1], 2: cards[1:2]})
    yield from table.ask(2, replace(GO_ON, topic="leave"))
    yield from table.flip(cards[1:2])


@pytest.mark.parametrize(
    "script",
    [
        one_deck,
        own_deck_partly_shuffled_again,
        pytest.param(seen_card_mixed_away, marks=pytest.mark.slow),
        pytest.param(two_ways_into_a_mix, marks=pytest.mark.slow),
        lowest_card_played,
        dealt_again_after_a_departure,
    ],
)
def test_samples_are_as_likely_as_the_real_games_that_look_the_same(script):
    game, real, prompts = game_of(script), defaultdict(Counter), {}
    for seed in range(2500):
        local = LocalGame(game, 3, seed)
        if 2 in local.prompts():
            local.leave(2)
        elif 1 in local.prompts():
            local.answer({1: local.prompts()[1].options[0]})
        seen = str([(moment.moves, moment.seen) for moment in local.prompts()[0].history])
        real[seen][truth(local)] += 1
        prompts[seen] = local.prompts()[0]
    # The two likeliest sights, and the rarest, which is the one that says most.
    ranked = sorted(real, key=lambda seen: -real[seen].total())
    for seen in {*ranked[:2], ranked[-1]}:
        rng, expected = Random(0), real[seen]
        sampled = Counter(truth(prompts[seen].sample(rng)) for _ in range(400))
        assert set(sampled) == set(expected)
        ratio = sampled.total() / expected.total()
        chi_square = sum(
            (sampled[deal] - ratio * expected[deal]) ** 2 / (ratio * (sampled[deal] + expected[deal]))
            for deal in expected
        )
        freedom = len(expected) - 1
        assert chi_square <= freedom + 4 * (2 * freedom) ** 0.5


def test_a_hearts_player_has_no_card_of_a_suit_that_they_did_not_follow_and_has_those_passed_to_them():
    local, rng = LocalGame(HEARTS, 4, 2), Random(2)
    play_on(local, rng, moves=36)
    (prompt,) = local.prompts().values()
    hand = local.rules.state.hand
    voids = {
        (played["seat"], trick[0]["face"][1])
        for trick in hand.tricks
        for played in trick
        if played["face"][1] != trick[0]["face"][1] and played["seat"] != prompt.seat
    }
    others = [card for seat, held in hand.held.items() if seat != prompt.seat for card in held]
    passed = [card for card in others if local.eyes(prompt.seat).get(card)]
    assert passed
    assert any(face[1] == suit for face in truth(local, others) for _, suit in voids)
    for _ in range(20):
        sample = prompt.sample(rng)
        assert not any(face[1] == suit for seat, suit in voids for face in truth(sample, hand.held[seat]))
        assert truth(sample, passed) == truth(local, passed)
        assert sorted(truth(sample, others)) == sorted(truth(local, others))


def test_moves_that_no_deal_could_make_legal_are_set_aside():
    def claims_to_hold_nothing(table, cards):
        cards += yield from table.mix(table.new_cards("ab"))
        yield from table.deal({1: cards})

        def options(eyes):
            return [Option({"holds": "a" in map(eyes.get, cards)})]

        yield from table.ask(1, Question("claim", "Do you hold the a?", options))

    local = LocalGame(game_of(claims_to_hold_nothing), 2)
    local.answer({1: Option({"holds": False})})
    assert {truth(local.prompts()[0].sample(Random(seed))) for seed in range(20)} == {("a", "b"), ("b", "a")}


@pytest.mark.parametrize("seed", range(30))
def test_a_deal_is_found_after_any_run_of_partial_mixes(seed):
    def script(table, cards):
        rng = Random(seed)
        deck = yield from table.mix(table.new_cards(str(rng.randrange(25)) for _ in range(30)))
        for _ in range(8):
            yield from table.deal({rng.randrange(2): rng.sample(deck, 3)})
            yield from table.flip(rng.sample(deck, rng.randrange(10)))
            rng.shuffle(deck)
            part = rng.randrange(2, 30)
            deck[:part] = yield from table.mix(deck[:part])
        yield from table.flip(deck[::2])
        cards += deck

    local = LocalGame(game_of(script), 2, seed)
    prompt = local.prompts()[0]
    sample = prompt.sample(Random(0))
    assert sorted(truth(sample)) == sorted(truth(local))
    assert sample.prompts()[0].history == prompt.history


def test_each_of_liars_dice_keeps_its_six_sides():
    local = LocalGame(DICE, 3, 0)
    play_on(local, Random(0), moves=12)
    (prompt,) = local.prompts().values()
    sample = prompt.sample(Random(0))
    dice = [die for dice in sample.rules.dice.values() for die in dice]
    assert len(dice) < 9
    assert {"".join(sorted(truth(sample, die))) for die in dice} == {"123456"}


def test_history_has_each_steps_moves_faces_and_events():
    def script(table, cards):
        cards += yield from table.mix(table.new_cards("ab"))
        yield from table.deal({0: cards[:1], 1: cards[1:]})
        yield from table.ask(1, GO_ON)
        yield from table.show({1: cards[1:]})
        table.emit("shown")

    local = LocalGame(game_of(script), 2)
    mine, theirs = truth(local)
    early = local.prompts()[1]
    local.answer({1: Option({"go": 2})})
    start = (Moment({}, {0: "a", 1: "b"}, []), Moment({}, {}, []))
    assert local.prompts()[0].history == (
        *start,
        Moment({}, {2: mine}, []),
        Moment({1: {"go": 2}}, {}, []),
        Moment({}, {3: theirs}, [{"kind": "shown"}]),
    )
    assert early.history == (*start, Moment({}, {3: theirs}, []))


def test_rules_that_change_a_move_do_not_change_the_history():
    def script(table, cards):
        answer = yield from table.ask(1, Question("", "", lambda eyes: [Option({"list": [1, 2]})]))
        table.emit("took", last=answer.move["list"].pop())

    local = LocalGame(game_of(script), 2)
    play_on(local, Random(0), moves=1)
    assert [local.copy().copy().events, local.copy().events] == [[{"kind": "took", "last": 2}]] * 2
    assert local.prompts()[0].history[1].moves == {1: {"list": [1, 2]}}


def test_a_copy_plays_on_apart_with_the_same_luck_unless_it_gets_a_seed():
    local = LocalGame(find_game("oracle"), 3, 5)
    play_on(local, Random(0), moves=20)
    before, same, other = list(local.events), local.copy(), local.copy(seed=1)
    play_on(same, Random(1))
    play_on(other, Random(1))
    assert local.events == before
    play_on(local, Random(1))
    assert (same.events, same.result, same.decisions) == (local.events, local.result, local.decisions)
    assert other.events != local.events


def test_a_sample_leaves_a_simultaneous_question_open_for_all():
    def script(table, cards):
        yield from table.ask_all(dict.fromkeys(table.seats, GO_ON))
        return Result(())

    table = Table(2, game_of(script), bot=None).run()
    prompt = table.peers[0]._questions.open_prompt(1)
    table.peers[1]._questions.choose(1, 1)
    table.run()
    assert sorted(prompt.sample(Random(0)).prompts()) == [0, 1]
    assert not any(moment.moves for moment in prompt.history)


def test_a_resumed_seat_remembers_cards_that_were_shuffled_and_mixed_away():
    def script(table, cards):
        first = yield from table.mix(table.new_cards("abcdef"))
        yield from table.deal({0: first[:2]})
        cards += yield from table.mix(first[:2])
        own = yield from table.shuffle({0: table.new_cards("123")})
        yield from table.shuffle(own)
        yield from table.ask(0, GO_ON)

    def open_prompt():
        questions = table.run().peers[0]._questions
        return questions.open_prompt(questions._latest_id), questions._latest_id

    table = Table(2, game_of(script), bot=None)
    before, _ = open_prompt()
    history = before.history
    table.start(0)
    prompt, question = open_prompt()
    # The frozen prompt is first read in another thread, after the game has moved on.
    table.peers[0]._questions.choose(question, 0)
    assert open_prompt()[1] > question
    with ThreadPoolExecutor(1) as thread:
        sample = thread.submit(prompt.sample, Random(0)).result()
    assert prompt is not before
    assert prompt.history == history
    assert [len(moment.seen) for moment in history] == [6, 0, 2, 3, 3, 3]
    assert sorted(truth(sample)) == sorted(history[2].seen.values())


def test_freezing_a_prompt_does_not_run_the_rules_again():
    started = []
    game = replace(FOUR, rules=lambda table: started.append(table) or FOUR.rules(table))
    prompt = first_prompt(game)
    prompt._freeze()
    assert len(started) == 1
    assert (len(prompt.history), len(started)) == (1, 2)


def test_a_game_that_cannot_guess_a_sealed_choice_says_so():
    local = LocalGame(game_of(every_secret), 2)
    play_on(local, Random(0), moves=1)
    with pytest.raises(
        InputError, match=r"Seat 1 has sealed a choice, and the game's `Rules\.guess_sealed`"
    ) as error:
        local.prompts()[0].sample(Random(0))
    assert error.value.code == "no-guess"
    assert local.prompts()[0].history[-1].moves == {1: {}}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_ring_arenas_guesses_pass_the_audit_even_against_a_book_of_a_players_own(seed):
    ruleset, rng = RING.ruleset(), Random(seed)
    mage, other = sorted(ruleset["mages"])[:2]
    foreign = [card for card in ruleset["mages"][other]["book"] if card not in ruleset["mages"][mage]["book"]]
    deck = {"mage": mage, "spells": dict.fromkeys(foreign[:12], 1)}
    RING.check_deck(deck, ruleset)
    local = LocalGame(RING, 2, seed, decks=[None, deck])
    local.answer({seat: prompt.options[0] for seat, prompt in local.prompts().items()})
    prompts = [prompt for prompt, _ in play_on(local, rng, moves=250) if prompt.seat == 0]
    books = []
    for prompt in prompts[:: len(prompts) // 6]:
        sample = prompt.sample(rng)
        books += truth(sample, [sample.rules.arena.players[1].book])
        sample.leave(0)
        play_on(sample, rng)
        assert sample.rules.arena.players[1].audit == "passed", sample.findings
    assert set(books[-1]) & set(foreign)
