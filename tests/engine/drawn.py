"""Random small sites, and random programs over them."""

import re

WORDS = ["ash", "Ash", "birch", "cedar", "CEDAR", "elm"]
LABELS = ["Colour", "Kind", "Near"]


def draw_site(random):
    """The HTML of a few pages, by file name."""
    names = [f"p{n}.html" for n in range(random.randint(2, 4))]

    def word():
        return random.choice(WORDS)

    def link():
        target = random.choice([*names, *names, "gone.html"]) + random.choice(["", "", "", "#end"])
        return f'<a href="{target}">{word()}</a>'

    def some(make, most=3):
        return [make() for _ in range(random.randint(1, most))]

    def row():
        return f"<tr><td>{word()}<td>{random.randint(1, 3)}<td>{random.choice([word, link])()}"

    blocks = [
        lambda: f"<p><b>{random.choice(LABELS)}:</b> {word()}</p>",
        lambda: f"<p><b>Size:</b> {random.randint(1, 3)}</p>",
        lambda: f"<p><b>Tags:</b> {', '.join(some(word))}</p>",
        lambda: f"<p><b>Near:</b> {', '.join(some(lambda: f'{word()} {random.randint(1, 3)} km'))}",
        lambda: f"<ul><li>{'<li>'.join(some(link))}</ul>",
        lambda: f"<ul><li>{'<li>'.join(some(link))}</ul>",
        lambda: f"<h2>{random.choice(['Notes', 'More'])}</h2><p>{word()}</p><p>{word()}</p>",
        lambda: f"<table><tr><th>Name<th>Size<th>Kind{''.join(some(row))}</table>",
    ]
    return {
        name: f"<title>{word()}</title>"
        + "".join(random.choice(blocks)() for _ in range(random.randint(3, 8)))
        for name in names
    }


# A head's shape for each way to read it. `a` and `b` are its columns, and `c` is another `b`.
SHAPES = {
    "{{{b}}}": ["{{{b}}}", "{{{b}, {c}}}"],
    "{{All=>{{{b}}}}}": ["{{All=>{{{b}}}}}", "{{all=>{{{b}, {c}}}}}"],
    "[{a}, {b}]": ["[{a}, {b}]"],
    "{{Key=>{a}, Item=>{b}}}": ["{{Item=>{b}, Key=>{a}}}", "{{key=>{a}}}", "{{*Item=>{b}}}"],
    "{{Key=>{a}, Items=>{{{b}}}}}": [
        "{{Key=>{a}, Items=>{{{b}}}}}",
        "{{Key=>{a}, Items=>{{{b}, {c}}}}}",
        "{{Items=>{{{b}}}, Key=>{a}, Items=>{{{c}}}}}",
        "{{Key=>{a}}}",
    ],
    "{{{a}=>{{{b}}}}}": ["{{{a}=>{{{b}}}}}", "{{{a}=>{{{b}, {c}}}}}"],
    "{{{a}, {b}}}": ["{{{a}, {b}}}"],
}
WHOLE_READS = {
    "{{{b}}}": ["{{{b}, !{d}}}"],
    "{{Key=>{a}, Items=>{{{b}}}}}": ["{{Key=>{a}, Items=>{s}}}", "{{Key=>{a}, Items=>{{!{d}}}}}"],
}
AGGREGATED = ["[{a}, {b}]", "{{Key=>{a}, Item=>{b}}}"]
PAGE_MEMBERS = [
    "Title=>{t}",
    "Title=>{t}",
    "*Colour=>{t}",
    "Kind=>{t}",
    "*Size=>{n}",
    "*Tags=>{{{t}}}",
    "*Tags=>{{{t}, {t2}}}",
    "*Near=>{{{t}=>{n}}}",
    "*Notes=>{{{t}}}",
    "*<{u}>",
    "*<{u}>",
    "*{t}<{u}>",
    "*{{Name=>{t}, Size=>{n}}}",
    "*{{Name=>{t}, !Kind=>{d}}}",
    "*~col=>{t}",
    "*~colour=>{t}",
    "!*Tags=>{{{d}}}",
    "!Title=>{d}",
    "*{w}",
]


class Body:
    """Conditions, drawn in an order that binds every variable before it is needed."""

    def __init__(self, random, relations, bound=None, prefix=""):
        self.random = random
        self.relations = relations
        self.bound = dict(bound or {})
        self.prefix = prefix
        self.conditions = []

    def of(self, kind):
        return [name for name, its_kind in self.bound.items() if its_kind == kind]

    def column(self, kind):
        """A variable for a head. A URL may be that of a page that was opened."""
        return self.random.choice(self.of(kind) + self.of("p") * 2 * (kind == "u"))

    def fresh(self, kind):
        name = f"${kind.upper()}{self.prefix}{len(self.bound)}"
        self.bound[name] = kind
        return name

    def constant(self, kind):
        return {"t": self.random.choice(WORDS), "n": str(self.random.randint(1, 3))}.get(kind, "$")

    def slot(self, kind):
        luck = self.random.random()
        if luck < 0.3 and self.of(kind):
            return self.random.choice(self.of(kind))
        return self.constant(kind) if luck > 0.88 else self.fresh(kind)

    def known(self, kind):
        return self.random.choice([*self.of(kind), self.constant(kind)])

    def fill(self, template, **kinds):
        slots = {"t": "t", "t2": "t", "n": "n", "u": "u", "s": "s", **kinds}
        values = {"d": self.known(kinds.get("b", "t")), "w": self.constant("t")}
        values |= {k: self.slot(kind) for k, kind in slots.items() if f"{{{k}}}" in template}
        return template.format(**values)

    def source(self):
        pages = self.of("u") + self.of("p")
        return (
            self.random.choice(pages) if pages and self.random.random() < 0.8 else self.fresh("p")
        )

    def page(self, members=None):
        source = self.source()
        # A URL that opens a page is not also sought among links: each would wait for the other.
        urls = {name: self.bound.pop(name) for name in self.of("u")}
        self.prefix += "x"
        chosen = members or self.random.sample(PAGE_MEMBERS, self.random.randint(1, 2))
        self.conditions.append(f"{source} : {{{', '.join(map(self.fill, chosen))}}}")
        self.bound |= urls

    def read(self, name, complete):
        shape, a, b = self.relations[name]
        ways = SHAPES[shape] + (WHOLE_READS.get(shape, []) if complete else [])
        self.conditions.append(f"{name} : {self.fill(self.random.choice(ways), a=a, b=b, c=b)}")

    def match(self, lower):
        if lower and self.random.random() < 0.5:
            self.read(self.random.choice(lower), complete=True)
        else:
            self.page()

    def inner(self):
        return Body(
            self.random, self.relations, self.bound, f"{self.prefix}i{len(self.conditions)}"
        )

    def extra(self, lower):
        random = self.random
        kind = random.choice("tnu")
        luck = random.random()
        if luck < 0.35:
            self.match(lower)
        elif luck < 0.55:
            inner = self.inner()
            for _ in range(random.randint(1, 2)):
                inner.match(lower)
            self.last.append(f"!({', '.join(inner.conditions)})")
        elif luck < 0.75 and self.of(kind):
            other = random.choice(self.of(kind)) if kind == "u" else self.known(kind)
            operator = random.choice(["==", "!=", "<"][: 3 if kind == "n" else 2])
            self.conditions.append(f"{random.choice(self.of(kind))} {operator} {other}")
        elif luck < 0.85 and (pages := self.of("p")):
            page, value = random.choice(pages), self.slot("t")
            sides = random.sample(["Title=>{}", "*Colour=>{}", "*Tags=>{{{}}}", "*{}<>"], 2)
            either = " ; ".join(f"{page} : {{{side.format(value)}}}" for side in sides)
            self.conditions.append(f"({either})")
        elif self.of("u"):
            url = random.choice(self.of("u"))
            self.conditions.append(f"{self.fresh('u')} = page({url})")

    def draw(self, lower, recursive, wanted):
        """The body's text, which binds a variable of each kind wanted."""
        random = self.random
        self.last = []
        for name in recursive:
            self.read(name, complete=False)
        self.match(lower)
        for _ in range(random.randint(0, 2)):
            self.extra(lower)
        givers = {"t": "Title=>{}", "n": "*Size=>{}", "u": "*<{}>"}
        for kind in wanted:
            if not self.of(kind):
                self.conditions.append(
                    f"{self.source()} : {{{givers[kind].format(self.fresh(kind))}}}"
                )
        if random.random() < 0.25 and (pages := self.of("p")):
            kind = random.choice("tn")
            member = {"t": "*Colour=>{}", "n": "*Size=>{}"}[kind].format(self.fresh(kind))
            word = random.choice(["optional", "first"])
            self.last.append(f"{word}({random.choice(pages)} : {{{member}}})")
        conditions = self.conditions + self.last
        random.shuffle(conditions)
        return ", ".join(conditions)


def draw_program(random, relations=None):
    """A program's text, and its heads in strata. `relations` gains the shape of each head."""
    relations, strata, rules = {} if relations is None else relations, [], []
    for level in range(random.randint(1, 3)):
        lower = list(relations)
        names = [f"r{level}{letter}" for letter in "ab"[: 1 + (random.random() < 0.2)]]
        aggregating = random.random() < 0.25
        for name in names:
            shape = random.choice(AGGREGATED if aggregating else list(SHAPES))
            a = random.choice("tu")
            b = "n" if aggregating else a if shape == "{{{a}, {b}}}" else random.choice("ttu")
            relations[name] = (shape, a, b)
        for name in names:
            rules += _aggregate(random, relations, lower, name) if aggregating else []
            for number in range(0 if aggregating else random.randint(1, 3)):
                reads = [random.choice(names) for _ in range(random.choice([0, 1, 1, 1, 2]))]
                shape, a, b = relations[name]
                body = Body(random, relations)
                text = body.draw(lower, reads if number else [], a + b)
                head = shape.format(a=body.column(a), b=body.column(b))
                rules.append(f"{name} : {head} :- {text}.")
        strata.append(names)
    if random.random() < 0.2:
        rules += _closure(random)
        strata += [["edge"], ["path"], ["reached"]]
    random.shuffle(rules)
    return "\n".join(rules), strata


def draw_denial(random, relations, name):
    """A body that denies a head of the values in a page, and the variables of those values."""
    shape, a, b = relations[name]
    values = {"t": ["$T", "$T", random.choice(WORDS)], "u": ["$P", "$U"], "n": ["1", "2"]}
    slots = {slot: random.choice(values[b]) for slot in "bcd"} | {"a": random.choice(values[a])}
    term = random.choice(SHAPES[shape] + WHOLE_READS.get(shape, [])).format(s="$S", **slots)
    return f"$P : {{*$T<$U>}}, !{name} : {term}", "$P, $T, $U"


def _aggregate(random, relations, lower, name):
    shape, a, _ = relations[name]
    function, kind = random.choice(
        [("count(", "t"), ("count(distinct ", "t"), ("sum(", "n"), ("max(", "n")]
    )
    body = Body(random, relations)
    text = body.draw(lower, [], a + kind)
    head = shape.format(a=body.column(a), b=f"{function}{random.choice(body.of(kind))})")
    return [f"{name} : {head} :- {text}."]


def _closure(random):
    one, other = random.choice([("path", "edge"), ("edge", "path"), ("path", "path")])
    step = [f"{one} : [$A, $B]", f"{other} : [$B, $C]"]
    random.shuffle(step)
    ends = [random.choice(WORDS), "$X"]
    random.shuffle(ends)
    return [
        "edge : [$A, $B] :- $P : {Title=>$A, *$B<>}.",
        "path : [$A, $B] :- edge : [$A, $B].",
        f"path : [$A, $C] :- {', '.join(step)}.",
        f"reached : {{$X}} :- path : [{', '.join(ends)}].",
    ]


def draw_question(random, relations):
    """A question over the pages and these heads, with some of its variables left out of it."""
    body = Body(random, relations)
    text = body.draw(list(relations), [], "t")
    shown = random.choice(body.of("t"))
    for name in body.bound:
        if name != shown and random.random() < 0.5:
            text = re.sub(rf"{re.escape(name)}\b", f"$_{name[1:]}", text)
    return f"?- {text}"
