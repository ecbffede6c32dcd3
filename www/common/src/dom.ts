export type Child = Node | string | false;

/** Strings become text nodes, so a post is never read as markup. `false` is left out. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

export function fill(parent: ParentNode, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false));
}

/** Only a person can press it: a site's script must not write to the reader's records. */
export function button(text: string, press: () => unknown, className = ""): HTMLButtonElement {
  const element = el("button", { type: "button", class: className }, text);
  element.addEventListener("click", (event) => {
    if (event.isTrusted) press();
  });
  return element;
}

/** Leaves unchanged text alone, so that a screen reader does not repeat it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
