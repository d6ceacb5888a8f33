"""The elements whose style must be known in order to read some areas of a page.

A survey of every element takes longer than the parse. An area reads the same if the survey looks
only at what is in it, at the elements around it and their siblings, which selectors such as
`.open + .panel p` may name, and at what speaks for the whole page, such as `style` and `base`.
"""

from selectolax.lexbor import LexborNode

from htmlqs.readers.html.survey import SURVEYED, Elements

_PAGE_WIDE = ("title", "base", "meta", "style", "link")


def elements_near(root: LexborNode, areas: list[LexborNode]) -> Elements:
    """No area may be inside another."""
    parents = {each.mem_id: each for area in areas for each in path_of(area)[1:]}
    around = [root, *(n for parent in parents.values() for n in parent.iter() if n.is_element_node)]
    inside = (node for area in areas for node in area.css(SURVEYED))
    near = {node.mem_id: node for node in (*around, *inside) if node.tag not in _PAGE_WIDE}
    classed = {node.mem_id: node for node in around if "class" in node.attrs}
    classed |= {node.mem_id: node for area in areas for node in area.css("[class]")}
    return Elements([*root.css(",".join(_PAGE_WIDE)), *near.values()], [*classed.values()])


def path_of(node: LexborNode) -> list[LexborNode]:
    """An element and those around it, up to `html`."""
    path = [node]
    while (parent := path[-1].parent) is not None and parent.is_element_node:
        path.append(parent)
    return path


def outermost(nodes: list[LexborNode]) -> list[LexborNode]:
    """In the same order, each once, less those that are inside another."""
    distinct = {node.mem_id: node for node in nodes}
    return [n for n in distinct.values() if not any(p.mem_id in distinct for p in path_of(n)[1:])]
