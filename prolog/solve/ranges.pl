:- module(htmlqs_ranges,
          [ fn_range/3,                 % +First, +Last, -Numbers
            fn_range/4                  % +First, +Last, +Step, -Numbers
          ]).
:- autoload(library(apply), [maplist/3]).
:- use_module('../values/notes', [note_no_value/2]).
:- use_module('../values/numbers', [number_of/2]).

/** <module> range(first, last): the numbers of numbered pages
*/

%!  fn_range(+First, +Last, -Numbers) is semidet.
%!  fn_range(+First, +Last, +Step, -Numbers) is semidet.
%
%   The whole numbers from First to Last, both included. Last may be a text from a page.

fn_range(First, Last, Numbers) :-
    fn_range(First, Last, 1, Numbers).

fn_range(First, Last, Step, Numbers) :-
    (   memberchk(no(value), [First, Last, Step])
    ->  Numbers = no(value)
    ;   maplist(whole_number, [First, Last, Step], [From, To, By]),
        steps(From, To, By, Steps),
        findall(Number, ( between(0, Steps, Each), Number is From + Each * By ), All),
        Numbers = tuple(All)
    ).

whole_number(Object, Number) :-
    (   number_of(Object, Number),
        integer(Number)
    ->  true
    ;   note_no_value(range, Object),
        fail
    ).

steps(From, To, By, Steps) :-
    (   By =:= 0
    ->  throw(htmlqs(usage('the step of a range cannot be 0')))
    ;   Steps is (To - From) div By,
        Steps < 1_000_000
    ->  true
    ;   throw(htmlqs(limit('a range has more than a million numbers')))
    ).
