// Adopted sheets, because Firefox holds a `<style>` element to the site's security policy.
import veilCss from "./veil.css?inline";
import widgetCss from "./widget.css?inline";

function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

export const VEIL_SHEET = sheetOf(veilCss);
export const WIDGET_SHEET = sheetOf(widgetCss);

/** A sheet stops at a shadow root, so each root needs it, and again if the site drops it. */
export function adopt(root: Node, sheet: CSSStyleSheet): void {
  if (!(root instanceof Document || root instanceof ShadowRoot)) return;
  // Firefox 140 lets a content script reach the list only through the page's view of the root.
  const { wrappedJSObject = root } = root as { wrappedJSObject?: DocumentOrShadowRoot };
  const sheets = wrappedJSObject.adoptedStyleSheets;
  if (!sheets.includes(sheet)) sheets.push(sheet);
}
