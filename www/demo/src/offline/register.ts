import { byId } from "../dom.js";

/** Where service workers are missing or barred, the page only works online. */
export async function keepOffline(): Promise<void> {
  if (!import.meta.env.PROD) return;
  try {
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    byId("offline-note", HTMLElement).hidden = false;
  } catch (error) {
    console.info("This page will not work offline.", error);
  }
}
