// Opens a .tflite of 100 MB: in the language server, on the command line and, with MLIR_TF_PYTHON, in TensorFlow's importer.
//   node benchmarks/tflite.mjs
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { layersModel } from "../tests/support/tflite.mjs";
import { OUR_SERVER, Server, timed } from "./support/server.mjs";

const REPORT_MEMORY = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
const IMPORT_IN_PYTHON = `
import resource, sys
from tensorflow.compiler.mlir.lite.python import wrap_converter
assert wrap_converter.wrapped_flat_buffer_file_to_mlir(sys.argv[1], True)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr)`;

function report(what, milliseconds, megabytes) {
  console.log(`  ${what}: ${(milliseconds / 1000).toFixed(2)} s, ${Math.round(megabytes)} MB of memory`);
}

/** The program ends by printing its peak memory in kilobytes. */
async function run(what, program, words) {
  let ending;
  const milliseconds = await timed(() => (ending = spawnSync(program, words, { encoding: "utf8" })));
  if (ending.status !== 0) throw new Error(ending.stderr);
  report(what, milliseconds, ending.stderr.trim().split("\n").at(-1) / 1024);
}

async function inEditor(path) {
  const server = await Server.start(OUR_SERVER);
  const params = { source: pathToFileURL(path).href, view: "file:///benchmark.mlir" };
  let text;
  const show = async () => ({ text } = await server.connection.sendRequest("mlir-tf/importModel", params));
  report("The view's text", await timed(show), server.megabytes("VmHWM"));
  report("Then its check", await timed(() => server.open(text).then(() => server.errors())), server.megabytes("VmHWM"));
  const lines = text.split("\n");
  const line = lines.findIndex((each) => each.includes("dense_resource"));
  const position = { line, character: lines[line].indexOf("dense_resource") };
  report("Then a hover on weights", await timed(() => server.ask("hover", { position })), server.megabytes("VmHWM"));
  server.stop();
}

const folder = mkdtempSync(join(tmpdir(), "mlir-tf-"));
const path = join(folder, "model.tflite");
try {
  for (const isPerAxis of [false, true]) {
    writeFileSync(path, layersModel(100, 1000, isPerAxis));
    console.log(
      `${Math.round(statSync(path).size / 1e6)} MB, 200 nodes, ${isPerAxis ? "100,000 scales" : "a scale for each tensor"}`,
    );
    await inEditor(path);
    const words = ["--import", REPORT_MEMORY, OUR_SERVER[1], "import", path, "-o", join(folder, "model.mlir")];
    await run("import --elide", process.execPath, [...words, "--elide"]);
    await run("import, with all weights", process.execPath, words);
    const python = process.env.MLIR_TF_PYTHON;
    if (python) await run("TensorFlow's importer, with no weights", python, ["-c", IMPORT_IN_PYTHON, path]);
  }
} finally {
  rmSync(folder, { recursive: true });
}
