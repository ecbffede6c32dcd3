// Which wasm file to run. Bundlers only follow `new URL` with a literal path.
import { PehraError } from "./errors.js";

export interface Build {
  url: URL;
  gzipped: boolean;
}

// The smallest modules that use each feature: one function returning a v128.
const PROBE_HEAD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0];
const I8X16_POPCNT = [10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11];
const I8X16_RELAXED_SWIZZLE = [10, 15, 1, 13, 0, 65, 1, 253, 15, 65, 2, 253, 15, 253, 128, 2, 11];

export function fastestLeanBuild(): Build {
  if (validates(I8X16_RELAXED_SWIZZLE)) {
    return { url: new URL("../wasm/pehra_relaxed.wasm", import.meta.url), gzipped: false };
  }
  requireSimd();
  return { url: new URL("../wasm/pehra_simd_gzip.bin", import.meta.url), gzipped: true };
}

export function fullBuild(): Build {
  requireSimd();
  return { url: new URL("../wasm/pehra_full_gzip.bin", import.meta.url), gzipped: true };
}

function requireSimd(): void {
  if (validates(I8X16_POPCNT)) return;
  throw new PehraError(
    "unsupported-engine",
    "Pehra needs WebAssembly with SIMD, which is missing or switched off here.",
  );
}

function validates(code: number[]): boolean {
  const probe = Uint8Array.from([...PROBE_HEAD, ...code]);
  return typeof WebAssembly === "object" && WebAssembly.validate(probe);
}
