import type { Announcement } from "../shared/messages.js";

/** Most tabs have no listener, and a frozen one never answers, so this waits for none of them. */
export function announce(announcement: Announcement, tabs: chrome.tabs.Tab[]): void {
  for (const { id } of tabs) {
    if (id !== undefined) chrome.tabs.sendMessage(id, announcement).catch(() => undefined);
  }
}
