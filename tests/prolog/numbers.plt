:- module(test_numbers, []).
:- encoding(utf8).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/values/numbers').
:- use_module('../../prolog/values/comparison', [bucket/3]).
:- use_module('../../prolog/values/units', [unit_label/2]).

number_text(Object, Number) :-
    member(Object-Number,
        [ '007'-7, '12.50'-25r2, '0.0'-0, '0'-0, '−3'-(-3), '+4'-4, '.5'-1r2, '$1,234.50'-2469r2, '-$5'-(-5), '$-5'-(-5),
          '£51.77'-5177r100, 'US$ 3'-3, 'USD 12'-12, 'Rs. 12,34,567'-1234567, '₹5 lakh'-500000,
          '12 €'-12, '1 234 567'-1234567, '1\u202F234 kr'-1234, '1’234.5'-2469r2, '12 km'-12,
          '12km'-12, '5%'-5, '5.1% of GDP'-51r10, '9,631,420 sq km'-9631420, '20 m²'-20, '20 m2'-20,
          '4.2 million (2020)'-4200000, '$12.36 trillion (2005 est.)'-12360000000000,
          '$1.2 billion f.o.b. (2005)'-1200000000, '4 million bbl/day'-4000000, '5k'-5000, '5 K'-5,
          '1.2M'-1200000, '1.2m'-6r5, '£3m'-3000000, '512B'-512, '€2bn'-2000000000, '3万'-30000,
          '6.43 deaths/1,000 live births (2006 est.)'-643r100, '5 per 1,000 people'-5,
          '(Ceuta) 6.3 km'-63r10, '1,234[5][a]'-1234, '12*'-12, '100+'-100, '~40'-40, ' 5 '-5,
          '-4 °C'-(-4), '1.5e3'-1500, '1E-2'-1r100, '1½'-3r2, '１２'-12, '١٢'-12, '5 eur'-5, '3.'-3,
          '1.234'-617r500, comma('1.234')-1234, comma('1.234,5 €')-2469r2, comma('1,234')-617r500,
          comma('2.5')-5r2, comma('0.125')-1r8, comma('1,5 Mio. €')-1500000, '12,- €'-12,
          '80% of total population (2010)'-80, '-6.2 migrant(s)/1,000 population'-(-31r5),
          comma('1,2 M€')-1200000, '45 k€'-45000, '2 milhões'-2000000, '3 млн руб.'-3000000,
          '(1,234)'-(-1234), '$(0.12)'-(-3r25), '($0.04)'-(-1r25), '(5)%'-(-5), '(2.5) million'-(-2500000),
          'Fr. 1\'280.50'-2561r2, 'Fr. 390.-'-390, '2 1/2'-5r2, '1/2 cup'-1r2, '⅓'-1r3, '2+1⁄2'-5r2,
          '1⁄8 in'-1r8, '350^(1)'-350, '12^a'-12, '1 h 40 min'-100, '1h30'-90, '2h 5m'-125, '4 ft 5 in'-53,
          '5\'11"'-71, '1 hour and 5 minutes'-65, 'PT1H40M'-100, 'PT0H30M'-30, '£2/100g'-2,
          '7 km; note - 2 km disputed'-7, '698 note: includes 12 guests'-698, 'about 40'-40,
          ['5', '(41)']-5, '5 m3/s'-5, '2 kg/m2'-2,
          ['5']-5, link('5', u)-5, element(1, set(['5']))-5, attr(a, '5', [])-5,
          line('5 km', ['5', km])-5, 7-7, 1r3-1r3, 0.1-1r10
        ]).

:- begin_tests(numbers).

test(reads, [forall(number_text(Object, Expected)), Number == Expected]) :-
    number_of(Object, Number).

test(shares_its_bucket, [forall(number_text(Object, Number)), nondet]) :-
    bucket(1, Object, Bucket),
    bucket(2, Number, Bucket).

test(unit, [forall(member(Text-Expected,
        [ '5'-'', '22nd'-'', '5 million'-'', '5 Kilometer'-km, '3 sq km'-'km²', '3 km2'-'km²', '2 cu m'-'m³',
          '5 km long'-km, '$1.2 billion f.o.b.'-($), 'US$ 3'-($), '$5 CAD'-'CA$', '12 €'-'€', '5 евро'-'евро',
          '30 mph'-'mi/h', '£5 per month'-'£/month', '5% of GDP'-'%', '3 км'-km, '$5 MM'-'$ MM',
          '6 deaths/1,000 people'-'deaths/1000', '100 Mb/s'-'Mbit/s', '2 metric tons'-t
        ])), Label == Expected]) :-
    quantity_of(Text, _, Unit),
    unit_label(Unit, Label).

test(no_number, [forall(member(Object,
        [ '', -, '.', $, 'NA', '1-2', '1–2 km', '1 to 2', '5 - 10', '2027-01-03', '3 January 2027',
          '3 May', '3 März', '1/2', '12:30', '9 am', '1.2.3', '192.168.0.1', '1,23', '12,5',
          '1,2345', '0x1F', '0\'a', '1_000', '1r3', '1e999', inf, nan, '10²', 'RFC 2616', 'PHP 8',
          '4/5 stars', '3/4/2024', '10^6', '(2020)', '(3 reviews)', '12 Angry Men', '3 men in a boat', '2 for you', '5 km, 6 km', '5 (open',
          '1\0\', '\0\', '2 x 4', ['1', '234'], [], link(['1', '234'], u), url('5'),
          no(value), attr(a, '5', ': ')
        ])), fail]) :-
    number_of(Object, _).

% A space in front keeps a text from the short cut for a figure and its ending.
test(short_cut, [forall(htmlqs_unit_table:unit_name(Name, _)), Quick-Unit == Slow-Its]) :-
    atom_concat('1,205 ', Name, Text),
    atom_concat(' ', Text, Spaced),
    ignore(htmlqs_numbers:quantity_of(Text, Quick, Unit)),
    (   htmlqs_numbers:quantity_of(Spaced, Slow, Its)
    ->  true
    ;   var(Quick), Slow-Its = Quick-Unit
    ).

:- end_tests(numbers).
