/** Of the bundled model. scripts/prepare-build.ts writes this module. */
export const BUNDLED_CHECKSUM: string;
