import { el } from "pehra-common/dom";
import { Post } from "../content/post.js";
import type { Judgement } from "../shared/judgement.js";
import { followSettings } from "./parts/controls.js";
import { bullets, masthead, note, pageLinks, section, strings } from "./parts/page.js";
import { languageChoice, protectionControls } from "./parts/protection.js";
import { sitesSection } from "./parts/sites.js";

/** Made up, so that nobody has to read abuse to learn the buttons. */
const PRACTICE: Judgement = {
  by: "model",
  result: {
    verdict: "flagged",
    label: "mild",
    scores: { abuse: 0.84, misogyny: 0.71 },
    categories: [],
    spans: [],
  },
};

const practiceText = el("p", {}, strings.practicePost);
const practiceCard = el("div", { class: "practice" }, practiceText);
const lede = el(
  "p",
  { class: "lede" },
  `${strings.welcomeLede} `,
  el("strong", {}, strings.staysHere),
);

document.body.append(
  masthead(strings.tagline),
  el(
    "main",
    {},
    el("div", { class: "opening" }, lede, languageChoice()),
    section("try", strings.tryIt, practiceCard, bullets(strings.tips), note(strings.mistakes)),
    section("protection", strings.protection, protectionControls().element),
    sitesSection(),
    section("privacy", strings.privacy, bullets(strings.privacyPoints)),
  ),
  pageLinks(["options", "evidence"]),
);

const practice = new Post(practiceText, strings.practicePost);
followSettings((appearance) => practice.rule({ judgement: PRACTICE, appearance }));
