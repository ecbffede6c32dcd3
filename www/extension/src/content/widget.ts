// The shell of all that Pehra draws on a page, shielded from the site's styles and handlers.
import { el } from "pehra-common/dom";
import { WIDGET } from "./names.js";
import { adopt, WIDGET_SHEET } from "./sheets.js";

const live = new WeakSet<Element>();

export function createWidget(content: HTMLElement): HTMLElement {
  const host = document.createElement(WIDGET);
  const root = host.attachShadow({ mode: "open" });
  adopt(root, WIDGET_SHEET);
  root.append(content);
  // A post often sits inside a link, or a card that opens when it is pressed.
  host.addEventListener("click", (event) => event.preventDefault());
  for (const type of ["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    host.addEventListener(type, (event) => {
      if (event.key === "Enter" || event.key === " ") event.stopPropagation();
    });
  }
  live.add(host);
  return host;
}

export function isLiveWidget(element: Element): boolean {
  return live.has(element);
}

export function flame(): HTMLElement {
  return el("span", { class: "flame", "aria-hidden": "true" });
}
