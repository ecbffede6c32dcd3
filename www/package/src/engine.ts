// The two wasm instances that a thread's models share. An extension's service worker allows no
// dynamic import, so both glue modules are always here, and only the wasm waits until it is needed.
import instantiateLean, { Classifier, ModelBytes } from "../wasm/pehra.js";
import instantiateFull, {
  Classifier as FullClassifier,
  ModelBytes as FullModelBytes,
} from "../wasm/pehra_full.js";
import { type Build, fastestLeanBuild, fullBuild } from "./builds.js";
import { because } from "./errors.js";
import type { Open } from "./open.js";

export interface Engine {
  Classifier: typeof Classifier;
  ModelBytes: typeof ModelBytes;
}

type Instantiate = (wasm: { module_or_path: Response }) => Promise<unknown>;

export const startLeanEngine = startsOnce(fastestLeanBuild, instantiateLean, {
  Classifier,
  ModelBytes,
});

/** Also opens pipeline models. */
export const startFullEngine = startsOnce(fullBuild, instantiateFull, {
  Classifier: FullClassifier,
  ModelBytes: FullModelBytes,
});

/** After a failure, the next call retries. */
function startsOnce(
  chooseBuild: () => Build,
  instantiate: Instantiate,
  engine: Engine,
): (open: Open) => Promise<Engine> {
  let started: Promise<Engine> | undefined;

  async function start(open: Open): Promise<Engine> {
    const { url, gzipped } = chooseBuild();
    const response = await open(url);
    try {
      await instantiate({ module_or_path: gzipped ? gunzip(response) : response });
    } catch (cause) {
      throw because("unsupported-engine", `Could not start ${url}`, cause);
    }
    return engine;
  }

  return (open) => {
    started ??= start(open).catch((error: unknown) => {
      started = undefined;
      throw error;
    });
    return started;
  };
}

/** With this type, it compiles while it downloads. */
function gunzip({ body }: Response): Response {
  const wasm = body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(wasm, { headers: { "content-type": "application/wasm" } });
}
