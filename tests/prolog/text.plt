:- module(test_text, []).
:- encoding(utf8).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/values/text').

:- begin_tests(text).

test(equal, [forall(member(A-B,
        [ 'Adult Fare'-'adult fare', ' a \t\n b '-'a b', 'Price:'-price, 'Prix\u00A0:'-prix,
          'Price: '-price, 'ÉTÉ'-'e\u0301te\u0301', 'Straße'-'STRASSE', 'STRAẞE'-strasse,
          'ﬁsh'-fish, 'ＡＢ１：'-ab1, 'd’Ivoire'-'d\'ivoire', '“a”'-'"a"', 'ΟΔΟΣ'-'οδος',
          'hy\u00ADphen'-hyphen, '\u00AD'-'', 'a\0\B'-'A\0\b', 'É\0\'-'é\0\', 'e\u2011mail'-'e-mail',
          'a\u0323\u0307'-'a\u0307\u0323', 'ｶﾞ'-'ガ', 'É\uFFFE'-'é\uFFFE', '𐐀'-'𐐨'
        ])), X == Y]) :-
    fold(A, X),
    fold(B, Y).

test(different, [forall(member(A-B,
        [ '10²'-'102', 'H₂O'-h2o, 'é'-e, 'a b'-ab, 'a:b'-ab, (:)-'', 'std::'-std, '1½'-'11⁄2',
          'a\0\b'-'a\0\c', 'a\0\'-a, '😀'-'😁'
        ])), true(X \== Y)]) :-
    fold(A, X),
    fold(B, Y).

test(contains, forall(member(Text-Pattern,
        [ 'The Night  Ferry.'-['night ferry'], 'fares'-[fare, gap(_)], 'airfare'-[gap(_), fare],
          'fares and a fare'-[fare], '東京都に住む'-['京都'], 'iPhoneを買う'-[iphone], 'a'-[''],
          'CAFÉ noir'-['cafe\u0301'], link('Next page', u)-[next], 'Price'-['price:'],
          'Price: 5'-['price:'], 'a (b)'-['(b)'], 'x\0\y'-[y], 12-['12'], 'a b'-[a, ' ', b],
          'border countries (9)'-['border countries'], 'Java™'-[java], ''-[gap(_)],
          'TITLE'-[title], 'a \u1C90'-['\u1C90']
        ]))) :-
    contains(Text, Pattern).

test(lacks, [forall(member(Text-Pattern,
        [ 'fares'-[fare], 'airfare'-[fare], 'airfares'-[fare, gap(_)], 'café'-[cafe],
          'café'-[cafe, gap(_)], 'étage'-[tage], 'Москва'-['моск'], '12km'-[km], '각'-['가'],
          'b a'-[a, gap(_), b], 'from to'-['from ', capture(_), ' to'], 'a:'-['a:', capture(_)],
          'Price 5'-['price:'], 'Price'-[capture(_), :], no(value)-[gap(_)], ' '-[capture(_)],
          'a b'-[capture(X), ' ', capture(X)], 'work_mem'-[work]
        ])), fail]) :-
    contains(Text, Pattern).

test(capture, [forall(member(Text-Pattern-Expected,
        [ 'Sail From Dover To Calais to Ostend'-['from ', capture(A), ' to ', gap(_)]-'Dover',
          'CIA -- Holy See (Vatican City)'-['-- ', capture(A)]-'Holy See (Vatican City)',
          'Europe :: Côte d’Or — The World'-[':: ', capture(A), ' — the world']-'Côte d’Or',
          '  Groß\u00A0 ﬁ\u00ADn  =  Maß  Band  '-['=', capture(A)]-'Maß  Band',
          '  Groß\u00A0 ﬁ\u00ADn  =  Maß'-[capture(A), '=']-'Groß\u00A0 ﬁ\u00ADn',
          'about 12 km or 7 km'-[capture(A), ' km']-'about 12', 'a\0\b=c'-[capture(A), =]-'a\0\b',
          'Price: 5'-[capture(A), :]-'Price', 'v1.2'-[v, capture(A)]-'1.2',
          'one two'-[capture(A), gap(_)]-one, 'Ab = aB'-[capture(A), =, capture(A)]-'Ab',
          comma('ab 1.234,5 €')-['ab ', capture(A)]-comma('1.234,5 €')
        ])), A == Expected]) :-
    contains(Text, Pattern).

test(work_is_linear, true(Result \== inference_limit_exceeded)) :-
    findall('a é ', between(1, 5000, _), Pieces),
    atomic_list_concat(Pieces, Text),
    Pattern = [a, gap(_), a, capture(_), a, gap(_), a, capture(_), b],
    call_with_inference_limit(\+ contains(Text, Pattern), 500_000, Result).

:- end_tests(text).
