// Zooming and dragging a drawing, by changing the part of it that is in view.

import { h } from "../common/dom.js";
import { iconButton } from "../common/icons.js";

const STEP = 1.4;
const CLOSEST = 20;

/** Makes an SVG of this size follow the wheel and the pointer, and gives its buttons. */
export function zoomable(drawing, width, height) {
  let view;
  const show = (next) => {
    view = next;
    const box = [view.x, view.y, width / view.zoom, height / view.zoom];
    drawing.setAttribute("viewBox", box.join(" "));
    drawing.style.setProperty("--zoom", view.zoom);
  };
  const fit = () => show({ x: 0, y: 0, zoom: 1 });
  const middle = () => ({ x: view.x + width / view.zoom / 2, y: view.y + height / view.zoom / 2 });
  const pointOf = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
  const zoomBy = (factor, { x, y } = middle()) => {
    const zoom = Math.min(CLOSEST, Math.max(1, view.zoom * factor));
    const share = view.zoom / zoom;
    show({ x: x - (x - view.x) * share, y: y - (y - view.y) * share, zoom });
  };

  let held = null;
  drawing.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomBy(STEP ** (-event.deltaY / 100), pointOf(event));
  });
  drawing.addEventListener("pointerdown", (event) => (held = pointOf(event)));
  drawing.addEventListener("pointermove", (event) => {
    if (!event.buttons || !held) return (held = null);
    const { x, y } = pointOf(event);
    show({ ...view, x: view.x + held.x - x, y: view.y + held.y - y });
  });
  fit();
  return h(
    "div",
    { class: "zoom" },
    iconButton("plus", "Zoom in", () => zoomBy(STEP)),
    iconButton("minus", "Zoom out", () => zoomBy(1 / STEP)),
    iconButton("fit", "Show all", fit),
  );
}
