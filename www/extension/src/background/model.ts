// The one loaded model: the reader's own if they stored one, otherwise the bundled one.
import { load, type Pehra } from "pehra";
import { database } from "../shared/database.js";
import { type ModelState, messageOf } from "../shared/messages.js";

/** A failure may pass, as a shortage of memory does, but retrying for every post would not help. */
const RETRY_AFTER_MS = 15_000;

interface Loaded extends Omit<ModelState, "info"> {
  pehra: Pehra | null;
}

let loading: Promise<Loaded> | undefined;

function loaded(): Promise<Loaded> {
  loading ??= loadStored();
  return loading;
}

async function loadStored(): Promise<Loaded> {
  const state: Loaded = { pehra: null, ownFile: null, error: null };
  try {
    const own = await (await database()).get("models", "own");
    state.ownFile = own?.name ?? null;
    if (own) state.pehra = await load({ model: own });
  } catch (error) {
    // The bundled model is better than no protection.
    state.error = messageOf(error);
  }
  try {
    state.pehra ??= await load();
  } catch (error) {
    state.error = messageOf(error);
    setTimeout(async () => {
      if ((await loading) === state) loading = undefined;
    }, RETRY_AFTER_MS);
  }
  return state;
}

export async function currentModel(): Promise<Pehra | null> {
  return (await loaded()).pehra;
}

export async function modelState(): Promise<ModelState> {
  const { pehra, ...rest } = await loaded();
  return { info: pehra?.info ?? null, ...rest };
}

/** A file is too large for a message, so the options page leaves it in the database. */
export async function adoptCandidate(): Promise<void> {
  const store = await database();
  const file = await store.get("models", "candidate");
  if (!file) throw new Error("No file was chosen.");
  try {
    const pehra = await load({ model: file });
    await store.put("models", file, "own");
    await replace(Promise.resolve({ pehra, ownFile: file.name, error: null }));
  } finally {
    await store.delete("models", "candidate");
  }
}

export async function resetModel(): Promise<void> {
  await (await database()).delete("models", "own");
  await replace(undefined);
}

async function replace(next: Promise<Loaded> | undefined): Promise<void> {
  const previous = loading;
  loading = next;
  (await previous)?.pehra?.dispose();
}
