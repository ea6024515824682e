from evidencepack.core.stats.draws import draws, splitmix64


def test_the_generator_gives_the_published_outputs_of_splitmix64():
    assert splitmix64(1234567, 3).tolist() == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_a_draw_is_the_remainder_of_an_output():
    assert draws(1234567, 3, 1_000).tolist() == [317, 973, 423]
