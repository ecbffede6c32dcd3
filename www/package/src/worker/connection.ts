// The caller's end: pairs each request with its reply.
import { PehraError } from "../errors.js";
import type { Progress } from "../types.js";
import { type Reply, type Request, toError } from "./messages.js";

/** A browser's worker or Node's. */
export interface Thread {
  send(request: Request): void;
  /** Called whenever no request is left unanswered. */
  idle?(): void;
  stop(): void;
}

export type StartThread = (
  receive: (reply: Reply) => void,
  crashed: (reason: string) => void,
) => Thread;

interface Waiting {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

export class Connection {
  readonly #thread: Thread;
  readonly #onProgress?: (progress: Progress) => void;
  readonly #waiting = new Set<Waiting>();
  #closed?: { reason: unknown };

  constructor(start: StartThread, onProgress?: (progress: Progress) => void) {
    this.#onProgress = onProgress;
    this.#thread = start(
      (reply) => this.#receive(reply),
      (reason) => this.close(new PehraError("worker-failed", `Pehra's worker failed: ${reason}`)),
    );
  }

  ask<Answer>(request: Request): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw this.#closed.reason;
      this.#thread.send(request);
      this.#waiting.add({ resolve, reject });
    });
  }

  /** Stops the worker at once. Requests under way, and all later ones, reject with `reason`. */
  close(reason: unknown): void {
    if (this.#closed) return;
    this.#closed = { reason };
    this.#thread.stop();
    for (const { reject } of this.#waiting) reject(reason);
    this.#waiting.clear();
  }

  #receive(reply: Reply): void {
    const [oldest] = this.#waiting;
    if (!oldest) return;
    if (reply.kind === "progress") {
      try {
        this.#onProgress?.(reply.progress);
      } catch (error) {
        this.close(error);
      }
      return;
    }
    this.#waiting.delete(oldest);
    if (this.#waiting.size === 0) this.#thread.idle?.();
    if (reply.kind === "done") oldest.resolve(reply.value);
    else oldest.reject(toError(reply.failure));
  }
}
