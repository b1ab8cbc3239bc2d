from hashlib import sha256

from bridge.net.address import Address
from bridge.net.private_values import PrivateValues
from bridge.ui.lcars.masking import Mask


def knowing(*addresses):
    known = PrivateValues()
    known.add(map(Address.parse, addresses))
    return known.mask()


def test_known_values_are_hidden_and_their_lookalikes_are_not():
    mask = knowing("10.1.2.3:80", "helm:2222")
    assert mask.text("10.1.2.3, HELM:2222, me@helm, -p 80") == "••••••••, •••••••••, me•••••, •••••"
    for text in ("10.1.2.34", "Stardate 47.1.2.3", "The helm has 80%", "envoy@court"):
        assert mask.text(text) == text


def test_a_token_is_known_by_its_hash_in_any_case_and_amid_other_letters():
    token = "abcdefghijklmnopqrstuvwx"
    mask = Mask(digests=frozenset([sha256(token.encode()).hexdigest()]))
    assert mask.data({"log": [f"use{token.upper()}now", token[::-1], 3]}) == {
        "log": [f"use{'•' * 24}now", token[::-1], 3]
    }
