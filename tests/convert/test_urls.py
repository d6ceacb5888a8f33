"""The resolver's shortcuts give what the WHATWG rules give."""

from random import Random

from htmlqs.urls import normalise, resolve

PARTS = [
    *"ab0A.-/?#%=&@:~ '",
    "..",
    "//",
    "%2e",
    "xn--",
    ".test",
    "é",
    "http://",
    "https://a.test/",
]


def test_shortcuts_agree_with_the_rules():
    random, base = Random(0), "https://ferry.test/a/b.html?c"
    for _ in range(5000):
        start = random.choice(["", "https://", "http://a.test/"])
        reference = start + "".join(random.choices(PARTS, k=random.randrange(7)))
        assert resolve(reference, base) == normalise(reference, base), reference
