:- module(htmlqs_date_forms,
          [ date_and_time//2,           % -Day, -Time
            clock//1,                   % -Time
            day_of_year//0
          ]).

/** <module> The ways in which pages write dates and times

The grammar reads folded text without accents. It gives the fields as they stand, and dates.pl
decides which of `03/04/05` is the day. A Day is day(Year, Month, Day), or digits(A, B, C, Size) if
it is all digits and does not start with a full year; Size is the number of digits in C.
*/

:- use_module('../brackets', [asides//0, blank//0]).
:- use_module('../characters', [code_class/2]).
:- use_module(calendar_table, [month/3, weekday/1]).
:- set_prolog_flag(optimise, true).

%!  date_and_time(-Day, -Time)// is nondet.
%
%   A date, with any weekday, and any time before or after it. Time is at(Seconds) from midnight,
%   moved to UTC if a zone is named, or `day`. Of a span of hours it is the start.

date_and_time(Day, Time) -->
    weekday_and_day(Day),
    (   "t", time(false, Time)
    ;   asides, before_time, time(Time), until
    ;   { Time = day }
    ).
date_and_time(Day, Time) -->
    time(Time),
    ( " on " ; between_fields ),
    weekday_and_day(Day).
date_and_time(day(Year, Month, Day), Time) -->          % Unix's `Tue Apr 2 10:00:00 UTC 2024`.
    ( weekday ; [] ),
    month_name(Month, _), " ", small(Day), " ", time(Time), " ", year(Year).

weekday_and_day(Day) -->
    ( weekday ; [] ),
    ( "the " -> [] ; [] ),
    day(Day).

%!  day_of_year// is nondet.
%
%   A weekday and a day with no year, `Monday, 4 March`, which is one thing though it is no date.

day_of_year -->
    weekday,
    (   small(_), ordinal, gap, month_name(_, _)
    ;   month_name(_, _), gap, small(_), ordinal
    ).

day(day(Year, Month, Day)) -->
    year(Year),
    (   [Separator],
        { separator(Separator) },
        ( small(Month) -> [] ; month_name(Month, _) ),
        [Separator],
        small(Day)
    ;   ( ". " ; " " ), ( month_name(Month, _) -> gap ; small(Month), ". " ), small(Day)
    ;   field(0x5E74, 0xB144), small(Month),                    % Chinese, Japanese and Korean.
        field(0x6708, 0xC6D4), small(Day), field(0x65E5, 0xC77C)
    ).
day(digits(First, Second, Last, Size)) -->
    digits(First, FirstSize),
    { FirstSize >= 1, FirstSize =< 2 },
    [Separator],
    { separator(Separator) },
    ( { Separator == 0'. } -> blank ; [] ),
    digits(Second, SecondSize),
    { SecondSize >= 1, SecondSize =< 2 },
    [Separator],
    ( { Separator == 0'. } -> blank ; [] ),
    digits(Last, Size),
    {   Size =:= 4
    ->  true
    ;   Size =:= 2,                     % `3.11.12` is a version.
        ( Separator \== 0'. -> true ; FirstSize + SecondSize =:= 4 )
    }.
day(day(Year, Month, Day)) -->
    small(Day),
    (   ordinal, gap, month_name(Month, _), gap, year(Year),
        ( " \u0433" -> ( "\u043E\u0434\u0430" -> [] ; maybe(0'.) ) ; [] )     % Russian: of the year.
    ;   ordinal, [Separator], { separator(Separator) ; Separator == 0'\s },
        month_name(Month, _), [Separator], short_year(Year)
    ).
day(day(Year, Month, Day)) -->
    month_name(Month, Form),
    gap,
    (   small(Day), ordinal, gap, year(Year)
    ;   small(Day), ordinal, ( ", " ; "-" ), short_year(Year)
    ;   { Form == whole, Day = 1 }, year(Year)
    ).

field(Han, Hangul) -->
    blank,
    (   [Han]
    ->  []
    ;   { hangul_letters(Hangul, Letters) }, Letters
    ),
    blank.

% Folding takes a syllable apart.
hangul_letters(0xB144, [0x1102, 0x1167, 0x11AB]).
hangul_letters(0xC6D4, [0x110B, 0x116F, 0x11AF]).
hangul_letters(0xC77C, [0x110B, 0x1175, 0x11AF]).

separator(0'-).
separator(0'/).
separator(0'.).

gap --> ( " of " ; " de " ; "-" ; "/" ), !.
gap --> maybe(0'.), ( " ," -> [] ; maybe(0',) ), blank.

ordinal --> ( "st" ; "nd" ; "rd" ; "th" ; "er" ), !.
ordinal --> [].

maybe(Code) --> [Code], !.
maybe(_) --> [].

year(Year) --> digits(Year, 4).

short_year(short(Year)) --> maybe(0'\'), digits(Year, 2), \+ ":", \+ half_day(1, _).

small(Number) --> digits(Number, Count), { Count >= 1, Count =< 2 }.

digits(Value, Count) --> digits(0, Value, 0, Count).

digits(Value0, Value, Count0, Count) -->
    (   [Code],
        { Code >= 0'0, Code =< 0'9 }
    ->  { Value1 is Value0 * 10 + Code - 0'0, Count1 is Count0 + 1 },
        digits(Value1, Value, Count1, Count)
    ;   { Value = Value0, Count = Count0 }
    ).

word(Word) --> letters(Codes), { Codes \== [], atom_codes(Word, Codes) }.

letters([Code|Codes]) --> [Code], { code_class(Code, letter) }, !, letters(Codes).
letters([]) --> [].

month_name(Month, Form) --> word(Word), { month(Word, Month, Form) }.

weekday --> word(Word), { weekday(Word) }, maybe(0'.), between_fields, ( "den " -> [] ; [] ).

before_time --> ( maybe(0',), blank, ( "at " ; "um " ; "a " ) ; between_fields ; [] ).

between_fields -->
    blank,
    (   [Code],
        { memberchk(Code, `,-@|\u2013\u2014\u00B7\u2022`) }
    ->  blank
    ;   []
    ).

until --> blank, ( "-" ; "\u2013" ; "to" ), blank, time(_).
until --> [].

time(Time) --> time(true, Time).

% `9:00-11:00` is a span of hours. After the T of ISO 8601, where Plain is `false`, it has a zone.
time(Plain, at(Seconds)) -->
    (   "noon"
    ->  { Local = 43200 }
    ;   small(Shown),
        (   ( ":" ; "h" ), digits(Minute, 2)
        ->  second(Second),
            ( half_day(Shown, Hour) -> [] ; { Hour = Shown } )
        ;   ( ".", digits(Minute, 2) -> [] ; { Minute = 0 } ),
            half_day(Shown, Hour),
            { Second = 0 }
        ),
        { Hour < 24, Minute < 60, Second < 61, Local is (Hour * 60 + Minute) * 60 + Second }
    ),
    (   \+ \+ ( { Plain == true, nonvar(Shown) }, blank, "-", small(End), ":", { End > Shown } )
    ->  { Offset = 0 }
    ;   zone(Offset)
    ),
    { Seconds is Local - Offset * 60 }.

%!  clock(-Time)// is nondet.
%
%   A time of day or a reading of a stopwatch. Time is at(Seconds) if it is surely the first,
%   triple(Seconds) for `2:03:59`, or pair(First, Second) for `9:30`, which may be minutes.

clock(Time) -->
    digits(First, Count),
    { Count >= 1, Count =< 3 },
    sixtieths(Second),
    (   { integer(Second) }, sixtieths(Third)
    ->  { Seconds is (First * 60 + Second) * 60 + Third, Time = triple(Seconds) }
    ;   { Time = pair(First, Second) }
    ).
clock(Time) -->
    time(Time).

sixtieths(Number) --> \+ \+ ":", second(Number), { Number < 60 }.

second(Second) -->
    ":",
    !,
    digits(Whole, 2),
    (   ( "." ; "," ), digits(Fraction, Count), { Count > 0 }
    ->  { Second is Whole + Fraction rdiv 10^Count }
    ;   { Second = Whole }
    ).
second(0) --> [].

half_day(Shown, Hour) -->
    blank,
    ( "a" -> { Start = 0 } ; "p", { Start = 12 } ),
    maybe(0'.), "m", maybe(0'.),
    \+ letters([_|_]),
    { Shown >= 1, Shown =< 12, Hour is Start + Shown mod 12 }.

% Minutes ahead of UTC.
zone(Offset) -->
    blank,
    (   word(Name)
    ->  { zone_hours(Name, Hours) },
        ( offset(Extra) -> [] ; { Extra = 0 } ),
        { Offset is Hours * 60 + Extra }
    ;   offset(Offset)
    ).
zone(0) --> [].

offset(Minutes) -->
    ( "+" -> { Sign = 1 } ; ( "-" ; [0x2212] ) -> { Sign = -1 } ),
    (   digits(Both, 4)
    ->  { Hour is Both // 100, Minute is Both mod 100 }
    ;   small(Hour),
        ( ":" -> digits(Minute, 2) ; { Minute = 0 } )
    ),
    { Hour =< 14, Minute < 60, Minutes is Sign * (Hour * 60 + Minute) }.

% The zones of RFC 5322, and Europe's. The last move nothing: `ET` depends on the season.
zone_hours(z, 0).     zone_hours(ut, 0).    zone_hours(utc, 0).   zone_hours(gmt, 0).
zone_hours(est, -5).  zone_hours(edt, -4).  zone_hours(cst, -6).  zone_hours(cdt, -5).
zone_hours(mst, -7).  zone_hours(mdt, -6).  zone_hours(pst, -8).  zone_hours(pdt, -7).
zone_hours(cet, 1).   zone_hours(cest, 2).  zone_hours(bst, 1).
zone_hours(uhr, 0).   zone_hours(hrs, 0).   zone_hours(noon, 0).
zone_hours(et, 0).    zone_hours(ct, 0).    zone_hours(mt, 0).    zone_hours(pt, 0).
