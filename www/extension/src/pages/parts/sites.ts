import { el, fill } from "pehra-common/dom";
import { isWatched, listSites, switchOff, switchOn } from "../../shared/site-access.js";
import type { Site } from "../../shared/sites.js";
import { toggle } from "./controls.js";
import { drawWhenVisited, note, section, strings } from "./page.js";

export function siteSwitch(site: Site, caption: string): HTMLElement {
  return toggle(
    caption,
    () => isWatched(site),
    (on) => (on ? switchOn(site) : switchOff(site)),
  );
}

export function sitesSection(): HTMLElement {
  const switches = el("div", { class: "columns" });
  drawWhenVisited(async () => {
    fill(switches, ...(await listSites()).map((site) => siteSwitch(site, site.name)));
  });
  return section("sites", strings.sites, switches, note(strings.sitesNote));
}
