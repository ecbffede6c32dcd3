// Judges a file's posts with each model in use, a few at a time, so that it can be stopped.
import type { Sensitivity } from "pehra";
import type { ModelResults } from "../csv/results.js";
import { postOf, type Table } from "../csv/table.js";
import type { Model } from "../models.js";

export interface Settings {
  models: Model[];
  sensitivity: Sensitivity;
}

/** The text box shares each worker, and waits for at most one batch. */
const BATCH_MILLISECONDS = 100;
const LARGEST_BATCH = 1000;

export class Run {
  readonly table: Table;
  readonly settings: Settings;
  readonly byModel: ModelResults[];
  /** How many rows every model has judged. */
  judged = 0;
  error?: unknown;
  readonly #changed: () => void;
  #going?: AbortController;

  constructor(table: Table, settings: Settings, changed: () => void) {
    this.table = table;
    this.settings = settings;
    this.byModel = settings.models.map(({ pehra }) => ({ info: pehra.info, results: [] }));
    this.#changed = changed;
  }

  get isGoing(): boolean {
    return this.#going !== undefined;
  }

  get isFinished(): boolean {
    return this.judged === this.table.rows.length;
  }

  /** Carries on from where it stopped. */
  async start(): Promise<void> {
    this.stop();
    this.#going = new AbortController();
    const { signal } = this.#going;
    this.error = undefined;
    try {
      for (let size = 1; !this.isFinished; ) {
        const started = performance.now();
        await this.#judgeNext(size, signal);
        const fitting = Math.ceil((size * BATCH_MILLISECONDS) / (performance.now() - started));
        size = Math.min(fitting, size * 2, LARGEST_BATCH);
        this.#changed();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.error = error;
    }
    this.stop();
    this.#changed();
  }

  stop(): void {
    this.#going?.abort();
    this.#going = undefined;
  }

  async #judgeNext(size: number, signal: AbortSignal): Promise<void> {
    const { models, sensitivity } = this.settings;
    const rows = this.table.rows.slice(this.judged, this.judged + size);
    const posts = rows.map((row) => postOf(this.table, row));
    const answers = await Promise.all(
      models.map(({ pehra }) => pehra.classify(posts, { sensitivity })),
    );
    signal.throwIfAborted();
    for (const [model, results] of answers.entries()) this.byModel[model]?.results.push(...results);
    this.judged += rows.length;
  }
}
