// Holds the one model for all tabs. The browser may stop this script at any time, so every listener
// is added at the top level, and nothing in memory is more than a cache.
import { database } from "../shared/database.js";
import { type Handlers, messageOf, type Reply, type Request } from "../shared/messages.js";
import { onSettingsChanged } from "../shared/settings.js";
import { isWatched } from "../shared/site-access.js";
import { siteAt } from "../shared/sites.js";
import { saveEvidence } from "./evidence.js";
import { showHealth } from "./icon.js";
import { forgetRules, judge } from "./judge.js";
import { adoptCandidate, modelState, resetModel } from "./model.js";
import { registerContentScripts } from "./registration.js";
import { announce } from "./tabs.js";

async function rulesChanged(text?: string): Promise<void> {
  forgetRules();
  announce({ kind: "changed", text }, await chrome.tabs.query({}));
}

async function accessChanged(): Promise<void> {
  await Promise.all([rulesChanged(), registerContentScripts()]);
}

const handlers: Handlers = {
  async "check-in"(_, sender) {
    const watched = await isWatched(siteAt(new URL(sender.url ?? "").hostname));
    if (!watched) return { watched, working: false };
    const working = (await modelState()).info !== null;
    if (!working) await showHealth(false);
    return { watched, working };
  },
  judge: ({ texts }) => judge(texts),
  stalled: () => showHealth(false),
  async correct({ text, abusive }) {
    const store = await database();
    if (abusive === null) await store.delete("corrections", text);
    else await store.put("corrections", { text, abusive });
    await rulesChanged(text);
  },
  async "erase-corrections"() {
    await (await database()).clear("corrections");
    await rulesChanged();
  },
  "save-evidence": ({ sighting }) => saveEvidence(sighting),
  "model-state": modelState,
  "adopt-model": () => adoptCandidate().then(() => rulesChanged()),
  "reset-model": () => resetModel().then(() => rulesChanged()),
};

chrome.runtime.onMessage.addListener(
  ({ kind, body }: Request, sender, reply: (reply: Reply) => void) => {
    handlers[kind](body, sender).then(
      (value) => reply({ value }),
      (error: unknown) => reply({ error: messageOf(error) }),
    );
    return true;
  },
);

chrome.runtime.onInstalled.addListener(({ reason }) => {
  if (reason === "install") void chrome.tabs.create({ url: "/welcome.html" });
});
// Firefox for Android has no shortcuts.
chrome.commands?.onCommand.addListener((_, tab) => {
  if (tab) announce({ kind: "inspect" }, [tab]);
});
chrome.runtime.onStartup.addListener(registerContentScripts);
chrome.permissions.onAdded.addListener(accessChanged);
chrome.permissions.onRemoved.addListener(accessChanged);
onSettingsChanged(accessChanged);

// Being switched back on in the browser's list of extensions fires no event.
void registerContentScripts();
