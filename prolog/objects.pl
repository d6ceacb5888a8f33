:- module(htmlqs_objects, []).

/** <module> HTML-CM objects as terms

| Term                      | Object                                                          |
|---------------------------|-----------------------------------------------------------------|
| an atom                   | a text                                                          |
| comma(Atom)               | a text with `.` or `,` between digits, from a page whose language writes 1.234,5 |
| url(Atom)                 | a URL                                                           |
| link(Label, Atom)         | a link that a reader can follow                                 |
| embed(Label, Atom)        | an image's source or a form's action                            |
| attr(Name, Value, Joint)  | an attribute; Joint is the atom between the two in the page's text, or `[]` where the name is no part of that text |
| a list                    | a list of blocks                                                |
| line(Text, Members)       | a list made from one line, with that line's text                |
| set(Members)              | a set that a head gathered                                      |
| tuple(Members)            | an ordered row of a head                                        |
| element(Id, Object)       | what css() returns: Object, and the element it was made from    |
| a number                  | a computed number: an integer or a rational, seldom a float     |
| no(value)                 | what optional(...) leaves in a variable that it did not bind    |

A page that was cut down to what a query can see also has members deeper(Object), which stood
further down. Only a search at any depth looks into those.
*/
