// The current MiniZinc as a command: node minizinc.js ARGUMENTS
// Its makers ship it as a web worker, which gets a copy of this folder's files and gives back the FlatZinc.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { runInThisContext } from "node:vm";

// Node would spend minutes optimising it, and wait for that before it exits.
setFlagsFromString("--liftoff-only");

const shipped = (name) => createRequire(import.meta.url).resolve(`minizinc/${name}`);
const args = process.argv.slice(2);
const names = readdirSync(".", { recursive: true }).filter((name) => statSync(name).isFile());
const files = Object.fromEntries(names.map((name) => [name, readFileSync(name, "utf8")]));

let tell;
Object.assign(globalThis, {
  self: globalThis,
  WorkerGlobalScope: class {},
  location: { href: import.meta.url, pathname: "/" },
  addEventListener: (_, listener) => (tell = (data) => listener({ data })),
  fetch: async (name) => new Response(readFileSync(shipped(name)), { headers: { "content-type": "application/wasm" } }),
  postMessage({ type, code, stdout = "", stderr = "", outputFiles = {} }) {
    if (type === "ready") return tell({ files, args, outputFiles: args.filter((arg) => arg.endsWith(".fzn") || arg.endsWith(".fzn.json")) });
    for (const [name, text] of Object.entries(outputFiles)) if (text !== null) writeFileSync(name, text);
    writeFileSync(1, stdout);
    writeFileSync(2, stderr);
    process.exit(code);
  },
});
// It must not see that it is in Node.
const browser = Object.create(globalThis, { process: { value: undefined } });
runInThisContext(`(globalThis, process) => { ${readFileSync(shipped("minizinc-worker.js"), "utf8")} }`)(browser);
tell({ wasmURL: "minizinc.wasm", dataURL: "minizinc.data" });
