import { en as common } from "pehra-common/strings/en";

export const en = {
  ...common,
  code: "en",
  name: "Pehra",
  summary:
    "Blurs abusive and misogynistic posts in Hindi, Hinglish and five more languages, on your own device.",

  // The label on a post
  verdicts: {
    flagged: "Flagged",
    clear: "Not flagged",
    unsupported: "Pehra can’t read this script",
    unchecked: "Not checked",
  },
  hiddenByYou: "Hidden by you",
  clearedByYou: "You marked this not abusive",
  blockedWord: "Blocked word",
  hiddenPost: "Post hidden by Pehra",
  show: "Show",
  hide: "Hide",
  why: "Why",
  close: "Close",
  notAbusive: "Not abusive",
  hideThis: "Hide this",
  undo: "Undo",
  saveEvidence: "Save as evidence",
  evidenceSaved: "Saved to your evidence log.",
  notSaved: "That could not be saved. Reload the page and try again.",
  byModel: "The model’s estimate, which can be wrong:",
  byWords: "Words that drove it:",
  showWords: "Show the words",
  byBlockWord: "It has a word from your block list:",
  byCorrection: "Your choice applies wherever these exact words appear.",
  inspect: "Hide or save this post",
  failure: "Pehra is not working, so posts are shown unchecked.",

  // The popup
  watchSite: (site: string) => `Watch ${site}`,
  flaggedHere: (count: number): string =>
    count === 1 ? "post flagged on this page" : "posts flagged on this page",
  siteOff: "Pehra is off here. Switch it on to check this site’s posts.",
  cannotRun: "Pehra can’t run on this page.",
  needsReload: "Reload this page to start checking it.",
  settings: "Settings",

  // Settings
  protection: "Protection",
  mode: "A flagged post is",
  modes: { blur: "Blurred", hide: "Hidden", label: "Only labelled" },
  scope: "Watch for",
  scopes: { abuse: "All abuse", misogyny: "Misogyny only" },
  fixedModel: "This model has one sensitivity and flags all that it was trained to.",
  language: "Language",
  languages: { auto: "Browser’s", en: "English", hi: "हिन्दी" },
  hoverButton: "Show Pehra’s button when I point at a post",
  sites: "Sites",
  sitesNote: "To add another site, open it and press Pehra’s icon in the toolbar.",
  words: "Your words",
  wordsNote:
    "One word or phrase a line. End one with * to match any ending. Changes apply at once.",
  blockWords: "Block list",
  blockNote: "A post with one of these is always flagged.",
  allowWords: "Allow list",
  allowNote: "The model skips these, and still judges the rest of the post.",
  corrections: "Corrections",
  correctionCount: (count: number) => `${count} ${count === 1 ? "correction" : "corrections"}`,
  noCorrections: "None yet. They appear when you press “Not abusive” or “Hide this” on a post.",
  trainNote: "To teach a model your corrections, export them and run:",
  exportCsv: "Export CSV",
  showText: "Show the text",
  remove: "Remove",
  eraseAll: "Erase all",
  confirmErase: "Erase all of these? This cannot be undone.",
  confirmRemove: "Remove this record? This cannot be undone.",
  model: "Model",
  bundledModel: "Using the model that came with Pehra.",
  ownModel: (file: string) => `Using your model, ${file}.`,
  ownModelBroken: (file: string) => `${file} no longer loads, so Pehra’s own model is in use.`,
  loadingModel: "Loading the model…",
  chooseModel: "Load a .pehra file",
  resetModel: "Go back to Pehra’s model",
  modelRefused: "That file was not loaded.",
  privacy: "Privacy",
  privacyPoints: [
    "Posts are judged on this device. Pehra makes no network request, and has no account, advertising or telemetry.",
    "It never reads what you type into a site, and keeps no history of what you read.",
    "It stores your settings, and the corrections, evidence and model that you choose to save. They stay in this browser profile, unencrypted, and are erased if you remove Pehra.",
    "A site can see that Pehra has marked a post on its page. The person who wrote the post is not told.",
  ],

  // The evidence log
  evidence: "Evidence log",
  evidenceNote:
    "Only the posts that you save are here. Removing Pehra erases them, so export a copy to keep.",
  noEvidence: "Nothing saved. On a post’s label, press “Why”, then “Save as evidence”.",
  evidenceCount: (count: number) => `${count} saved ${count === 1 ? "post" : "posts"}`,
  exportPage: "Export printable page",
  fields: {
    author: "Author",
    link: "Link",
    page: "Seen on",
    postedAt: "Posted",
    savedAt: "Saved",
    verdict: "Verdict",
    sha256: "SHA-256",
  },
  hashNote:
    "Each SHA-256 is of the post’s text in UTF-8. It shows whether two copies match, not who wrote them. Verdicts are automatic or the reader’s own.",

  // The first run
  welcomeLede: "It covers abusive and misogynistic posts before you have to read them.",
  staysHere: "Pehra sends nothing off this device.",
  tryIt: "Try it",
  practicePost:
    "This practice post is harmless. A real one stays covered until you choose to see it.",
  tips: [
    "“Why” gives the reason, and lets you correct Pehra or save the post as evidence, without showing it.",
    "If Pehra misses a post, point at it and press the flame, or press Alt+Shift+H.",
    "Pin Pehra to the toolbar. Its icon shows “!” if it ever stops working.",
  ],
  mistakes: "Pehra makes mistakes both ways, and does not read pictures, video or voice notes.",
};
