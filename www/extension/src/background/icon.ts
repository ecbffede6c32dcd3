// The toolbar icon shows failure only. A running count of abuse would be one more thing to dread.
import { readSettings } from "../shared/settings.js";
import { stringsFor } from "../shared/strings/index.js";

let shown: boolean | undefined;

export async function showHealth(working: boolean): Promise<void> {
  if (shown === working) return;
  shown = working;
  const strings = stringsFor((await readSettings()).language);
  await Promise.all([
    chrome.action.setBadgeBackgroundColor({ color: "#bf2a35" }),
    chrome.action.setBadgeText({ text: shown ? "" : "!" }),
    chrome.action.setTitle({ title: shown ? strings.name : strings.failure }),
  ]);
}
