"""PUFFIN2 has no published vectors, so the model is held to what the thesis says of the cipher."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slicecrypt.check import puffin2
from slicecrypt.support.errors import InputError


def test_the_sbox_and_the_permutation_are_involutions():
    assert [puffin2.SBOX[y] for y in puffin2.SBOX] == list(range(16))
    assert [puffin2.PERMUTATION[n - 1] for n in puffin2.PERMUTATION] == list(range(1, 65))


def test_no_two_outputs_of_an_sbox_meet_in_the_next_round():
    for n in range(0, 64, 4):
        assert len({(place - 1) // 4 for place in puffin2.PERMUTATION[n : n + 4]}) == 4


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.binary(min_size=10, max_size=10), st.binary(min_size=8, max_size=8))
def test_decryption_undoes_encryption(key, block):
    assert puffin2.decrypt(key, puffin2.encrypt(key, block)) == block
    assert puffin2.decryption_key(puffin2.decryption_key(key)) == key


def test_every_bit_of_the_key_and_the_block_changes_the_result():
    inputs = [bytes(18), *((1 << bit).to_bytes(18) for bit in range(144))]
    assert len({puffin2.encrypt(both[:10], both[10:]) for both in inputs}) == 145


@pytest.mark.parametrize(
    ("key", "block", "message"), [(16, 8, "key is 10 bytes"), (10, 16, "block is 8 bytes")]
)
def test_a_wrong_length_is_refused(key, block, message):
    with pytest.raises(InputError, match=message):
        puffin2.encrypt(bytes(key), bytes(block))
