// What the page shares with the extension, so that both build elements and name abuse alike.
export { download } from "../../extension/src/pages/parts/export.js";
export { el, fill, setText } from "../../extension/src/shared/dom.js";
export { en as extensionEn } from "../../extension/src/shared/strings/en.js";
export { hi as extensionHi } from "../../extension/src/shared/strings/hi.js";
