import pytest

import htmlqs
from htmlqs.errors import QueryError, UsageError


@pytest.mark.parametrize(
    ("query", "message", "pointed_at"),
    [
        ("o : {$Nmae} :- {*A=>$Name}", "nothing binds $Nmae; did you mean $Name?", "$Nmae"),
        (
            "o : {$X} :- {!A=>$X}",
            "nothing binds $X: a variable inside a negation is local to it",
            "$X",
        ),
        ("o : {$X} :- ({A=>$X} ; {B=>$Y})", "nothing binds $X on every side of the ;", "$X"),
        ("{A=>$X}, $Y > 1", "nothing binds $Y", "$Y"),
        ("$X = $Y, $Y = $X", "$Y is needed before anything can bind it", "$Y"),
        (
            "{A=>$X}, $Y = lowr($X)",
            "there is no function called lowr; did you mean lower?",
            "lowr($X)",
        ),
        ("{A=>$X}, $Y = lower($X, a)", "lower is called as lower(text)", "lower($X, a)"),
        (
            "ports : {a}. o : {$X} :- port : {$X}",
            "there is no head or file called port; did you mean ports?",
            "port",
        ),
        (
            "a : {$X} :- {A=>$X}, !b : {$X}. b : {$X} :- a : {$X}",
            "a depends on itself through negation, which needs all of b first; "
            "the cycle is a -> b -> a",
            "b : {$X}",
        ),
        (
            "a : {count($X)} :- a : {$X}",
            "a depends on itself through an aggregate, which needs all of a first; "
            "the cycle is a -> a",
            "a : {$X}",
        ),
        (
            "a : {$X} :- a : {$X}, limit(2)",
            "a depends on itself through limit, which needs all of a first; the cycle is a -> a",
            "a : {$X}",
        ),
        (
            "a : {K=>{$X}} :- a : {K=>$X}",
            "a depends on itself through a whole gathered set or a negated member, which needs all "
            "of a first; the cycle is a -> a",
            "a : {K=>$X}",
        ),
    ],
)
def test_a_mistake_is_named_and_pointed_at(query, message, pointed_at):
    with pytest.raises(QueryError) as raised:
        htmlqs.explain(query)
    [(text, span)] = raised.value.mistakes
    assert (text, query[span.start : span.end]) == (message, pointed_at)


def test_the_mistakes_of_several_rules_come_together():
    with pytest.raises(QueryError) as raised:
        htmlqs.explain("a : {$X} :- {A=>$Y}.\nb : {$Z} :- {A=>$Y}.")
    assert str(raised.value).count("^^") == 2


def test_a_parameter_that_the_query_lacks_is_refused():
    with pytest.raises(UsageError, match="no \\$Prot; did you mean Port"):
        htmlqs.explain("{*A=>$Port}", params={"Prot": "x"})
