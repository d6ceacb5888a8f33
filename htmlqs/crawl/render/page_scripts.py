"""The JavaScript that is run in a page which is being rendered."""

#: Before the page's own scripts. The browser could not connect these anyway, and a page that finds
#: them missing goes on without waiting.
PREPARE = """
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "SharedWorker"])
  delete globalThis[name];
globalThis.open = () => null;
"""

# What style does to the reading of an element, where its tag alone would not say so.
_STYLE_OF = """(node, blocks) => {
  const tag = node.localName, own = getComputedStyle(node), found = [];
  const above = node.assignedSlot ?? node.parentElement ?? node.parentNode.host;
  const outer = getComputedStyle(above), add = name => found.push(`${name}:${own[name]}`);
  const lifted = ["absolute", "fixed"].includes(own.position);
  // These compute to blocks whatever their own style says.
  const boxed = lifted || own.float !== "none" || /flex|grid/.test(outer.display);
  const usual = /^(table|caption|colgroup|col|thead|tbody|tfoot|tr|td|th)$/.test(tag) ? /^table/
    : /^(input|select|textarea|button|img|svg|iframe|ruby|rt|slot)$/.test(tag) ? /^(?!none)/
    : blocks.has(tag) || boxed ? /^(block|list-item)$/ : /^inline$/;
  if (!usual.test(own.display)) add("display");
  if (own.display.includes("flex") && own.flexDirection !== "row") add("flex-direction");
  if (own.float !== "none") add("float");
  if (own.visibility !== outer.visibility) add("visibility");
  const bold = /^(b|strong|th|h[1-6])$/.test(tag) || outer.fontWeight >= 600;
  if (own.fontWeight >= 600 !== bold) add("font-weight");
  if (own.textDecorationLine.includes("line-through")) add("text-decoration-line");
  if (tag !== "sup" && !own.display.startsWith("table")) {
    if (/super|top/.test(own.verticalAlign)) add("vertical-align");
    if (own.position === "relative" && own.top[0] === "-") ["position", "top"].forEach(add);
  }
  if (own.textIndent[0] === "-" && own.textIndent !== outer.textIndent) add("text-indent");
  if (own.position === "relative" && own.left[0] === "-") add("left");
  if (lifted) {
    add("position");
    ["left", "top"].filter(name => own[name][0] === "-").forEach(add);
    ["clip", "clip-path"].filter(name => !["auto", "none"].includes(own[name])).forEach(add);
    if (own.width === "1px" && own.overflow !== "visible")
      ["width", "height", "overflow"].forEach(add);
  }
  return found.join(";");
}"""

#: The markup of the page as it stands, or null if it has more than `limit` characters. Shadow trees
#: take their hosts' place, and controls say in their attributes what they now hold. Each element
#: has its computed style in the attribute named `mark`. `fallback` is CSS to put under the page's.
SNAPSHOT = """({limit, mark, blocks, fallback}) => {
  const styleOf = STYLE_OF, blockTags = new Set(blocks);
  const neverShown = /^(script|style|template|title|base|link|meta|area|datalist|option|optgroup)$/;
  const keepStyle = (node, twin) => {
    twin.removeAttribute(mark);
    if (node === document.documentElement) return twin.setAttribute(mark, "");
    const isText = node instanceof HTMLElement && node !== document.head && node.type !== "hidden";
    const style = isText && !neverShown.test(node.localName) && styleOf(node, blockTags);
    if (style) twin.setAttribute(mark, style);
  };
  const inert = document.implementation.createHTMLDocument("");
  const childrenOf = node => {
    const slotted = node.localName === "slot" ? node.assignedNodes() : [];
    return slotted.length ? slotted : (node.shadowRoot ?? node).childNodes;
  };
  const href = node => Element.prototype.getAttribute.call(node, "href");
  const keepState = (node, twin) => {
    if (node.localName === "option") {
      twin.toggleAttribute("selected", node.selected);
    } else if (node.localName === "textarea") {
      twin.textContent = node.value;
    } else if (node.localName === "input" && ["checkbox", "radio"].includes(node.type)) {
      twin.toggleAttribute("checked", node.checked);
    } else if (node.localName === "input" && node.value !== node.defaultValue) {
      twin.setAttribute("value", node.value);
    } else if (node.href && document.characterSet !== "UTF-8" && /\\?.*[^ -~]/.test(href(node))) {
      twin.setAttribute("href", node.href);  // The copy is in UTF-8, and this query is not.
    } else if (node.localName === "form" && document.characterSet !== "UTF-8") {
      twin.acceptCharset ||= document.characterSet;
    }
  };
  const copy = node => {
    const twin = inert.importNode(node, false);
    if (node.nodeType !== Node.ELEMENT_NODE) return twin;
    // In a form, a control can hide a property of the same name.
    const children = node instanceof HTMLFormElement
      ? Reflect.get(Node.prototype, "childNodes", node) : childrenOf(node);
    for (const child of children)
      if (child.localName !== "noscript") Node.prototype.appendChild.call(twin, copy(child));
    keepState(node, twin);
    keepStyle(node, twin);
    return twin;
  };
  const sheets = [...document.adoptedStyleSheets], under = new CSSStyleSheet();
  under.replaceSync(`@layer {${fallback}}`);
  if (fallback) document.adoptedStyleSheets = [under, ...sheets];
  const doctype = document.compatMode === "BackCompat" ? "" : "<!DOCTYPE html>";
  const html = doctype + (document.documentElement ? copy(document.documentElement).outerHTML : "");
  if (fallback) document.adoptedStyleSheets = sheets;
  return html.length > limit ? null : html;
}""".replace("STYLE_OF", _STYLE_OF)
