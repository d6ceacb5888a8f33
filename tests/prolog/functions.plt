:- module(test_functions, []).
:- encoding(utf8).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/values/functions').

gives(Call, Result) :-
    (   call(Call, Found)
    ->  printed(Found, Result)
    ;   Result = nothing
    ).

printed(amount(Number, _), Printed) => Printed = Number.
printed(marked(Text, Value), Printed), compound(Value) => Printed = Text.
printed(Object, Printed) => Printed = Object.

:- begin_tests(functions).

test(arithmetic, [forall(member(Call-Expected,
        [ fn_add('$0.10', '0.20')-3r10, fn_subtract('5 km', 7)-(-2), fn_multiply('1.5', 2)-3,
          fn_divide(1, 3)-1r3, fn_divide(1, '0')-nothing, fn_mod(-7, 3)-2, fn_mod('5.5', 2)-3r2,
          fn_mod(1, 0)-nothing, fn_negate('3')-(-3), fn_add(a, 1)-nothing, fn_abs('−2')-2,
          fn_add(no(value), a)-no(value), fn_round('2.5')-3, fn_round('-1.005', 2)-(-101r100),
          fn_round(1250, -2)-1300, fn_number('4 million')-4000000, fn_number(a)-nothing,
          fn_date('Jan 3, 2027')-'2027-01-03', fn_subtract('1 March 2024', '2024-02-01')-29,
          fn_add('2026-12-31', 3)-'2027-01-03', fn_subtract('2027-01-03', 1r2)-'2027-01-02T12:00:00',
          fn_add('2026-12-31', '1e30')-nothing
        ])), Result == Expected]) :-
    gives(Call, Result).

test(units, [forall(member(Call-Expected,
        [ fn_add('5 km', '900 m')-'5.9 km', fn_add('£3', '50p')-'£3.50', fn_subtract('50c', '€3')-'-250¢',
          fn_add('1 h 40 min', '5 min')-'105 min', fn_divide('5 km', '500 m')-10, fn_multiply('£8', '25%')-200,
          fn_multiply('60 km/h', '30 min')-30, fn_multiply('£5/kg', '500 g')-5r2, fn_add('2 h', '45m')-'2.75 h',
          fn_number('2 mi', m)-402336r125, fn_number('3 kg', km)-nothing, fn_number('3', km)-nothing,
          fn_number('50p', '£')-1r2, fn_number('$2 bn', '$ million')-2000, fn_number('3 million', thousand)-3000,
          fn_number('1 ha', 'sq m')-10000, fn_number('1 GB', 'MB')-1000, fn_number('3 boxes', box)-3,
          fn_number('5 pounds', 'GBP')-5, fn_number('10 m/s', 'km/h')-36, fn_number('1 l', 'cubic cm')-1000,
          fn_add('2024-01-31', '1 month')-'2024-02-29', fn_add('2024-01-01', '2 weeks')-'2024-01-15',
          fn_add('2024-01-01', '36 h')-'2024-01-02T12:00:00', fn_add('2024-01-01', '3 km')-nothing,
          fn_subtract('1:05 pm', '11:00')-'125 min', fn_add('23:30', '45 min')-'00:15:00',
          fn_date('03/04/24', 'DMY')-'2024-04-03', fn_date(marked('03/04/24', dmy), mdy)-'2024-03-04',
          aggregate_of(max, ['900 m', '5 km'])-'5000 m', aggregate_of(sum, ['$ 5', '7', '0 kg'])-12,
          aggregate_of(sum, ['1 vote', '2 votes'])-3, aggregate_of(max, ['03/04/2024', '01/05/2023'])-'03/04/2024'
        ])), Result == Expected]) :-
    gives(Call, Result).

test(stops, [forall(member(Call,
        [ fn_add('£3', '$4'), fn_add('5 MM', '3'), fn_add('1 h 40 min', 5), fn_date('03/04/2024'),
          fn_subtract('03/04/2024', '2024-01-01'), aggregate_of(sum, ['5 km', '900 m', '2']),
          aggregate_of(avg, ['1.2m', '900k']), aggregate_of(max, ['03/04/2024', '01/05/2024'])
        ])), throws(htmlqs(values(_)))]) :-
    call(Call, _).

test(huge_number, throws(htmlqs(limit(_)))) :-
    Big is 10^500,
    fn_multiply(Big, Big, _).

test(texts, [forall(member(Call-Expected,
        [ fn_text(attr(a, b, ': '))-'a: b', fn_text(no(value))-no(value), fn_lower('AB')-ab,
          fn_lower('ÉCOLE ΟΔΟΣ')-'école οδος', fn_upper('straße é\0\')-'STRASSE É\0\',
          fn_trim('\u00A0 a b\n')-'a b', fn_length('é😀')-2, fn_concat([a, 1r2, link(b, u)])-'a0.5b',
          fn_concat([a, no(value)])-no(value), fn_join([a, b])-'a, b', fn_join(set([a, b]), /)-'a/b',
          fn_split(' a\tb  c')-[a, b, c], fn_split('a | b||c', '|')-[a, b, '', c], fn_split('', x)-[],
          fn_split(comma('1,5/2'), /)-[comma('1,5'), '2'], fn_parts(['a, b.', c])-[a, b, c],
          fn_coalesce([no(value), ' ', [], b, c])-b, fn_coalesce([''])-no(value),
          fn_label(link(a, u))-a, fn_label(a)-nothing, fn_name([attr(a, b, ' ')])-a,
          fn_value(element(1, attr(a, b, ' ')))-b, fn_value(a)-nothing
        ])), Result == Expected]) :-
    gives(Call, Result).

test(regular_expressions, [forall(member(Call-Expected,
        [ fn_extract('é1 東22', '\\d+')-['1', '22'], fn_extract('é=1, ü=2', '(\\w)=(\\d)')-['é', 'ü'],
          fn_extract(ab, x)-[], fn_extract('b ac', '(a)c|b')-[a], fn_extract('é1é22', '\\d*')-['1', '22'],
          fn_extract('a=1', '(?<z>\\w)=(?<b>\\d)')-[a], fn_extract('a\0\b', '.b')-['\0\b'],
          fn_extract(comma('ab 1,5 m'), '[\\d,]+')-[comma('1,5')], fn_extract('Ab', '(?i)aB')-['Ab'],
          fn_replace('é-ü-c', -, '')-'éüc', fn_replace('a b', '(\\w) (\\w)', '$2 \\1')-'b a',
          fn_replace(ab, '(?<n>a)(x)?', '[${n}$2$0]')-'[aa]b', fn_replace(a, a, '$5 $$')-'$5 $',
          fn_replace('é', ^, >)-'>é', fn_replace('é', $, <)-'é<', fn_replace('éü', '', -)-'-é-ü-',
          fn_replace('', ^, a)-a, fn_replace('é  a', ' *', '')-'éa', fn_replace(comma('1,234'), ',', '.')-'1.234',
          fn_replace(abxd, 'x*', -)-'-a-b--d-', fn_replace('é ü', '\\b', '|')-'|é| |ü|',
          fn_replace('a b a', '(\\w) (?=(.*)\\1)', '<$1>')-'<a>b a', fn_replace('ab\nac', 'a(?=(.*))', '$1')-'bb\ncc',
          fn_replace('1234567', '(?<d>\\d)(?=(\\d{3})+$)', '${d},')-'1,234,567', fn_extract('ab ac', '(a)(?=(.*))')-[a, a],
          fn_replace('éa', '(?=(.))', '$1')-'ééaa', fn_replace(ab, '(?<end>a)', '${end}${end}')-aab
        ])), Result == Expected]) :-
    gives(Call, Result).

% The library would hand back the rest of the text with each match.
test(unused_group_is_not_copied, Rest == "") :-
    htmlqs_regex:matches(all, '(w)(?=(.*))', [1], 'word word', [match(_, Groups)|_]),
    get_dict(2, Groups, Rest).

test(bad_pattern, [forall(member(Pattern, ['(', '[a', '*', 'a\\'])), throws(htmlqs(usage(_)))]) :-
    fn_extract(a, Pattern, _).

test(endless_pattern, throws(htmlqs(limit(_)))) :-
    fn_extract(aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab, '(a+)+$', _).

test(lists, [forall(member(Call-Expected,
        [ fn_size([a, b])-2, fn_size(a)-1, fn_size([])-0, fn_first(set([a, b]))-a, fn_last([a, b])-b,
          fn_first([])-nothing, fn_position('B', [a, b, b])-2, fn_position(2, [a, '2 km'])-2,
          fn_position(c, [a])-nothing, fn_union([b, a], ['A', c])-set([b, a, c]),
          fn_intersection([c, b, a], ['A', c])-set([c, a]), fn_difference([b, a, b], a)-set([b]),
          fn_union([a], no(value))-no(value)
        ])), Result == Expected]) :-
    gives(Call, Result).

test(items, Items == [1-a, 2-b, 1-c]) :-
    findall(I-Item, ( member(List, [[a, b], no(value), c]), item_of(List, I, Item) ), Items).

test(urls, [forall(( Url = 'https://me:pw@a.test:8080/b/c.html?d=/e#f',
                     member(Call-Expected,
        [ fn_host(url(Url))-'a.test', fn_path(link(a, Url))-'/b/c.html', fn_file(Url)-'c.html',
          fn_fragment(url(Url))-f, fn_page(url('http://a/?b#c'))-url('http://a/?b'),
          fn_fragment(url('http://a/'))-nothing, fn_host(url('http://[::1]:80/'))-'[::1]',
          fn_host(url('file:///a'))-nothing, fn_url(attr('Image', embed(a, u), []))-url(u),
          fn_url(link(embed(a, src), href))-url(href), fn_url(line('a b', [a, link(b, u)]))-url(u),
          fn_url(words)-nothing, fn_host(no(value))-no(value)
        ]))), Result == Expected]) :-
    gives(Call, Result).

test(aggregates, [forall(member(Name-Objects-Expected,
        [ count-[a, a, no(value)]-2, count-[]-0, sum-[]-0, sum-['$0.10', 'NA', '0.20']-3r10,
          avg-[1, '2', no(value)]-3r2, avg-[a]-no(value), min-[]-no(value), max-['']-no(value),
          avg-['2027-01-01', '5 January 2027', 'NA']-'2027-01-03', min-['10 km', '9 km']-9,
          max-['10', 'NA', '', '9']-10, max-[a, 'C', b, '']-'C', min-[link(b, u), c]-link(b, u),
          max-['9 May 2020', '1 June 2020', soon]-'1 June 2020', variance-[1, 2, 3, 4]-5r3,
          variance-[1]-no(value), stddev-[1, 3, 5]-2, stddev-[1, 3]-1414213562373095r1000000000000000,
          cv-[1, 3, 5]-2r3, cv-[-1, 1]-no(value)
        ])), Result == Expected]) :-
    gives(aggregate_of(Name, Objects), Result).

:- end_tests(functions).
