// What the reader chose to keep. It lives in the extension's origin, which no site can open.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Judgement } from "./judgement.js";

export interface Correction {
  text: string;
  abusive: boolean;
}

/** A post as the page showed it. A detail that the page did not show is empty. */
export interface Sighting {
  text: string;
  author: string;
  link: string;
  postedAt: string;
  page: string;
  judgement: Judgement;
}

export interface Evidence extends Sighting {
  /** ISO 8601, in UTC. */
  savedAt: string;
  /** Of `text` in UTF-8. */
  sha256: string;
}

interface Schema extends DBSchema {
  corrections: { key: string; value: Correction };
  evidence: { key: string[]; value: Evidence };
  models: { key: "own" | "candidate"; value: File };
}

/** The same words from another account, or at another time or address, are another record. */
const EVIDENCE_KEY = ["sha256", "author", "link", "postedAt"] as const;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("pehra", 1, {
    upgrade(created) {
      created.createObjectStore("corrections", { keyPath: "text" });
      created.createObjectStore("evidence", { keyPath: [...EVIDENCE_KEY] });
      created.createObjectStore("models");
    },
    terminated() {
      opened = undefined;
    },
  });
  return opened;
}

export function evidenceKey(evidence: Evidence): string[] {
  return EVIDENCE_KEY.map((field) => evidence[field]);
}
