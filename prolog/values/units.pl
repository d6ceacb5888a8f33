:- module(htmlqs_units,
          [ unit_of_parts/4,            % +Parts, +Trust, +Also, -Unit
            common_unit/3,              % +Samples, -Unit, -Ratios
            unit_ratio/3,               % +From, +To, -Ratio
            unit_product/5,             % +A, +B, +Power, -Unit, -Ratio
            rescaled/3,                 % +Unit, +Factor, -Rescaled
            not_rescaled/2,             % +Unit, +Other
            shown_unit/2,               % +Unit, -Shown
            with_unit/3,                % +Number, +Unit, -Object
            unit_label/2                % +Unit, -Label
          ]).
:- encoding(utf8).

/** <module> Units, and how to convert between them

`5 km` and `900 m` can be added, and `£3` and `$4` cannot. This module decides which, and by what
ratio. A bare number has the unit `none`. Any other is unit(Kind, Size, Parts, Trust, Also):

  - Parts lists part(Symbol, Base, Degree, Size)-Power. `km/h` has two, with the powers 1 and -1.
    A Base is `length`, `mass` and so on, money(Code), or word(Word) for one that no table knows.
  - Kind is the sorted Base-Degree pairs of them all, and Size their product. Units convert into
    each other when they are of one Kind.
  - Trust is `sure`; described(Words) if words that say nothing of size came after it; `unsure` if it
    may be a multiplier, like `MM`; or `mixed` if the number was put together from several units.
  - Also is a second meaning, tried when the first does not fit: `5 pounds` beside `£3`. Or it is
    rescaled(Size), if the query may have converted the number by hand: see rescaled/3.
*/

:- use_module('../objects', [text_of/2]).
:- use_module('reading/unit_table', [unit_size/4]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3, maplist/4, partition/4]).
:- autoload(library(lists), [append/3, last/2, member/2, select/3, sum_list/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- set_prolog_flag(optimise, true).

%!  unit_of_parts(+Parts, +Trust, +Also, -Unit) is det.

unit_of_parts(Given, Trust, Also, Unit) :-
    summed(Given, Parts),
    (   Parts == []
    ->  Unit = none
    ;   maplist(base_degree, Parts, Degrees),
        summed(Degrees, Kind),
        foldl(times_size, Parts, 1, Size),
        Unit = unit(Kind, Size, Parts, Trust, Also)
    ).

base_degree(part(_, Base, Degree, _)-Power, Base-Total) :-
    Total is Degree * Power.

times_size(part(_, _, _, Size)-Power, Product0, Product) :-
    (   Power >= 0
    ->  Product is Product0 * Size^Power
    ;   Product is Product0 rdiv Size^(-Power)
    ).

% One pair for each key, with the sum of its values, unless that is 0.
summed(Pairs, Sums) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Key-Sum, ( member(Key-Values, Groups), sum_list(Values, Sum), Sum =\= 0 ), Sums).

%!  unit_ratio(+From, +To, -Ratio) is semidet.
%
%   One From is Ratio of To.

unit_ratio(From, To, Ratio) :-
    ( From = unit(Kind, _, _, _, _) ; To = unit(Kind, _, _, _, _) ),
    read_as(Kind, From, unit(_, FromSize, _, _, _)),
    read_as(Kind, To, unit(_, ToSize, _, _, _)),
    !,
    not_rescaled(From, To),
    not_rescaled(To, From),
    Ratio is FromSize rdiv ToSize.

%!  rescaled(+Unit, +Factor, -Rescaled) is det.
%!  not_rescaled(+Unit, +Other) is det.
%
%   `$Minutes / 60` may be a sixtieth of the time, or the whole of it in hours. The number is the
%   same either way, until it is set against `4 h`. So a unit remembers a bare Factor that is close
%   to a conversion, and not_rescaled/2 stops the run if it then meets the Other unit. A Factor
%   as large as 24 is so seldom anything else that every other unit stops it.

rescaled(Unit, Factor, Rescaled) :-
    (   Unit = unit(Kind, Size, Parts, Trust, Also),
        Also \= rescaled(_),
        Factor > 0,
        member(part(_, Base, Degree, Own)-Power, Parts),
        atom(Base),
        Power > 0,
        Total is Degree * Power,
        unit_size(_, Base, Total, Other),
        Other =\= Own,
        abs(Factor * Other / Own^Power - 1) < 0.03
    ->  Converted is Size * Other rdiv Own^Power,
        Rescaled = unit(Kind, Size, Parts, Trust, rescaled(Converted))
    ;   Rescaled = Unit
    ).

not_rescaled(Unit, Other) :-
    (   Unit = unit(Kind, Size, _, _, rescaled(Converted)),
        Other = unit(Kind, Its, _, _, _),
        Its =\= Size,
        ( Its =:= Converted ; max(Converted / Size, Size / Converted) >= 24 )
    ->  maplist(unit_label, [Unit, Other], [From, To]),
        format(atom(Message),
               'a value in ~w was multiplied or divided by a bare number, and may or may not be \c
                in ~w still; to set it against one in ~w, convert it first with number($X, "~w")',
               [From, From, To, To]),
        throw(htmlqs(values(Message)))
    ;   true
    ).

read_as(Kind, Unit, Reading) :-
    Unit = unit(Own, _, Parts, Trust, Also),
    (   Own == Kind
    ->  Reading = Unit
    ;   Also == coin                    % A cent is that of the currency beside it.
    ->  memberchk(money(Code)-1, Kind),
        select(part(Symbol, money(cent), 1, Size)-1, Parts, Rest),
        unit_of_parts([part(Symbol, money(Code), 1, Size)-1|Rest], Trust, none, Other),
        read_as(Kind, Other, Reading)
    ;   read_as(Kind, Also, Reading)
    ).

%!  common_unit(+Samples, -Unit, -Ratios) is det.
%
%   Samples are Unit-Object pairs, one for each different unit of some values. Unit is the first,
%   marked as `mixed` if they differ in size, and Ratios pairs each with its size in that one.
%   A bare number counts as being in the unit of the others, if they have just one. Its Object
%   is given(Object) if it is not from the same column as they are.
%
%   @throws htmlqs(values(Message)) if the values cannot be set against each other.

common_unit(Samples, Unit, Ratios) :-
    partition(is_bare, Samples, Bare, Measured),
    (   Measured == []
    ->  Unit = none,
        Ratios = [none-1]
    ;   readings(Measured, Readings),
        Readings = [First|_],
        First = unit(_, Size, _, _, _),
        maplist(ratio_to(Size), Measured, Readings, Own),
        Ratios = [none-1|Own],
        (   ( member(_-Ratio, Own), Ratio =\= 1 ; member(unit(_, _, _, mixed, _)-_, Measured) )
        ->  shown_unit(First, Unit)
        ;   Unit = First
        ),
        maplist(all_may_meet(Measured, Own), Bare)
    ).

is_bare(none-_).

ratio_to(Wanted, Unit-_, unit(_, Size, _, _, _), Unit-Ratio) :-
    Ratio is Size rdiv Wanted.

readings(Samples, Readings) :-
    member(unit(Kind, _, _, _, _)-_, Samples),
    maplist(sample_as(Kind), Samples, Readings),
    !.
readings([Unit-Object|Samples], _) :-
    (   member(Other, Samples),
        Other = Its-_,
        \+ unit_ratio(Unit, Its, _)
    ->  true
    ;   last(Samples, Other)
    ),
    refuse(kinds, Unit-Object, Other).

sample_as(Kind, Unit-_, Reading) :-
    read_as(Kind, Unit, Reading).

all_may_meet(Measured, Ratios, Bare) :-
    (   member(Unit-Ratio, Ratios),
        Ratio =\= 1
    ->  Measured = [First|_],
        memberchk(Unit-Object, Measured),
        refuse(sizes, First, Unit-Object)
    ;   forall(member(Sample, Measured), may_meet_bare(Sample, Bare))
    ).

% A page's bare number beside `$5 MM` shows that `MM` means something. A query's own does not.
may_meet_bare(Sample, none-Number) :-
    Sample = unit(_, _, _, Trust, _)-_,
    (   Trust == mixed
    ->  refuse(mixed, Sample, none-Number)
    ;   Trust == unsure,
        \+ ( number(Number) ; Number = given(_) )
    ->  refuse(word, Sample, none-Number)
    ;   true
    ).

%!  shown_unit(+Unit, -Shown) is det.

shown_unit(unit(Kind, Size, Parts, _, _), unit(Kind, Size, Parts, mixed, none)).

%!  unit_product(+A, +B, +Power, -Unit, -Ratio) is det.
%
%   One A times one B (or over it, if Power is -1) is Ratio of Unit. B is put in the units of A
%   where it can be, so that `60 km/h` times `30 min` is in km. A percentage is a plain factor.

unit_product(A, B, Power, Unit, Ratio) :-
    factors(A, B, Left),
    factors(B, A, Right),
    (   Right == [],
        Left \== []
    ->  Unit = A, Ratio = 1
    ;   Left == [],
        Right \== [],
        Power =:= 1
    ->  Unit = B, Ratio = 1
    ;   foldl(in_terms_of(Left, Power), Right, Converted, 1, Ratio0),
        append(Left, Converted, Parts),
        (   member(unit(_, _, _, mixed, _), [A, B])
        ->  Trust = mixed
        ;   Trust = sure
        ),
        (   member(Also, [A, B]),       % A price times `3 boxes` is still money.
            Also = unit([money(_)-1], _, _, _, _)
        ->  true
        ;   Also = none
        ),
        unit_of_parts(Parts, Trust, Also, Product),
        (   Product = unit([], Size, _, _, _)
        ->  Unit = none, Ratio is Ratio0 * Size
        ;   Unit = Product, Ratio = Ratio0
        )
    ).

factors(none, _, []).
factors(unit(Kind, _, Parts, _, _), Other, Factors) :-
    (   Kind == [share-1],
        Other = unit(Its, _, _, _, _),
        Its \== Kind
    ->  Factors = []
    ;   Factors = Parts
    ).

in_terms_of(Known, Sign, Part-Power0, Like-Power, Ratio0, Ratio) :-
    Power is Sign * Power0,
    Part = part(_, Base, Degree, Size),
    (   Like = part(_, Base, Degree, LikeSize),
        memberchk(Like-_, Known)
    ->  Each is Size rdiv LikeSize,
        times_size(part(_, _, _, Each)-Power, Ratio0, Ratio)
    ;   Like = Part, Ratio = Ratio0
    ).

%!  with_unit(+Number, +Unit, -Object) is det.
%
%   The result of a computation. It shows its unit if that is `mixed`, and else only keeps it.

with_unit(Number, Unit, Object) :-
    (   Unit == none
    ->  Object = Number
    ;   Unit = unit(_, _, Parts, mixed, _)
    ->  quantity_text(Number, Parts, Text),
        Object = marked(Text, quantity(Number, Unit))
    ;   Object = amount(Number, Unit)
    ).

quantity_text(Number, Parts, Text) :-
    (   select(part(Sign, money(_), 1, 1)-1, Parts, Rest)
    ->  Size is abs(Number),
        (   integer(Size * 100) =:= Size * 100,
            \+ integer(Size)
        ->  format(atom(Digits), '~2f', [Size])
        ;   text_of(Size, Digits)
        ),
        (   Number < 0 -> Minus = (-) ; Minus = '' ),
        (   sub_atom(Sign, _, 1, 0, Last), char_type(Last, alpha) -> Gap = ' ' ; Gap = '' ),
        Before = [Minus, Sign, Gap, Digits]
    ;   text_of(Number, Digits),
        Before = [Digits], Rest = Parts
    ),
    label(Rest, Label),
    (   ( Label == '' ; memberchk(Label, ['%', p, '¢']) ; sub_atom(Label, 0, 1, _, /) )
    ->  append(Before, [Label], Pieces)
    ;   append(Before, [' ', Label], Pieces)
    ),
    atomic_list_concat(Pieces, Text).

%!  unit_label(+Unit, -Label) is det.
%
%   The unit as a heading would name it: `km²`, `£/kg`, or nothing.

unit_label(none, '').
unit_label(unit(_, _, Parts, _, _), Label) :-
    label(Parts, Label).

label(Parts, Label) :-
    partition(is_above, Parts, Above, Below),
    maplist(part_label, Above, Over),
    maplist(part_label, Below, Under),
    atomic_list_concat(Over, ' ', Top),
    atomic_list_concat([Top|Under], /, Label).

is_above(_-Power) :- Power > 0.

part_label(part(Name, Base, _, _)-Power, Label) :-
    (   Power < 0, Base == duration, memberchk(Name, [days, weeks, months, years])
    ->  atom_concat(Symbol, s, Name)
    ;   Symbol = Name
    ),
    Times is abs(Power),
    (   arg(Times, powers('', '²', '³'), Raised)
    ->  atom_concat(Symbol, Raised, Label)
    ;   atomic_list_concat([Symbol, Times], ^, Label)
    ).

% Stop the run, with a message that shows two Unit-Object samples and how to go on.
refuse(Reason, Unit-A, Its-B) :-
    maplist(spelt, [A, B], [One, Other]),
    reason(Reason, Format),
    format(atom(Why), Format, [One, Other]),
    (   member(unit(_, _, Parts, unsure, _), [Unit, Its]),
        memberchk(part(_, word(_), _, _)-_, Parts)
    ->  Way = 'what the word stands for, as in replace($X, "MM", "million")'
    ;   unit_label(Unit, Label),
        format(atom(Way), 'number($X, "~w") for the values that convert to ~w', [Label, Label])
    ),
    format(atom(Message), '~w; write ~w, or number($X) for the numbers as they stand', [Why, Way]),
    throw(htmlqs(values(Message))).

reason(kinds,
       '"~w" and "~w" cannot be set against each other, as neither unit converts to the other').
reason(sizes, 'a bare number is set against values in different units, such as "~w" and "~w"').
reason(mixed, '"~w" is made of several units, so the bare number ~w beside it needs one too').
reason(word, '"~w" has a word after its number that may change its size, and "~w" has none').

spelt(Object, Text) :-
    (   Object = amount(Number, unit(_, _, Parts, _, _))
    ->  quantity_text(Number, Parts, Text)
    ;   Object = given(Bare)
    ->  spelt(Bare, Text)
    ;   text_of(Object, Whole),
        (   sub_atom(Whole, 0, 60, _, Text) -> true ; Text = Whole )
    ).
