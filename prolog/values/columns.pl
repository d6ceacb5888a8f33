:- module(htmlqs_columns,
          [ ranked/3,                   % +Object, -Rank, -Value
            in_one_unit/3,              % +Quantities, -Numbers, -Unit
            clock_seconds/3,            % +Scope, +Times, -Seconds
            by_order/3                  % +Objects, :Goal, -Result
          ]).

/** <module> Putting many values on one scale

`900 m` has no place in an order until its neighbours are known: beside `5 km` it is converted, and
beside `3 kg` the query must stop. So `order`, `min`, `max` and the sums read a whole column here.
*/

:- use_module(characters, [without_accents/2]).
:- use_module(dates, [date_of/2, time_of/2, unsettled/1]).
:- use_module(numbers, [has_digit/1, quantity_of/3]).
:- use_module('../objects', [text_of/2]).
:- use_module(text, [fold/2]).
:- use_module(units, [common_unit/3]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [list_to_set/2, member/2]).
:- autoload(library(pairs), [pairs_keys/2]).
:- set_prolog_flag(optimise, true).

:- meta_predicate by_order(+, 2, -).

%!  ranked(+Object, -Rank, -Value) is det.
%
%   The ranks are 1 for a quantity(Number, Unit, Object), 2 for dates, 3 for times, 4 for other texts
%   (whose values sort alphabetically, with accents only breaking ties) and 5 for nothing.

ranked(Object, Rank, Value) :-
    (   quantity_of(Object, Number, Unit)
    ->  Rank = 1, Value = quantity(Number, Unit, Object)
    ;   atom(Object), \+ has_digit(Object)
    ->  text_rank(Object, Rank, Value)
    ;   date_of(Object, Date)
    ->  Rank = 2, Value = Date
    ;   time_of(Object, Time)
    ->  Rank = 3, Value = Time
    ;   text_rank(Object, Rank, Value)
    ).

text_rank(Object, Rank, Bare-Key) :-
    text_of(Object, Text),
    fold(Text, Key),
    without_accents(Key, Bare),
    (   Key == ''
    ->  Rank = 5
    ;   Rank = 4
    ).

%!  in_one_unit(+Quantities, -Numbers, -Unit) is det.
%
%   Numbers are the quantity(Number, Unit, Object) terms in the first one's Unit, which is `mixed` if
%   any was converted. Zero is the same in every unit, so it has no say.
%
%   @throws htmlqs(values(Message)) if they cannot be set against each other.

in_one_unit(Quantities, Numbers, Unit) :-
    samples(Quantities, nothing, Runs),
    (   Runs = [Only-_]
    ->  Unit = Only,
        numbers(Quantities, Numbers)
    ;   Runs == []
    ->  ( Quantities = [quantity(_, First, _)|_] -> Unit = First ; Unit = none ),
        numbers(Quantities, Numbers)
    ;   pairs_keys(Runs, All),
        list_to_set(All, Units),
        maplist(first_sample(Runs), Units, Samples),
        common_unit(Samples, Unit, Ratios),
        maplist(converted(Ratios), Quantities, Numbers)
    ).

% A sample for each run of values in one unit.
samples([], _, []).
samples([quantity(Number, Unit, Object)|Quantities], Previous, Samples) :-
    (   ( Unit == Previous ; Number == 0 )
    ->  samples(Quantities, Previous, Samples)
    ;   Samples = [Unit-Object|Rest],
        samples(Quantities, Unit, Rest)
    ).

first_sample(Runs, Unit, Unit-Object) :-
    memberchk(Unit-Object, Runs).

numbers([], []).
numbers([quantity(Number, _, _)|Quantities], [Number|Numbers]) :-
    numbers(Quantities, Numbers).

converted(Ratios, quantity(Number, Unit, _), Converted) :-
    (   memberchk(Unit-Ratio, Ratios)
    ->  Converted is Number * Ratio
    ;   Converted = Number
    ).

%!  clock_seconds(+Scope, +Times, -Seconds) is det.
%
%   `9:30` is hours and minutes, unless it stands among the readings of a stopwatch: `1:23.45`, or
%   `59:30` with `1:02:10`. Scope is `column`, or `pair` where one of the two may be the query's own.

clock_seconds(Scope, Times, Seconds) :-
    (   \+ memberchk(at(_), Times),
        stopwatch(Scope, Times)
    ->  Tick = 1
    ;   Tick = 60
    ),
    maplist(seconds(Tick), Times, Seconds).

stopwatch(_, Times) :-
    member(pair(First, Second), Times),
    (   \+ integer(Second)
    ;   First > 24, memberchk(triple(_), Times)
    ),
    !.
stopwatch(column, Times) :-
    memberchk(triple(_), Times),
    \+ ( member(triple(Seconds), Times), Seconds >= 5 * 3600 ).

seconds(Tick, Time, Seconds) :-
    (   Time = pair(First, Second)
    ->  Seconds is (First * 60 + Second) * Tick
    ;   arg(1, Time, Seconds)
    ).

%!  by_order(+Objects, :Goal, -Result) is semidet.
%
%   Result is what call(Goal, Keys, Result) makes of a Rank-Value key for each object. The standard
%   order of keys is that of `order()`. If some dates may be either of two, Result must be the same
%   both ways. Among titles, `8 Mile` and `21 Grams` are only numbers, and stop nothing.

by_order(Objects, Goal, Result) :-
    read_all(Objects, Ranked, Quantities, Times),
    clock_seconds(column, Times, Seconds),
    catch(in_one_unit(Quantities, Numbers, _), htmlqs(values(Message)), true),
    (   var(Message)
    ->  true
    ;   ( mostly_words(Ranked) ; named_numbers(Quantities) )
    ->  numbers(Quantities, Numbers)
    ;   throw(htmlqs(values(Message)))
    ),
    keys(Ranked, Numbers, Seconds, 1, Keys),
    call(Goal, Keys, Result),
    (   memberchk(key(2, either(_, _), Object), Ranked),
        keys(Ranked, Numbers, Seconds, 2, OtherKeys),
        call(Goal, OtherKeys, Other),
        Other \== Result,
        \+ mostly_words(Ranked)
    ->  unsettled(Object)
    ;   true
    ).

read_all([], [], [], []).
read_all([Object|Objects], [key(Rank, Value, Object)|Ranked], Quantities, Times) :-
    ranked(Object, Rank, Value),
    (   Rank =:= 1
    ->  Quantities = [Value|Later],
        read_all(Objects, Ranked, Later, Times)
    ;   Rank =:= 3
    ->  Times = [Value|Later],
        read_all(Objects, Ranked, Quantities, Later)
    ;   read_all(Objects, Ranked, Quantities, Times)
    ).

keys([], _, _, _, []).
keys([key(Rank, Value, _)|Ranked], Numbers, Seconds, Reading, [Rank-Key|Keys]) :-
    (   Rank =:= 1
    ->  Numbers = [Key|Later],
        keys(Ranked, Later, Seconds, Reading, Keys)
    ;   Rank =:= 3
    ->  Seconds = [Key|Later],
        keys(Ranked, Numbers, Later, Reading, Keys)
    ;   ( Value = either(_, _) -> arg(Reading, Value, Key) ; Key = Value ),
        keys(Ranked, Numbers, Seconds, Reading, Keys)
    ).

% `1896 Athens`, `1900 Paris`, `1904 St Louis`: words that seldom repeat are names, and not units.
named_numbers(Quantities) :-
    \+ ( member(quantity(_, unit(Kind, _, _, _, _), _), Quantities), Kind \= [word(_)-1] ),
    findall(Word, ( member(quantity(_, unit([word(Word)-1], _, _, _, _), _), Quantities),
                    atom_length(Word, Letters),
                    Letters > 3
                  ),
            All),
    sort(All, Words),
    length(Words, Different),
    length(Quantities, Count),
    Different > max(2, Count / 2).

% `NA` counts once, however often it stands.
mostly_words(Ranked) :-
    findall(Text, member(key(4, Text, _), Ranked), All),
    sort(All, Texts),
    findall(Rank, ( member(key(Rank, _, _), Ranked), Rank < 4 ), Others),
    length(Texts, Words),
    length(Others, Values),
    Words > Values.
