:- module(htmlqs_dates,
          [ date_of/2,                  % +Object, -Date
            date_of/3,                  % +Object, +Order, -Date
            settled/2,                  % +Object, -Date
            unsettled/1,                % +Object
            time_of/2,                  % +Object, -Time
            date_across/2,              % +Before, +After
            may_go_on_date/2,           % +Text, +Offset
            date_order/3,               % -Order, +A, +B
            date_seconds/2,             % ?Date, ?Seconds
            months_after/3,             % +Date, +Months, -Later
            clock_text/2,               % +Seconds, -Text
            date_object/2               % +Date, -Object
          ]).

/** <module> Dates as pages write them

A date is date(Year, Month, Day, Time), where Time counts seconds from midnight, or is -1 for the
whole day. The standard order of these terms is the order of time. A time that names its zone is
moved to UTC.

`03/04/2024` is two days, unless its column or its page's language has marked it with an order (see
objects.pl). It is then either(DayFirst, MonthFirst), and a query stops if its answer
depends on which.
*/

:- use_module(brackets, [asides//0]).
:- use_module(characters, [code_class/2, without_accents/2]).
:- use_module(numbers, [has_digit/1]).
:- use_module('../objects', [text_of/2, mark_of/2]).
:- use_module('reading/calendar_table', [month/3, weekday/1]).
:- use_module('reading/date_forms', [date_and_time//2, clock//1, day_of_year//0]).
:- use_module(text, [fold/2]).
:- autoload(library(lists), [append/3, member/2]).
:- set_prolog_flag(optimise, true).

%!  date_of(+Object, -Date) is semidet.
%!  date_of(+Object, +Order, -Date) is semidet.
%
%   Object says a date, with any weekday, time and asides: `2027-01-03T09:30Z`, `3 January 2027`,
%   `9:30 AM, Jan 3, 2027`, `1/25/27`. `January 2027` is the first of the month. Order is `dmy`,
%   `mdy` or `ymd`, for digits that could be read in several ways, or `marked` to go by the object.

date_of(Object, Date) :-
    date_of(Object, marked, Date).

date_of(marked(_, date(Year, Month, Day, Time)), _, Date) =>
    Date = date(Year, Month, Day, Time).
date_of(Object, Given, Date) =>
    codes_of(Object, 6, Codes),
    whole(date_and_time(Written, Time), Codes),
    in_language(Written, Object, Day),
    (   Given == marked,
        mark_of(Object, Mark)
    ->  Order = Mark
    ;   Order = Given
    ),
    in_order(Day, Order, Time, Found),
    !,
    Date = Found.

% `listopad` is October in Croatian and November in Polish. With neither mark it is no month.
in_language(day(Year, Usual-Croatian, Number), Object, Day) =>
    (   mark_of(Object, hr)
    ->  Day = day(Year, Croatian, Number)
    ;   mark_of(Object, pl),
        Day = day(Year, Usual, Number)
    ).
in_language(Written, _, Day) =>
    Day = Written.

codes_of(Object, Shortest, Codes) :-
    text_of(Object, Text),
    atom_length(Text, Length),
    Length >= Shortest, Length =< 300,
    has_digit(Text),
    plain_codes(Text, Codes).

plain_codes(Text, Codes) :-
    fold(Text, Key),
    without_accents(Key, Bare),
    atom_codes(Bare, Codes).

:- meta_predicate whole(2, +).

whole(Grammar, Codes) :-
    asides(Codes, Start),
    call(Grammar, Start, End),
    asides(End, Rest),
    ( Rest == [] ; Rest == `.` ).

in_order(day(Year, Month, Day), _, Time, Date) :-
    real_date(Year, Month, Day, Time, Date).
in_order(digits(A, B, C, Size), Order, Time, Date) :-
    (   Size =:= 2
    ->  Year = short(C)
    ;   Year = C
    ),
    (   Order == ymd, Size =:= 2,
        real_date(short(A), B, C, Time, Date)
    ->  true
    ;   real_date(Year, B, A, Time, DayFirst)
    ->  (   A =\= B,
            \+ memberchk(Order, [dmy, comma, hr, pl]),
            real_date(Year, A, B, Time, MonthFirst)
        ->  ( Order == mdy -> Date = MonthFirst ; Date = either(DayFirst, MonthFirst) )
        ;   Date = DayFirst
        )
    ;   real_date(Year, A, B, Time, Date)
    ->  true
    ;   Size =:= 2, A > 31,
        real_date(short(A), B, C, Time, Date)
    ).

% Years of two digits run from 1969 to 2068, as in POSIX.
real_date(Written, Month, Day, Time, Date) :-
    (   Written = short(Digits)
    ->  Year is 1969 + (Digits + 31) mod 100
    ;   Year = Written
    ),
    real_day(Year, Month, Day),
    (   Time = at(Seconds)
    ->  (   Seconds >= 0, Seconds < 86400
        ->  Date = date(Year, Month, Day, Seconds)
        ;   date_seconds(date(Year, Month, Day, 0), Midnight),
            Stamp is Midnight + Seconds,
            date_seconds(Date, Stamp)
        )
    ;   Date = date(Year, Month, Day, -1)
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

%!  settled(+Object, -Date) is semidet.
%!  unsettled(+Object)
%
%   As date_of/2, but stop the run if the date may be either of two; and stop it in any case.

settled(Object, Date) :-
    date_of(Object, Found),
    (   Found = either(_, _)
    ->  unsettled(Object)
    ;   Date = Found
    ).

unsettled(Object) :-
    text_of(Object, Text),
    format(atom(Message), 'nothing on its page says whether "~w" has the day or the month first; \c
                           write date($X, "dmy") or date($X, "mdy")', [Text]),
    throw(htmlqs(values(Message))).

%!  time_of(+Object, -Time) is semidet.
%
%   Object is a time with no date, such as `1:05 pm` or `2:03:59`. Time is as for clock//1.

time_of(Object, Time) :-
    codes_of(Object, 3, Codes),
    whole(clock(Time), Codes),
    !.

%!  date_across(+Before:atom, +After:atom) is semidet.
%
%   A comma between these two texts stands inside a date, as in `April 2, 2024`.

date_across(Before, After) :-
    has_digit(After),
    atomic_list_concat(Words, ' ', Before),
    plain_codes(After, Right),
    length(Right, Unread),
    member(Tail, [[_], [_, _], [_, _, _]]),
    append(_, Tail, Words),
    atomic_list_concat(Tail, ' ', End),
    plain_codes(End, Left),
    append(Left, [0',, 0'\s|Right], Joined),
    (   date_and_time(Day, _, Joined, Rest),
        Day \= day(short(_), _, _)      % May 1, 25 December
    ;   day_of_year(Joined, Rest)
    ),
    length(Rest, Length),
    Length < Unread,
    \+ ( Rest = [Next|_], code_class(Next, Class), memberchk(Class, [letter, digit]) ),
    !.

%!  may_go_on_date(+Text:atom, +Offset) is semidet.
%
%   A quick test for date_across/2: what starts at Offset is a digit, or an English month or weekday.

may_go_on_date(Text, Offset) :-
    Index is Offset + 1,
    string_code(Index, Text, Code),
    (   Code =:= 0'\s
    ->  may_go_on_date(Text, Index)
    ;   Code =< 0'9
    ->  Code >= 0'0
    ;   sub_atom(Text, Offset, 3, _, Start),
        fold(Start, Name),
        ( month(Name, _, whole) -> true ; weekday(Name) )
    ).

%!  date_order(-Order, +A, +B) is det.
%
%   As compare/3, where a whole day is equal to each of its times.

date_order(Order, date(Y1, M1, D1, T1), date(Y2, M2, D2, T2)) :-
    (   ( T1 < 0 ; T2 < 0 )
    ->  compare(Order, date(Y1, M1, D1), date(Y2, M2, D2))
    ;   compare(Order, date(Y1, M1, D1, T1), date(Y2, M2, D2, T2))
    ).

%!  date_seconds(?Date, ?Seconds) is semidet.
%
%   Date is Seconds after the start of 1970. Fails for a time outside the years 0 to 9999.

date_seconds(date(Year, Month, Day, Time), Seconds) :-
    (   var(Seconds)
    ->  date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Midnight),
        Seconds is integer(Midnight) + max(Time, 0)
    ;   Seconds >= -62167219200, Seconds < 253402300800,
        Midnight is floor(Seconds rdiv 86400) * 86400,
        Time is Seconds - Midnight,
        stamp_date_time(Midnight, date(Year, Month, Day, _, _, _, _, _, _), 0)
    ).

%!  months_after(+Date, +Months:integer, -Later) is semidet.
%
%   The same day of a later month, or the last that it has.

months_after(date(Year0, Month0, Day0, Time), Months, date(Year, Month, Day, Time)) :-
    Count is Year0 * 12 + Month0 - 1 + Months,
    Year is Count div 12,
    between(0, 9999, Year),
    Month is Count mod 12 + 1,
    between(0, 3, Fewer),
    Day is Day0 - Fewer,
    real_day(Year, Month, Day),
    !.

%!  date_object(+Date, -Object) is det.
%
%   A computed date. Its text is in ISO 8601, with the time in whole seconds unless that is midnight.

date_object(Date, marked(Text, Date)) :-
    date_text(Date, Text).

date_text(date(Year, Month, Day, Time), Text) :-
    format(atom(Date), '~`0t~d~4+-~`0t~d~3+-~`0t~d~3+', [Year, Month, Day]),
    Whole is floor(Time),
    (   Whole =< 0
    ->  Text = Date
    ;   clock_text(Whole, Clock),
        atomic_list_concat([Date, 'T', Clock], Text)
    ).

%!  clock_text(+Seconds:integer, -Text) is det.
%
%   A time of day in ISO 8601.

clock_text(Seconds, Text) :-
    Hour is Seconds // 3600,
    Minute is Seconds // 60 mod 60,
    Second is Seconds mod 60,
    format(atom(Text), '~`0t~d~2+:~`0t~d~3+:~`0t~d~3+', [Hour, Minute, Second]).
