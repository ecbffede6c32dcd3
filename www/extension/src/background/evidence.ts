import { database, evidenceKey, type Sighting } from "../shared/database.js";

export async function saveEvidence(sighting: Sighting): Promise<void> {
  const sha256 = await sha256Of(sighting.text);
  const evidence = { ...sighting, sha256, savedAt: new Date().toISOString() };
  const store = await database();
  // Saving again must not replace the earlier time.
  if (!(await store.getKey("evidence", evidenceKey(evidence))))
    await store.put("evidence", evidence);
}

async function sha256Of(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
