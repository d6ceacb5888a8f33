"""similar, cooccurring, is_a and s_like."""

import pytest

import htmlqs
from htmlqs.pictures.labels import topics_of, wordnet_term
from htmlqs.search.wordnet import TOPICS


def terms(call, *sources):
    answers = htmlqs.query(f"$T in {call}", *sources)
    return [row["T"] for row in answers], answers.notes


def test_similar_gives_the_nearest_terms_that_occur(site, lexicon):
    folder = site(a="<p>An automobile, a motor vehicle and a banana", b="<p>A taxi, a car, a truck")
    found, notes = terms('similar("Cars", 9)', folder)
    assert found[0] == "automobile" and set(found[1:3]) == {"motor vehicle", "taxi"}
    assert "truck" in found[3:] and not {"car", "banana", "auto"} & set(found)
    assert notes == [f"similar('Cars'): {', '.join(found)}"]
    assert terms('similar("car", 1)', folder)[0] == ["automobile"]
    assert terms('similar("zzyzzx", 3)', folder)[0] == []
    assert len(htmlqs.query('mentions($U, similar("car", 1)) == 1', folder)) == 1


def test_cooccurring_keeps_common_words_out(site):
    folder = site(
        a="<p>The boat left the harbour with its crew. Welcome aboard.",
        b="<p>The boat and the crew are in the harbour. Welcome.",
        c="<p>The harbour has one boat. Welcome.",
        d="<p>Welcome to our train.",
        e="<p>Welcome to our station.",
    )
    assert terms('cooccurring("boat", 2)', folder) == (
        ["harbour", "crew"],
        ["cooccurring('boat'): harbour, crew"],
    )
    assert not {"the", "welcome", "boat"} & set(terms('cooccurring("boat", 99)', folder)[0])


def test_a_count_must_be_a_whole_number(site):
    with pytest.raises(htmlqs.UsageError, match="whole number"):
        terms('cooccurring("boat", 1.5)', site(a="<p>boat"))


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        ('is_a("dog", "animal")', 1),
        ('is_a("Geese", "birds")', 1),
        ('is_a("hot dog", "food")', 1),
        ('is_a("teacher", "person")', 1),
        ('is_a("Paris", "city")', 1),
        ('is_a("zzyzzx", "zzyzzx")', 1),
        ('is_a("animal", "dog")', 0),
        ('is_a("dog", "person")', 0),
        ('is_a("", "dog")', 0),
        ('is_a("mouse", "animal")', 1),
        ("is_a({Label=>mouse}, animal)", 0),
        ("is_a({Label=>mouse}, device)", 1),
        ('s_like("dog", "puppy")', 1),
        ('s_like("couch", "sofa")', 1),
        ('s_like("car", "truck")', 1),
        ('s_like("big", "large")', 1),
        ('s_like("dog", "car")', 0),
        ('s_like("person", "animal")', 0),
    ],
)
def test_wordnet_relations(lexicon, call, wanted):
    assert htmlqs.query(f"$A = {call}") == [{"A": wanted}]


def test_the_first_and_last_entries_are_found(lexicon):
    assert lexicon.senses("'hood") and lexicon.senses("zyrian")


LABELS = {
    "person": "person",
    "animal": "bird cat dog horse sheep cow elephant bear zebra giraffe",
    "vehicle": "bicycle car motorcycle airplane boat truck",
    "food": "banana apple sandwich orange broccoli carrot hot_dog pizza donut cake",
    "plant": "potted_plant",
    "communication": "traffic_light stop_sign",
    "artifact": """bus train fire_hydrant parking_meter bench backpack umbrella handbag tie suitcase
        frisbee skis snowboard sports_ball kite baseball_bat baseball_glove skateboard surfboard
        tennis_racket bottle wine_glass cup fork knife spoon bowl chair couch bed dining_table
        toilet tv laptop mouse remote keyboard cell_phone microwave oven toaster sink refrigerator
        book clock vase scissors teddy_bear hair_drier toothbrush""",
}


def test_each_label_of_the_detector_is_of_its_own_kind(lexicon):
    wrong = []
    for kind, labels in LABELS.items():
        for label in (name.replace("_", " ") for name in labels.split()):
            topics = [TOPICS[topic] for topic in topics_of(label)]
            kinds = {kind, "animal", "person"}
            if {k for k in kinds if lexicon.is_a(wordnet_term(label), k, topics)} != {kind}:
                wrong.append(label)
    assert wrong == []


def test_without_wordnet_one_line_says_how_to_get_it(cli, tmp_path):
    done = cli("query", '$A = is_a("dog", "animal")', status=1, env={"WNSEARCHDIR": str(tmp_path)})
    assert "apt install wordnet-base" in done.stderr and done.stderr.count("\n") == 1
