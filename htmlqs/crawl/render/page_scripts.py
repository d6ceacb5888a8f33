"""The JavaScript that is run in a page which is being rendered."""

#: Before the page's own scripts. The browser could not connect these anyway, and a page that finds
#: them missing goes on without waiting.
PREPARE = """
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "SharedWorker"])
  delete globalThis[name];
globalThis.open = () => null;
"""

#: The markup of the page as it stands, or null if it has more than `limit` characters. Shadow trees
#: take their hosts' place, and controls say in their attributes what they now hold.
SNAPSHOT = """limit => {
  const inert = document.implementation.createHTMLDocument("");
  const childrenOf = node => {
    const slotted = node.localName === "slot" ? node.assignedNodes() : [];
    return slotted.length ? slotted : (node.shadowRoot ?? node).childNodes;
  };
  const keepState = (node, twin) => {
    if (node.localName === "option") {
      twin.toggleAttribute("selected", node.selected);
    } else if (node.localName === "textarea") {
      twin.textContent = node.value;
    } else if (node.localName === "input" && ["checkbox", "radio"].includes(node.type)) {
      twin.toggleAttribute("checked", node.checked);
    } else if (node.localName === "input" && node.value !== node.defaultValue) {
      twin.setAttribute("value", node.value);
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
    return twin;
  };
  const doctype = document.compatMode === "BackCompat" ? "" : "<!DOCTYPE html>";
  const html = doctype + (document.documentElement ? copy(document.documentElement).outerHTML : "");
  return html.length > limit ? null : html;
}"""
