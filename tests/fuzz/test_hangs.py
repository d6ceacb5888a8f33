"""Short texts on which a careless step takes hours."""

from tests.fuzz.targets import htmlql, wql


def test_alternatives_nested_thirty_deep():
    assert htmlql("$U : {$X}, " + "($U : {a} ; " * 30 + "$U : {$X}" + ")" * 30)
    assert wql('Select D.URL Where D mentions "' + "(a or " * 30 + "b" + ")" * 30 + '"')


def test_a_relaxation_that_breaks_off_in_spaces():
    assert wql('Select D.URL Where D mentions "s-like(' + " " * 50_000 + '"')
