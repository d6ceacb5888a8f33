"""Runs the example in each compiler pass's docstring."""

import doctest
from urllib.parse import urljoin

import pytest

from htmlqs.compiler import nodes, passes
from htmlqs.languages.htmlql import parse
from htmlqs.rules import form as f


def text(node):
    """As much of the rule form as the examples hold, much as HTML-QL writes it."""
    match node:
        case tuple():
            return ", ".join(map(text, node))
        case f.Rule(name, head, body):
            return f"{name} : {text(head)}" + f" :- {text(body)}" * bool(body)
        case f.Question(body):
            return f"?- {text(body)}"
        case f.Match(source, term):
            return f"{text(source)} : {text(term)}"
        case nodes.Read(name, term):
            return f"{name} : {text(term)}"
        case nodes.Scan(source, term):
            return f"each page {text(source)} : {text(term)}"
        case f.Call(name, args):
            return f"{name}({text(args)})"
        case f.Var(name):
            return f"${name}"
        case f.Const(value) | f.Address(value):
            return str(value)
    layouts = {
        f.Not: "!({body})",
        f.Bind: "{var} = {value}",
        f.Member: "{item} in {collection}",
        f.SetTerm: "{{{members}}}",
        f.TupleTerm: "[{members}]",
        f.AttrTerm: "{name}=>{value}",
        f.LinkTerm: "{label}<{url}>",
        f.Deep: "*{term}",
        f.Absent: "!{term}",
        f.Anything: "",
    }
    parts = {name: getattr(node, name) for name in node.fields if name not in ("span", "more")}
    return layouts[type(node)].format(**{name: text(part) for name, part in parts.items()})


def trace(wanted, query, **params):
    def show(draft):
        asked = [] if draft.question else filter(None, [draft.program.question])
        lines = [each.message for each in draft.mistakes] or map(text, [*draft.rules, *asked])
        print(*lines, sep="\n")

    def locate(path, _):
        return urljoin("https://ferry.test/", path)

    program = parse(query)
    draft = passes.Draft(program, program.rules, (), params, (), locate, True, [])
    for each in passes.PASSES[: passes.PASSES.index(wanted)]:
        draft = each(draft)
    show(draft)
    print("==>")
    show(wanted(draft))


@pytest.mark.parametrize("each", passes.PASSES, ids=lambda each: each.__name__)
def test_a_pass_does_what_its_example_shows(each):
    (example,) = doctest.DocTestFinder().find(each, globs={**vars(passes), "trace": trace})
    assert doctest.DocTestRunner().run(example) == (0, 1)


@pytest.mark.parametrize(
    "make",
    [lambda: f.Var("X", spam=1), lambda: f.Var("X", f.NOWHERE, 1), lambda: f.Var("X").but(nme="Y")],
)
def test_a_node_refuses_unknown_arguments(make):
    with pytest.raises(TypeError, match="Var takes"):
        make()
