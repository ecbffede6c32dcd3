// `pehra/worker` in Node.
import { Worker } from "node:worker_threads";
import type { LoadOptions, Pehra } from "../types.js";
import type { StartThread } from "./connection.js";
import { loadInThread } from "./remote-model.js";

export { PehraError, type PehraErrorCode } from "../errors.js";
export type * from "../types.js";

/** Loads a model into a thread of its own, so that judging never blocks the event loop. */
export function load(options: LoadOptions = {}): Promise<Pehra> {
  return loadInThread(startWorker, String, options);
}

const startWorker: StartThread = (receive, crashed) => {
  // The caller's flags, such as --input-type, may be invalid for a worker.
  const worker = new Worker(new URL("./node-thread.js", import.meta.url), { execArgv: [] });
  worker.on("message", receive);
  worker.on("error", (error) => crashed(error.message));
  return {
    send(request) {
      worker.postMessage(request);
      worker.ref();
    },
    // A model that was never disposed must not keep the process alive.
    idle: () => worker.unref(),
    stop: () => void worker.terminate(),
  };
};
