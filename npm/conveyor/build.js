// Builds the rules into src/wasm.js. It needs Go, and no package.
// With --pack-play-only it packs playfield-conveyor-play instead, which has no generator and no solver.

import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = join(here, "..", "..");
const work = mkdtempSync(join(tmpdir(), "playfield-conveyor-"));

/**
 * The WebAssembly goes into a script, so that no bundler or server has to be told of another kind of file.
 * @param {string} folder of a package
 * @param {string} tags Go's build tags
 */
function build(folder, tags) {
  const wasm = join(work, "conveyor.wasm");
  const flags = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-buildmode=c-shared", `-tags=${tags}`];
  const env = { ...process.env, GOOS: "wasip1", GOARCH: "wasm", GOWASM: "" };
  execFileSync("go", ["build", ...flags, "-o", wasm, "./cmd/conveyor-wasm"], { cwd: root, env, stdio: "inherit" });
  const text = gzipSync(readFileSync(wasm), { level: 9 }).toString("base64");
  writeFileSync(join(folder, "src", "wasm.js"), `// WebAssembly, gzipped, in base 64.\nexport default "${text}";\n`);
  cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
}

function packPlayOnly() {
  for (const name of ["src", "types", "README.md"]) cpSync(join(here, name), join(work, name), { recursive: true });
  for (const file of ["src/NAME.js", "types/NAME.d.ts"]) {
    renameSync(join(work, file.replace("NAME", "play")), join(work, file.replace("NAME", "index")));
  }
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
  writeFileSync(join(work, "package.json"), JSON.stringify({ ...manifest, name: `${manifest.name}-play` }, null, 2));
  build(work, "playonly");
  const tarball = execSync("npm pack --silent --loglevel=error", { cwd: work, encoding: "utf8" }).trim();
  cpSync(join(work, tarball), join(here, tarball));
  console.log(tarball);
}

try {
  if (process.argv.includes("--pack-play-only")) packPlayOnly();
  else build(here, "");
} finally {
  rmSync(work, { recursive: true });
}
