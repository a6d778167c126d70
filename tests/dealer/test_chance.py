from collections import Counter

from p2parena.dealer import chance
from p2parena.wire.codec import digest


def chi_squared(counts, cells):
    expected = counts.total() / cells
    return sum((counts[cell] - expected) ** 2 / expected for cell in range(cells))


def test_draws_are_uniform_when_one_player_is_honest():
    def draw(number):
        seed = chance.joint_seed(b"table", [bytes(32), digest("honest", number), bytes(32)])
        return chance.uniform(seed, [36, 5, 4])

    draws = [draw(number) for number in range(18_000)]
    # The 99.9th percentiles for 35 and 19 degrees of freedom.
    assert chi_squared(Counter(card for card, _, _ in draws), 36) < 66.6
    assert chi_squared(Counter(4 * second + third for _, second, third in draws), 20) < 43.8


def test_a_large_bound_has_no_modulo_bias():
    # Without rejection the lower half of this range would come up two times in three.
    bound = 2**64 * 2 // 3
    low = sum(number < bound // 2 for number in chance.uniform(b"seed", [bound] * 4000))
    assert 1880 < low < 2120


def test_a_commitment_fits_one_table_and_seat():
    commitments = {chance.secret_commitment(table, seat, b"s") for table in (b"a", b"b") for seat in (0, 1)}
    assert len(commitments) == 4
