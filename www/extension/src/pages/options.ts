import { el } from "pehra-common/dom";
import { changeSettings } from "../shared/settings.js";
import { toggle } from "./parts/controls.js";
import { correctionsSection } from "./parts/corrections.js";
import { modelSection } from "./parts/model.js";
import { bullets, masthead, pageLinks, section, strings } from "./parts/page.js";
import { languageChoice, protectionControls } from "./parts/protection.js";
import { sitesSection } from "./parts/sites.js";
import { wordsSection } from "./parts/words.js";

const protection = protectionControls();
const hoverButtonSwitch = toggle(
  strings.hoverButton,
  ({ hoverButton }) => hoverButton,
  (hoverButton) => changeSettings(() => ({ hoverButton })),
);

document.body.append(
  masthead(strings.settings),
  el(
    "main",
    {},
    section(
      "protection",
      strings.protection,
      protection.element,
      languageChoice(),
      hoverButtonSwitch,
    ),
    sitesSection(),
    wordsSection(),
    correctionsSection(),
    modelSection(protection.refresh),
    section("privacy", strings.privacy, bullets(strings.privacyPoints)),
  ),
  pageLinks(["evidence"]),
);
