"""What each piece of HTML-QL's syntax parses to."""

import json
import random
from decimal import Decimal

import pytest

from htmlqs.languages.htmlql import constant, containing, is_complete, parse
from htmlqs.rules import form
from htmlqs.rules.form import Node, walk


def sketch(node):
    """A tree in few characters: texts are quoted, numbers bare, addresses after `@`."""
    match node:
        case form.Var(name):
            return f"${name}"
        case form.Anything():
            return "$"
        case form.Const(value):
            return repr(value) if isinstance(value, str) else str(value)
        case form.Address(text):
            return f"@{text}"
        case form.SetTerm(members):
            return f"{{{' '.join(map(sketch, members))}}}"
        case form.Call(name, args):
            return f"{name}{sketch(args)}"
        case Node():
            parts = (sketch(getattr(node, field)) for field in node.fields if field != "span")
            return f"{type(node).__name__.removesuffix('Term')}({' '.join(parts)})"
        case tuple():
            return f"({' '.join(map(sketch, node))})"
    return repr(node)


def body(text):
    program = parse(text)
    assert not program.rules
    return sketch(program.question.body)[1:-1]


def matched(text):
    return parse(f"$U : {text}").question.body[0].term


def head(text):
    return parse(f"out : {text} :- $U : $X").rules[0].head


def value(text):
    return parse(f"$X = {text}").question.body[0].value


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("border \xa0 countries", "'border countries'"),
        ("{Côte d'Ivoire, 's-Heer, 't Zand}", """{"Côte d'Ivoire" "'s-Heer" "'t Zand"}"""),
        ("{stops (3), Korea (north, south)}", "{'stops (3)' 'Korea (north, south)'}"),
        ("{1,234, 2020,2021, 007}", "{'1,234' '2020' '2021' '007'}"),
        ("{Germany 1,167 km}", "{'Germany 1,167 km'}"),
        ("{12:30, Yahoo!, a@b.test}", "{'12:30' 'Yahoo!' 'a@b.test'}"),
        ("{$5, 50%, St. Malo.}", "{'$5' '50%' 'St. Malo.'}"),
        ("{Fare:=>$F}", "{Attr('Fare:' $F)}"),
        ("St. Malo.", "'St. Malo'"),
        (r'"a\"b\\\n\t\u00e9\d\ud83d\ude00"', repr('a"b\\\n\té\\d😀')),
        ("{“a, b”, 'c, d', ‘it’s’, \"“e”\"}", "{'a, b' 'c, d' 'it’s' '“e”'}"),
        ("{$, *, $_, *=>$, a=>*}", "{$ $ $ Attr($ $) Attr('a' $)}"),
        ("~night ferry", "Contains(('night ferry'))"),
        ('~"from $A to *"', "Contains(('from ' $A ' to ' $))"),
        ("{~from $A to *}", "{Contains(('from ' $A ' to ' $))}"),
        (r'~"\$A \* $5 \\$B"', r"Contains(('$A * $5 \\' $B))"),
        ("{*~border countries=>$C}", "{Deep(Attr(Contains(('border countries')) $C))}"),
        ("{$L<$U>, L<>, <a b.html>}", "{Link($L $U) Link('L' $) Link($ @a b.html)}"),
        ('<~".pdf">', "Link($ Contains(('.pdf')))"),
        ("<http://a.test/?b=1,2&c=>", "Link($ @http://a.test/?b=1,2&c=)"),
        ("a<u><v>", "Link(Link('a' @u) @v)"),
        ("Redirect=><$U>", "Attr('Redirect' Link($ $U))"),
        ("$X=>$Y=>$Z", "Attr($X Attr($Y $Z))"),
        ("(a=>b)=>c", "Attr(Attr('a' 'b') 'c')"),
        ("[a, $B]", "Tuple(('a' $B) False)"),
        ("[a, ...]", "Tuple(('a') True)"),
        ("{!*a=>b, c,}", "{Absent(Deep(Attr('a' 'b'))) 'c'}"),
        ("*a=>*b", "{Deep(Attr('a' {Deep('b')}))}"),
        ("$X@a=>b", "Whole($X Attr('a' 'b'))"),
        ("{$X@*a=>b}", "{Deep(Whole($X Attr('a' 'b')))}"),
        ("{¬a⇒$L⟨$U⟩}", "{Absent(Attr('a' Link($L $U)))}"),
    ],
)
def test_matched_terms(text, tree):
    assert sketch(matched(text)) == tree


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("{Total=>SUM($P)}", "{Attr('Total' Aggregate('sum' $P False))}"),
        ("count(distinct $X)", "Aggregate('count' $X True)"),
        ("{$N * 2, 2 * $N, -$N, ($N + 1) / 2.10}", "{*($N 2) *(2 $N) neg($N) /(+($N 1) 2.10)}"),
        ("{7, -2.5, 007, 2.10, 1,234, -0}", "{7 -2.5 '007' '2.10' '1,234' '-0'}"),
        ("{555-1234, 1/2, 2020-01-02, (3)}", "{'555-1234' '1/2' '2020-01-02' '(3)'}"),
        ("{stops (3)=>$X<page($U)>}", "{Attr('stops (3)' Link($X page($U)))}"),
        ("{http://a.test/b}", "{@http://a.test/b}"),
    ],
)
def test_heads(text, tree):
    assert sketch(head(text)) == tree


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("1+2*3-4", "-(+(1 *(2 3)) 4)"),
        ("$A-1", "-($A 1)"),
        ("-$A MOD 2", "mod(neg($A) 2)"),
        ("1,234.50", "1234.50"),
        ("2020-01-02", "'2020-01-02'"),
        ("£40 * $N", "*('£40' $N)"),
        ("$40", "'$40'"),
        ("Timor-Leste", "'Timor-Leste'"),
        ("Holy See (Vatican City)", "'Holy See (Vatican City)'"),
        ("concat(http://a.test/b_(c), <d.html>, e)", "concat(@http://a.test/b_(c) @d.html 'e')"),
        ("https://a.test/b.", "@https://a.test/b"),
        ("Length ($Y)", "length($Y)"),
        ("max($A, 0)", "max($A 0)"),
        ("count($Q)", "Aggregate('count' $Q False)"),
    ],
)
def test_expressions(text, tree):
    assert sketch(value(text)) == tree


def test_numbers_are_exact():
    assert [type(value(text).value) for text in ("7", "0.1", "9" * 5000)] == [int, Decimal, Decimal]


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("http://a.test:81/~b : $X", "Match(@http://a.test:81/~b $X)"),
        ("https://a.test/Help:Fares: {a}", "Match(@https://a.test/Help:Fares {'a'})"),
        ("localhost:8000/a : {a}", "Match(@localhost:8000/a {'a'})"),
        ("~/a.html:{a}", "Match(@~/a.html {'a'})"),
        ('"my page" : {a}', "Match(@my page {'a'})"),
        ("?- ports : {a}.", "Match(@ports {'a'})"),
        ("ports : {$}", "Match(@ports {$})"),
        ("main($U) : $X", "Match(main($U) $X)"),
        ("{a}", "Match($_Page {'a'})"),
        ("$P@{a}", "Match($_Page Whole($P {'a'}))"),
        ("*Born in Kent=>$F", "Match($_Page {Deep(Attr('Born in Kent' $F))})"),
        ("TODS<$U>, !{a}", "Match($_Page {Link('TODS' $U)}) Not((Match($_Page {'a'})))"),
        ("$A!=$B,$A<$B,$A>1", "Compare('!=' $A $B) Compare('<' $A $B) Compare('>' $A 1)"),
        ("$A ≤ 1, $A ≠ 2, $A !== b", "Compare('<=' $A 1) Compare('!=' $A 2) Compare('!==' $A 'b')"),
        ("($A + 1) * 2 === 4", "Compare('===' *(+($A 1) 2) 4)"),
        ("!($A == 1, $B == 2)", "Not((Compare('==' $A 1) Compare('==' $B 2)))"),
        ("(a : $X ; b : $X, c : $X)", "Either(((Match(@a $X)) (Match(@b $X) Match(@c $X))))"),
        ("Optional($U : Dover)", "Optional((Match($U 'Dover')) True)"),
        ("first($U : $X)", "First((Match($U $X)))"),
        ("first($L) == a", "Compare('==' first($L) 'a')"),
        ("!$X IN {a, b}", "Not((Member($X {'a' 'b'})))"),
        ("North Sea in $S", "Member('North Sea' $S)"),
        ('$L<$U> in css($P, "a")', "Member(Link($L $U) css($P 'a'))"),
        ("[$A, b] in $S", "Member(Tuple(($A 'b') False) $S)"),
        ("subset({a}, $S)", "Holds(subset({'a'} $S))"),
        ("order(count($Q), DESC), limit($N)", "Order(Aggregate('count' $Q False) True) Limit($N)"),
    ],
)
def test_conditions(text, tree):
    assert body(text) == tree


QUERY = """\
% Ports, and their other names.
alias : [US, United States]
ports.csv : {Name=>$N} :-
    % The index lists them.
    index.html : {*Routes=>{<$U>}},
    $U : {Title=>$N, *Sailings=>"night"}, $N != Dover
far : $N :- ports.csv : {Name=>$N}. near : Calais.
far : $N
"""


def test_rules_facts_and_a_question():
    program = parse(QUERY, "ports.hql")
    assert [(rule.name, len(rule.body)) for rule in program.rules] == [
        ("alias", 0),
        ("ports.csv", 3),
        ("far", 1),
        ("near", 0),
    ]
    assert sketch(program.question.body) == "(Match(@far $N))"
    assert (program.text, program.origin) == (QUERY, "ports.hql")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + QUERY.replace("\n", "\r\n"),
        QUERY.replace(" ", "\xa0"),
        QUERY.replace("    ", "\t"),
        QUERY.replace('"night"', "“night”").replace("=>", "⇒").replace("!=", "≠"),
    ],
    ids=["bom and crlf", "no-break spaces", "tabs", "typeset"],
)
def test_a_query_as_people_save_it(saved):
    ours, theirs = parse(QUERY), parse(saved)
    assert sketch((ours.rules, ours.question)) == sketch((theirs.rules, theirs.question))


def test_a_link_with_no_label_can_be_a_fact():
    assert sketch(parse("seed : <a.html>").rules) == "(Rule('seed' Link($ @a.html) ()))"
    assert parse("seed : Home<>").question


def test_spans_cover_their_text():
    text = 'a : {sum($P)} :- $U : {*fare =>~"£$P", x<u> }, $P + 1 > 2'
    spans = [text[slice(*node.span)] for node in walk(parse(text).rules)]
    assert spans[:6] == [text, "{sum($P)}", "sum($P)", "$P", text[17:45], "$U"]
    assert spans[7:11] == ['*fare =>~"£$P"', 'fare =>~"£$P"', "fare", '~"£$P"']
    assert spans[11:] == ["$P", "x<u>", "x", "u", "$P + 1 > 2", "$P + 1", "$P", "1", "2"]


def test_the_acceptance_queries_parse(shared):
    texts = [path.read_text() for path in (shared / "cases/queries").glob("*.hql")]
    for name in "awkward-pages.json", "real-sites.json":
        calls = [case["args"] for case in json.loads((shared / "cases" / name).read_text())]
        texts += [args[3] for args in calls if args[0] == "query" and args[3] != "-f"]
    assert len(texts) > 20
    assert all(program.rules or program.question for program in map(parse, texts))


@pytest.mark.parametrize(
    "text", ["a : $X :-", "$U : {a,\n", "$U : {a},", "(a : $X", "$X = 1 +", "$U :"]
)
def test_incomplete(text):
    assert not is_complete(text)


@pytest.mark.parametrize("text", ["", "% note", "$U : {a}", "a : b.", "{a}}", '{"a', "{a=$X"])
def test_complete(text):
    assert is_complete(text)


def test_constants_are_bare_where_they_can_be():
    texts = ["Adult fare", "stops (3)", "£32", "a, b"]
    assert list(map(constant, texts)) == [*texts[:3], '"a, b"']
    assert containing("5* for $A") == r'~"5\* for \$A"'


def test_any_text_can_be_a_constant():
    draw = random.Random(0)
    pieces = [
        *"\"\\'$*~!<>{}[](),.:;%@=-/ \n\x1b\xa0“é1",
        "a",
        " in ",
        " mod ",
        "first",
        " (",
        "http://",
    ]
    pieces += ["b", "c d", "\\u0041", "distinct "]
    for _ in range(3000):
        text = "".join(draw.choices(pieces, k=draw.randrange(1, 5)))
        written = constant(text)
        lone = parse(f"{written}=>$X").question.body[0].term.members[0].name
        found = (lone, matched(written), matched(f"{{{written}}}").members[0])
        assert [term.value for term in found] == [text] * 3
        assert matched(containing(text)).pieces == (text,)
