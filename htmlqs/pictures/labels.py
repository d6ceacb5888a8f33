"""What the detector's labels mean: its `mouse` and its `kite` are no animals."""

_ANIMALS = ("bird", "cat", "dog", "horse", "sheep", "cow", "elephant", "bear", "zebra", "giraffe")
_FOODS = (
    "banana", "apple", "sandwich", "orange", "broccoli", "carrot", "hot dog", "pizza", "donut",
    "cake",
)  # fmt: skip
_TERMS = {
    "stop sign": "street sign",
    "sports ball": "ball",
    "wine glass": "wineglass",
    "potted plant": "pot plant",
    "cell phone": "cellphone",
}


def topics_of(label: str) -> list[str]:
    """The WordNet topics in which a label's meaning lies."""
    if label == "person":
        return ["top"]
    if label in _ANIMALS:
        return ["animal"]
    if label in ("traffic light", "stop sign"):
        return ["sign"]
    if label == "potted plant":
        return ["plant"]
    return ["food"] if label in _FOODS else ["artifact"]


def wordnet_term(label: str) -> str:
    """The few labels that WordNet lacks go by their nearest term."""
    return _TERMS.get(label, label)
