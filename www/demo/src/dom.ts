export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} with id "${id}".`);
  return found;
}

export function onClick(id: string, clicked: () => unknown): HTMLButtonElement {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", clicked);
  return button;
}

/** A file can be dropped while the place for its error is off screen. */
export function showError(element: HTMLElement, message: string): void {
  if (element.textContent === message) return;
  element.textContent = message;
  if (message) element.scrollIntoView({ block: "nearest" });
}
