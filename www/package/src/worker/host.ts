// The worker's end: holds one model and answers requests.
import { disposedError } from "../errors.js";
import type { LoadOptions, ModelInfo, Pehra, Result } from "../types.js";
import { type Reply, type Request, toFailure } from "./messages.js";

export function host(
  load: (options: LoadOptions) => Promise<Pehra>,
  reply: (message: Reply) => void,
): (request: Request) => void {
  let model: Pehra | undefined;
  let queue = Promise.resolve();

  async function answer(request: Request): Promise<ModelInfo | Result[]> {
    if (request.kind === "load") {
      model = await load({
        ...request.options,
        onProgress: (progress) => reply({ kind: "progress", progress }),
      });
      return model.info;
    }
    if (!model) throw disposedError();
    return model.classify(request.posts, request.options);
  }

  return (request) => {
    queue = queue
      .then(async () => reply({ kind: "done", value: await answer(request) }))
      .catch((error: unknown) => reply({ kind: "failed", failure: toFailure(error) }));
  };
}
