// What pages and content scripts ask of the background, and what it tells them.
import type { ModelInfo } from "pehra";
import type { Sighting } from "./database.js";
import type { Judgement } from "./judgement.js";
import type { Settings } from "./settings.js";

export type Appearance = Pick<Settings, "mode" | "language" | "hoverButton">;

export interface ModelState {
  /** Null when no model could be loaded. */
  info: ModelInfo | null;
  /** The name of the reader's own file, when one is stored. */
  ownFile: string | null;
  error: string | null;
}

interface Protocol {
  /** Loads the model ahead of need, and keeps it loaded. */
  "check-in": () => { watched: boolean; working: boolean };
  judge: (request: { texts: string[] }) => { judgements: Judgement[]; appearance: Appearance };
  stalled: () => void;
  /** Null withdraws the correction. */
  correct: (request: { text: string; abusive: boolean | null }) => void;
  "erase-corrections": () => void;
  "save-evidence": (request: { sighting: Sighting }) => void;
  "model-state": () => ModelState;
  /** Tries the file stored as `candidate`. An error leaves the present model in use. */
  "adopt-model": () => void;
  "reset-model": () => void;
}

export type Kind = keyof Protocol;
export type Request = { kind: Kind; body: never };
export type Reply = { value: unknown } | { error: string };
export type Handlers = {
  [K in Kind]: (
    body: Parameters<Protocol[K]>[0],
    sender: chrome.runtime.MessageSender,
  ) => Promise<ReturnType<Protocol[K]>>;
};

export type Announcement =
  /** To every tab. A correction names its `text`, and concerns no other post. */
  | { kind: "changed"; text?: string }
  /** To the tab in which the shortcut was pressed. */
  | { kind: "inspect" };

export async function ask<K extends Kind>(
  kind: K,
  ...[body]: Parameters<Protocol[K]>
): Promise<ReturnType<Protocol[K]>> {
  const reply: Reply = await chrome.runtime.sendMessage({ kind, body });
  if ("error" in reply) throw new Error(reply.error);
  return reply.value as ReturnType<Protocol[K]>;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
