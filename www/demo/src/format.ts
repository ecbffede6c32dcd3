/** Never rounds to 0% or 100%: a model is not that sure. */
export function percent(fraction: number): string {
  if (fraction < 0.005) return "<1%";
  return fraction >= 0.995 ? ">99%" : `${Math.round(fraction * 100)}%`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

export function duration(milliseconds: number): string {
  // Browsers coarsen their clocks, so smaller figures would be noise.
  if (milliseconds < 1) return "<1 ms";
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  return `${(milliseconds / 1000).toFixed(1)} s`;
}

export const count = new Intl.NumberFormat("en-IN").format;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
