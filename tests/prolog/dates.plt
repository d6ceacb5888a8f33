:- module(test_dates, []).
:- encoding(utf8).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/values/dates').

:- begin_tests(dates).

test(reads, [forall(member(Object-Expected,
        [ '2027-01-03'-'2027-01-03', '2027/1/3'-'2027-01-03', '3 January 2027'-'2027-01-03',
          'Jan 3, 2027'-'2027-01-03', 'Sept. 3rd, 2027.'-'2027-09-03', '3-Jan-2027'-'2027-01-03',
          'Sunday, 3rd of January 2027'-'2027-01-03', 'May 2020'-'2020-05-01',
          '4 July 1776 (from Great Britain)'-'1776-07-04', '29 Feb 2000'-'2000-02-29',
          '2027-01-03T09:30:05Z'-'2027-01-03T09:30:05', '2027-01-03 09:30'-'2027-01-03T09:30:00',
          '2026-12-31T23:30:00.25-01:00'-'2027-01-01T00:30:00', '0800-12-25'-'0800-12-25',
          '2027-01-01T00:30+0100'-'2026-12-31T23:30:00', 'Jan 3, 2027 at 12 a.m.'-'2027-01-03',
          'Sun, 03 Jan 2027 09:30:00 GMT'-'2027-01-03T09:30:00', '3. März 2027'-'2027-03-03',
          'Jan 3, 2027, 1:05 PM'-'2027-01-03T13:05:00', '2027年1月3日'-'2027-01-03',
          '25/01/2027'-'2027-01-25', '01/25/2027'-'2027-01-25', '03/03/2027'-'2027-03-03',
          comma('03.01.2027')-'2027-01-03', link('2027-01-03', u)-'2027-01-03',
          '03/01/2027'-none, '03.01.2027'-none, '2027-02-29'-none, '1900-02-29'-none, '2027'-none,
          '2027-13-01'-none, '2011-12'-none, '2027-01-03T25:00'-none, '3 January'-none,
          '1/25/27'-none, '3-5 May 2020'-none, 'on 3 May 2020 it rained'-none, no(value)-none
        ])), Text == Expected]) :-
    (   date_of(Object, Date)
    ->  date_text(Date, Text)
    ;   Text = none
    ).

test(seconds_go_both_ways, [forall(member(Date,
        [date(1970, 1, 1, 0), date(1, 1, 1, 5), date(1582, 10, 10, 1r2), date(9999, 12, 31, 86399)])),
        Back == Date]) :-
    date_seconds(Date, Seconds),
    date_seconds(Back, Seconds).

:- end_tests(dates).
