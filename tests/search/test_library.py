"""The same abilities from hand-written Prolog, with plain terms."""

import htmlqs
from htmlqs.facts.terms import quote


def test_a_consulted_predicate_can_search(root, site, tmp_path):
    folder = site(a="<p>gull rock <a href=b.html>b</a>", b="<p>tern")
    (tmp_path / "own.pl").write_text(
        f"""
        :- use_module({quote(str(root / "prolog" / "services"))}).
        hit(Url, First, Near) :-
            page_search([gull, auk], Url), page_mentions(Url, 'gull r*'),
            \\+ page_mentions(Url, tern),
            page_relevance(Url, gull, Score), Score > 0, page_rank(Url, Rank), Rank < 0.5,
            page_collected(Url, _), page_keywords(Url, [First|_]),
            cooccurring_words(gull, 1, [Near]),
            object_placed(['Left'=0, 'Top'=0, 'Right'=2, 'Bottom'=2], left,
                          ['Left'=3, 'Top'=0, 'Right'=5, 'Bottom'=2]).
        """
    )
    answers = htmlqs.query("hit($U, $F, $N)", folder, consult=tmp_path / "own.pl")
    assert answers == [{"U": (folder / "a.html").as_uri(), "F": "gull", "N": "rock"}]
