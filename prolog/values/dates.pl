:- module(htmlqs_dates,
          [ date_of/2,                  % +Object, -Date
            date_seconds/2,             % ?Date, ?Seconds
            date_text/2,                % +Date, -Atom
            month/2                     % ?Name, ?Number
          ]).

/** <module> Dates as pages write them

A date is date(Year, Month, Day, Seconds), where Seconds count from midnight. The standard order of
these terms is the order of time. A time that names its zone is moved to UTC.
*/

:- use_module(brackets, [asides//0, blank//0]).
:- use_module('../objects', [text_of/2, decimal_comma/1]).
:- use_module(text, [fold/2]).
:- set_prolog_flag(optimise, true).

%!  date_of(+Object, -Date) is semidet.
%
%   Object says a date, with any weekday, time and asides: `2027-01-03T09:30Z`, `3 January 2027`,
%   `Jan 3, 2027`, `Sun, 03 Jan 2027 09:30:00 GMT`. `January 2027` is the first of the month.
%   `03/01/2027` could be two days, and so is no date; `25/01/2027` is one.

date_of(Object, Date) :-
    text_of(Object, Text),
    atom_length(Text, Length),
    Length >= 8, Length =< 300,
    \+ split_string(Text, '0123456789', '', [_]),
    fold(Text, Key),
    atom_codes(Key, Codes),
    (   decimal_comma(Object)
    ->  Order = day_first
    ;   Order = unknown
    ),
    dated(Order, Year, Month, Day, Seconds, Codes, []),
    real_day(Year, Month, Day),
    !,
    (   Seconds >= 0, Seconds < 86400
    ->  Date = date(Year, Month, Day, Seconds)
    ;   date_seconds(date(Year, Month, Day, Seconds), Stamp),
        date_seconds(Moved, Stamp),
        Date = Moved
    ).

real_day(Year, Month, Day) :-
    Month >= 1, Month =< 12, Day >= 1,
    (   Month =:= 2,
        Year mod 4 =:= 0,
        ( Year mod 100 =\= 0 ; Year mod 400 =:= 0 )
    ->  Day =< 29
    ;   arg(Month, days(31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31), Days),
        Day =< Days
    ).

%!  date_seconds(?Date, ?Seconds) is semidet.
%
%   Date is Seconds after the start of 1970. Fails for a time outside the years 0 to 9999.

date_seconds(date(Year, Month, Day, Time), Seconds) :-
    (   var(Seconds)
    ->  date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Midnight),
        Seconds is integer(Midnight) + Time
    ;   Seconds >= -62167219200, Seconds < 253402300800,
        Midnight is floor(Seconds rdiv 86400) * 86400,
        Time is Seconds - Midnight,
        stamp_date_time(Midnight, date(Year, Month, Day, _, _, _, _, _, _), 0)
    ).

%!  date_text(+Date, -Atom) is det.
%
%   The date in ISO 8601, with its time in whole seconds unless that is midnight.

date_text(date(Year, Month, Day, Time), Text) :-
    format(atom(Date), '~`0t~d~4+-~`0t~d~3+-~`0t~d~3+', [Year, Month, Day]),
    Whole is floor(Time),
    (   Whole =:= 0
    ->  Text = Date
    ;   Hour is Whole // 3600,
        Minute is Whole // 60 mod 60,
        Second is Whole mod 60,
        format(atom(Text), '~wT~`0t~d~13|:~`0t~d~3+:~`0t~d~3+', [Date, Hour, Minute, Second])
    ).

dated(Order, Year, Month, Day, Seconds) -->
    asides,
    ( weekday -> [] ; [] ),
    day(Order, Year, Month, Day),
    (   before_time, time(Seconds)
    ;   { Seconds = 0 }
    ),
    asides,
    maybe(0'.).

day(_, Year, Month, Day) -->
    year(Year),
    [Separator],
    { separator(Separator) },
    ( small(Month) -> [] ; month_name(Month) ),
    [Separator],
    small(Day).
day(_, Year, Month, Day) -->            % Chinese and Japanese.
    year(Year), [0x5E74], small(Month), [0x6708], small(Day), [0x65E5].
day(Order, Year, Month, Day) -->
    small(First),
    [Separator],
    { separator(Separator) },
    small(Second),
    [Separator],
    year(Year),
    {   ( Order == day_first ; First > 12 ; First =:= Second )
    ->  Day = First, Month = Second
    ;   Second > 12,
        Day = Second, Month = First
    }.
day(_, Year, Month, Day) -->
    small(Day), ordinal, gap, month_name(Month), gap, year(Year).
day(_, Year, Month, Day) -->
    month_name(Month),
    gap,
    (   small(Day), ordinal, gap
    ;   { Day = 1 }
    ),
    year(Year).

separator(0'-).
separator(0'/).
separator(0'.).

gap --> ( " of " ; " de " ; "-" ; "/" ), !.
gap --> maybe(0'.), maybe(0',), blank.

ordinal --> ( "st" ; "nd" ; "rd" ; "th" ; "er" ), !.
ordinal --> [].

maybe(Code) --> [Code], !.
maybe(_) --> [].

year(Year) --> digits(Year, 4).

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

% Accents, which stand apart in a folded text, are passed over.
letters([Code|Codes]) --> [Code], { Code >= 0'a, Code =< 0'z }, !, letters(Codes).
letters(Codes) --> [Code], { Code >= 0x300, Code =< 0x36F }, !, letters(Codes).
letters([]) --> [].

month_name(Month) --> word(Word), { month(Word, Month) }.

weekday -->
    word(Word),
    { memberchk(Word, [monday, tuesday, wednesday, thursday, friday, saturday, sunday,
                       mon, tue, tues, wed, thu, thur, thurs, fri, sat, sun])
    },
    gap.

before_time --> ( "t" ; " at " ; ", " ; " " ), !.

time(Seconds) -->
    small(Shown),
    (   ":"
    ->  digits(Minute, 2),
        second(Second),
        ( half_day(Shown, Hour) -> [] ; { Hour = Shown } )
    ;   half_day(Shown, Hour),
        { Minute = 0, Second = 0 }
    ),
    zone(Offset),
    { Hour < 24, Minute < 60, Second < 61,
      Seconds is (Hour * 60 + Minute - Offset) * 60 + Second
    }.

second(Second) -->
    ":",
    !,
    digits(Whole, 2),
    (   ".", digits(Fraction, Count), { Count > 0 }
    ->  { Second is Whole + Fraction rdiv 10^Count }
    ;   { Second = Whole }
    ).
second(0) --> [].

half_day(Shown, Hour) -->
    blank,
    ( "a" -> { Start = 0 } ; "p", { Start = 12 } ),
    maybe(0'.), "m", maybe(0'.),
    { Shown >= 1, Shown =< 12, Hour is Start + Shown mod 12 }.

% Minutes ahead of UTC.
zone(Offset) -->
    blank,
    (   word(Name)
    ->  { zone_hours(Name, Hours) },
        ( offset(Extra) -> [] ; { Extra = 0 } ),
        { Offset is Hours * 60 + Extra }
    ;   offset(Offset)
    ),
    !.
zone(0) --> [].

offset(Minutes) -->
    ( "+" -> { Sign = 1 } ; ( "-" ; [0x2212] ) -> { Sign = -1 } ),
    (   digits(Both, 4)
    ->  { Hour is Both // 100, Minute is Both mod 100 }
    ;   small(Hour),
        ( ":" -> digits(Minute, 2) ; { Minute = 0 } )
    ),
    { Hour =< 14, Minute < 60, Minutes is Sign * (Hour * 60 + Minute) }.

% The zones of RFC 5322, and central Europe's.
zone_hours(z, 0).     zone_hours(ut, 0).    zone_hours(utc, 0).   zone_hours(gmt, 0).
zone_hours(est, -5).  zone_hours(edt, -4).  zone_hours(cst, -6).  zone_hours(cdt, -5).
zone_hours(mst, -7).  zone_hours(mdt, -6).  zone_hours(pst, -8).  zone_hours(pdt, -7).
zone_hours(cet, 1).   zone_hours(cest, 2).

%!  month(?Name, ?Number) is nondet.
%
%   Name, in lower case and without accents, is a month in English, German, French or Spanish.

month(january, 1).   month(jan, 1).  month(januar, 1).    month(janvier, 1).    month(enero, 1).
month(february, 2).  month(feb, 2).  month(februar, 2).   month(fevrier, 2).    month(febrero, 2).
month(march, 3).     month(mar, 3).  month(marz, 3).      month(mars, 3).       month(marzo, 3).
month(april, 4).     month(apr, 4).  month(avril, 4).     month(abril, 4).
month(may, 5).       month(mai, 5).  month(mayo, 5).
month(june, 6).      month(jun, 6).  month(juni, 6).      month(juin, 6).       month(junio, 6).
month(july, 7).      month(jul, 7).  month(juli, 7).      month(juillet, 7).    month(julio, 7).
month(august, 8).    month(aug, 8).  month(aout, 8).      month(agosto, 8).
month(september, 9). month(sep, 9).  month(sept, 9).      month(septembre, 9).
month(septiembre, 9).
month(october, 10).  month(oct, 10). month(oktober, 10).  month(octobre, 10).   month(octubre, 10).
month(november, 11). month(nov, 11). month(novembre, 11). month(noviembre, 11).
month(december, 12). month(dec, 12). month(dezember, 12). month(decembre, 12).
month(diciembre, 12).
