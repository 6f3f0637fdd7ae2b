// Times navigation, without the protocol around it.
//   node benchmarks/navigation.mjs [FILE...]      With no file, it makes functions of growing size.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { loadSource } from "./support/load-source.mjs";

const PLACES = 21;
const { MlirDocument, createDialects } = await loadSource(
  'export { MlirDocument } from "./ide/mlir-document"; export { createDialects } from "./dialects/registry";',
);

/** Every op has a stack of its own, and every hundredth is a call. */
function locatedCalls(length) {
  const ops = Array.from({ length }, (_, index) => {
    const [name, attributes] = index % 100 === 0 ? ["tf.PartitionedCall", "f = @callee"] : ["tf.Neg", ""];
    return `  %${index + 1} = "${name}"(%${index}) {${attributes}} : (tensor<f32>) -> tensor<f32> loc(#at${index})\n`;
  });
  const stacks = ops.map((_, index) => `#at${index} = loc(callsite("model.py":${index + 1}:0 at "main.py":1:0))\n`);
  const callee = "func.func private @callee(tensor<f32>) -> tensor<f32>\n";
  return `${callee}func.func @main(%0: tensor<f32>) {\n${ops.join("")}  return\n}\n${stacks.join("")}`;
}

function medianTimes(text) {
  const document = new MlirDocument(text, createDialects());
  document.diagnostics();
  const { navigation } = document;
  const operands = Array.from(text.matchAll(/"\(%/g), ({ index }) => index + 3);
  const offsets = Array.from(
    { length: PLACES },
    (_, place) => operands[Math.floor((place * operands.length) / PLACES)],
  );
  const functionAt = (offset) => {
    const [{ name, nameSpan }] = navigation.callNodes(offset);
    return { name, offset: nameSpan.start };
  };
  const requests = {
    source: (offset) => navigation.declaration(offset),
    highlights: (offset) => navigation.highlights(offset),
    selection: (offset) => navigation.selections(offset),
    callers: (offset) => navigation.incomingCalls(functionAt(offset)),
    callees: (offset) => navigation.outgoingCalls(functionAt(offset)),
    folding: () => navigation.folds(5000),
    links: () => navigation.pythonLinks(),
  };
  const medians = Object.entries(requests).map(([name, ask]) => {
    const times = offsets.map((offset) => {
      const before = performance.now();
      ask(offset);
      return performance.now() - before;
    });
    return [`${name}, ms`, Number(times.sort((left, right) => left - right)[PLACES >> 1].toFixed(2))];
  });
  return Object.fromEntries(medians);
}

const paths = process.argv.slice(2);
const rows = paths.map((path) => [basename(path), medianTimes(readFileSync(path, "utf8"))]);
if (paths.length === 0) rows.push(...[1000, 43_000].map((ops) => [`${ops} ops`, medianTimes(locatedCalls(ops))]));
console.table(Object.fromEntries(rows));
