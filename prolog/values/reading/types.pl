:- module(htmlqs_types,
          [ column_type/4,              % +Cells, -Type, -Label, -Values
            with_units_shown/2          % +Rows, -Shown
          ]).

/** <module> How the columns of a result are written out

A typed export asks whether all the cells of a column read as one type. And since a computed number
prints without its unit, a column of them must not mix km with metres.
*/

:- use_module('../columns', [clock_seconds/3, in_one_unit/3, ranked/3]).
:- use_module('../dates', [clock_text/2, date_object/2]).
:- use_module('../units', [shown_unit/2, unit_label/2, with_unit/3]).
:- autoload(library(apply), [maplist/3, maplist/4]).
:- autoload(library(lists), [member/2, nth1/3, select/3]).

%!  column_type(+Cells, -Type, -Label, -Values) is semidet.
%
%   Type is `number`, `date` or `time`. Numbers are in the first one's unit, which Label names, and
%   the others are texts in ISO 8601. Fails where a type would lose or guess something.

column_type([First|Cells], Type, Label, Values) :-
    ranked(First, Rank, _),
    arg(Rank, types(number, date, time), Type),
    maplist(of_rank(Rank), [First|Cells], Found),
    values(Type, Found, Label, Values).

of_rank(Rank, Cell, Value) :-
    ranked(Cell, Rank, Value).

values(number, Quantities, Label, Numbers) :-
    catch(in_one_unit(Quantities, Numbers, Unit), htmlqs(values(_)), fail),
    findall(Words, ( member(quantity(_, Each, _), Quantities), further_words(Each, Words) ), All),
    sort(All, [_]),
    unit_label(Unit, Label).
values(date, Dates, '', Texts) :-
    \+ memberchk(either(_, _), Dates),
    maplist(date_text, Dates, Texts).
values(time, Times, '', Texts) :-
    clock_seconds(column, Times, Seconds),
    maplist(time_of_day, Times, Seconds, Texts).

% `5 minute read` and `5 minute walk` are more than their numbers.
further_words(Unit, Words) :-
    (   Unit = unit(_, _, _, described(Rest), _)
    ->  Words = Rest
    ;   Unit = unit(_, _, Parts, _, _),
        member(part(Symbol, word(_), _, _)-_, Parts),
        atomic_list_concat([_|Rest], ' ', Symbol)
    ->  Words = Rest
    ;   Words = []
    ).

date_text(Date, Text) :-
    date_object(Date, marked(Text, _)).

time_of_day(Time, Seconds, Text) :-
    integer(Seconds),
    between(0, 86399, Seconds),
    \+ ( Time = pair(Hours, Minutes), Seconds =\= (Hours * 60 + Minutes) * 60 ),
    clock_text(Seconds, Text).

%!  with_units_shown(+Rows, -Shown) is det.
%
%   Where a column's computed numbers are in several units, each shows its own.

with_units_shown(Rows, Shown) :-
    findall(Column, ( Rows = [Row|_], nth1(Column, Row, _), is_mixed(Rows, Column) ), Mixed),
    (   Mixed == []
    ->  Shown = Rows
    ;   maplist(row_shown(Mixed), Rows, Shown)
    ).

% Words that no table knows are left out, so that a stray one does not turn numbers into texts.
is_mixed(Rows, Column) :-
    units(Rows, Column, none, All),
    sort(All, Units),
    select(Kind-_, Units, Others),
    member(Other-_, Others),
    (   Other == Kind
    ;   \+ memberchk(word(_)-_, Kind),
        \+ memberchk(word(_)-_, Other)
    ),
    !.

units([], _, _, []).
units([Row|Rows], Column, Previous, Units) :-
    nth1(Column, Row, Cell),
    (   ( Cell = amount(_, Unit) ; Cell = marked(_, quantity(_, Unit)) ),
        Unit \== Previous
    ->  Unit = unit(Kind, Size, _, _, _),
        functor(Cell, Form, _),         % One cell that shows its unit makes them all show theirs.
        Units = [Kind-(Size-Form)|Rest],
        units(Rows, Column, Unit, Rest)
    ;   units(Rows, Column, Previous, Units)
    ).

row_shown(Mixed, Row, Shown) :-
    findall(Object, ( nth1(Column, Row, Cell), cell_shown(Mixed, Column, Cell, Object) ), Shown).

cell_shown(Mixed, Column, Cell, Object) :-
    (   Cell = amount(Number, Unit),
        memberchk(Column, Mixed)
    ->  shown_unit(Unit, Shown),
        with_unit(Number, Shown, Object)
    ;   Object = Cell
    ).
