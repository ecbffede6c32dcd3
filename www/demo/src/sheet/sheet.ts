// The open file: reading it, judging it, and saving the results.

import { download } from "pehra-common/download";
import { readInWorker } from "../csv/reader.js";
import { resultsCsv } from "../csv/results.js";
import type { Table } from "../csv/table.js";
import { sameModels } from "../models.js";
import { Run, type Settings } from "./run.js";

export class Sheet {
  file?: File;
  /** Undefined while the file is being read. */
  table?: Table;
  run?: Run;
  /** Undefined while a model is loading, or none has. */
  #settings?: Settings;
  #cancelReading?: () => void;
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** Judging can take minutes, so new settings wait for the reader to ask for `judge`. */
  get isOutdated(): boolean {
    const [now, then] = [this.#settings, this.run?.settings];
    if (!now || !then) return false;
    const isSensitive = now.models.some(({ pehra }) => pehra.info.sensitivities.length > 0);
    return (
      !sameModels(now.models, then.models) || (isSensitive && now.sensitivity !== then.sensitivity)
    );
  }

  use(settings: Settings | undefined): void {
    this.#settings = settings;
    if (this.run) this.#changed();
    else this.judge();
  }

  open(file: File, textColumn?: string): void {
    this.close();
    this.file = file;
    this.#cancelReading = readInWorker({ file, textColumn }, (table) => {
      this.table = table;
      this.judge();
    });
    this.#changed();
  }

  close(): void {
    this.#cancelReading?.();
    this.run?.stop();
    this.file = this.table = this.run = undefined;
    this.#changed();
  }

  judge(): void {
    if (this.table?.rows.length && this.#settings) {
      this.run?.stop();
      this.run = new Run(this.table, this.#settings, this.#changed);
      void this.run.start();
    }
    this.#changed();
  }

  async save(): Promise<void> {
    const { file, run } = this;
    if (!file || !run) return;
    let csv = "";
    for (const part of resultsCsv(run.table, run.byModel)) {
      csv += part;
      await new Promise((resume) => setTimeout(resume));
    }
    download(`${file.name.replace(/\.\w+$/, "")}-pehra.csv`, "text/csv", csv);
  }
}
