// Clears the last build and copies in the default model, which lives outside the package.
import { cpSync, rmSync } from "node:fs";

const packageRoot = new URL("../", import.meta.url);
const repository = new URL("../../", packageRoot);

for (const folder of ["dist", "models"]) {
  rmSync(new URL(folder, packageRoot), { recursive: true, force: true });
}
cpSync(new URL("models/default.pehra", repository), new URL("models/default.pehra", packageRoot));
