// What is under the pointer in a shown page, as a range of its text; and the range for a value.

export const NUMBER = "data-htmlqs";
export const LINK = "data-htmlqs-link";

const collapsed = (text) => text.replace(/\s+/g, " ").trim();
const isText = (node) => node?.nodeType === Node.TEXT_NODE;

const numberOf = (element) => Number(element.closest(`[${NUMBER}]`).getAttribute(NUMBER));

/** The spot that a range of text stands for. */
export function spotOf(range) {
  const common = range.commonAncestorContainer;
  const element = isText(common) ? common.parentElement : common;
  const text = collapsed(range.toString());
  return { element: numberOf(element), text, part: text !== collapsed(element.textContent) };
}

/** The spot for the address of a link or a picture. */
export function addressSpot(element) {
  const source = element.src && new URL(element.src).searchParams.get("url");
  return { element: numberOf(element), text: element.getAttribute(LINK) ?? source, address: true };
}

/** The text node and offset at a pointer, if it is on or beside a text of its target. */
export function caretAt({ target, clientX: x, clientY: y }) {
  const page = target.ownerDocument;
  const caret = page.caretPositionFromPoint?.(x, y) ?? page.caretRangeFromPoint(x, y);
  const node = caret?.offsetNode ?? caret?.startContainer;
  if (!isText(node) || !node.data.trim() || !target.contains(node)) return null;
  const range = page.createRange();
  range.selectNode(node);
  const { top, bottom } = range.getBoundingClientRect();
  return y > top - 8 && y < bottom + 8 ? [node, caret.offset ?? caret.startOffset] : null;
}

/** The value that a text node belongs to: its line within its element, less any label. */
export function valueAround(text) {
  const page = text.ownerDocument;
  const isInline = (node) =>
    node.nodeType !== Node.ELEMENT_NODE ||
    (node.tagName !== "BR" &&
      /^(inline|none)/.test(page.defaultView.getComputedStyle(node).display));
  let node = text;
  // An amount may be split for its looks, as in <sup>£</sup><b>20</b>.99.
  const isAmount = (element) => /^\s*[\p{Sc}\d.,]{1,16}\s*$/u.test(element.textContent);
  while (isInline(node.parentNode) && isAmount(node.parentNode.parentNode)) node = node.parentNode;
  const line = [node];
  while (line[0].previousSibling && isInline(line[0].previousSibling))
    line.unshift(line[0].previousSibling);
  while (line.at(-1).nextSibling && isInline(line.at(-1).nextSibling))
    line.push(line.at(-1).nextSibling);
  const range = page.createRange();
  range.setStartBefore(line[0]);
  range.setEndAfter(line.at(-1));
  const label = line.find((each) => each.textContent.trim());
  if (!isText(label) && label !== node) {
    const colon = isText(label.nextSibling) && label.nextSibling.data.match(/^\s*:/);
    if (colon) range.setStart(label.nextSibling, colon[0].length);
    else if (/[:：]\s*$/.test(label.textContent)) range.setStartAfter(label);
  }
  return range;
}

/** Gives a function that finds a text in an element, whatever its spacing. It gives a range. */
export function finder(element) {
  const page = element.ownerDocument;
  const walker = page.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const words = [];
  let letters = "";
  while (walker.nextNode()) {
    for (const { 0: word, index } of walker.currentNode.data.matchAll(/\S+/g)) {
      words.push({ node: walker.currentNode, index, at: letters.length });
      letters += word;
    }
  }
  const place = (at, past) => {
    const word = words.findLast((each) => each.at <= at);
    return [word.node, word.index + at - word.at + past];
  };
  return (text) => {
    const sought = text.replace(/\s+/g, "");
    const at = sought ? letters.indexOf(sought) : -1;
    if (at < 0) return null;
    const range = page.createRange();
    range.setStart(...place(at, 0));
    range.setEnd(...place(at + sought.length - 1, 1));
    return range;
  };
}
