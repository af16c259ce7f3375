"""Suites keep their bytes only while these stay as they are."""

from hashlib import blake2b

from casegen.core.hashing import KeyedRandom, digest, first_roll, key_of


def test_each_choice_hashes_the_key_and_its_own_number_even_after_one_that_was_no_choice():
    rng = KeyedRandom("key", 7)
    assert rng.below(1) == 0
    assert rng.below(2**128) == int(blake2b(b"key\x1f7\x1f2", digest_size=16).hexdigest(), 16)


def test_the_short_ways_agree_with_the_long():
    assert first_roll("键", "slot") % 10**9 == KeyedRandom("键", "slot").below(10**9)
    assert digest(key_of(0, "F1"), 3) == digest(0, "F1", 3)
