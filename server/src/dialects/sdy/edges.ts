// `#sdy.propagation_edges<[{step-1 = [{"x" = operand-0 -> [result-0]}]}]>`: how propagation carried each axis across an op.
import type { Finding, OpView } from "../../core/op";
import type { TokenReader } from "../../core/op-syntax";
import { counted } from "../../text/wording";
import { fault, firstFinding } from "../findings";
import { readAxis } from "./attributes";
import { axisText, type Axis } from "./axes";
import { angled, Notation, oneOrMore, repeatedIn, type Reading } from "./notation";
import { needAxisOf } from "./sharding-checks";
import { commonMesh, meshOf, operandSharding, shardingIn, UNKNOWN, type Written } from "./written";

type End = { readonly kind: "operand" | "result"; readonly index: number };
type Edge = { readonly axis: Axis; readonly source: End; readonly targets: readonly End[] };
type Step = { readonly number: number; readonly edges: readonly Edge[] };

function readEnd(reader: TokenReader): End {
  const kind = reader.readKeyword(["operand", "result"]) as End["kind"];
  reader.expect("-");
  return { kind, index: reader.readInteger() };
}

function endText({ kind, index }: End): string {
  return `${kind}-${index}`;
}

function readEdge(reading: Reading): Edge {
  const { reader } = reading;
  reader.expect("{");
  const axis = readAxis(reading);
  reader.expect("=");
  const source = readEnd(reader);
  reader.expect("->");
  const targets = oneOrMore(reader, "[", "]", () => readEnd(reader));
  const twice = repeatedIn([source, ...targets].map(endText));
  if (twice) reader.failOnPrevious(`This edge names ${twice} twice.`);
  reader.expect("}");
  return { axis, source, targets };
}

function readSteps(reading: Reading): readonly Step[] {
  const { reader } = reading;
  const numbers = new Set<number>();
  return oneOrMore(reader, "[", "]", () => {
    for (const token of ["{", "step", "-"]) reader.expect(token);
    const number = reader.readInteger();
    if (number < 0) reader.failOnPrevious("A step's number can't be negative.");
    if (numbers.size === numbers.add(number).size) reader.failOnPrevious(`Step ${number} is given twice.`);
    reader.expect("=");
    const edges = oneOrMore(reader, "[", "]", () => readEdge(reading));
    reader.expect("}");
    return { number, edges };
  });
}

function edgeText({ axis, source, targets }: Edge): string {
  return `{${axisText(axis)} = ${endText(source)} -> [${targets.map(endText).join(", ")}]}`;
}

export const EDGES = new Notation(
  "propagation_edges",
  (reading) => angled(reading.reader, () => readSteps(reading)),
  (steps) =>
    `<[${steps.map(({ number, edges }) => `{step-${number} = [${edges.map(edgeText).join(", ")}]}`).join(", ")}]>`,
);

/** A data flow edge holds the sharding of the value that it takes, which an op that hands values on can't see. */
function shardingAt(op: OpView, { kind, index }: End): Written {
  if (op.name === "sdy.data_flow_edge") return shardingIn(op, { kind: "result", index: 0 });
  if (kind === "operand") return operandSharding(op, index);
  return op.regions.length > 0 || op.name === "stablehlo.optimization_barrier"
    ? UNKNOWN
    : shardingIn(op, { kind, index });
}

export function verifyEdges(op: OpView, steps: readonly Step[]): Finding | undefined {
  const subject = `The propagation edges of ${op.name}`;
  const edges = steps.flatMap((step) => step.edges);
  const ends = edges.flatMap(({ source, targets }) => [source, ...targets]);
  const stray = ends.find(({ kind, index }) => !op[`${kind}Types`][index]);
  if (stray) {
    const count = counted(op[`${stray.kind}Types`].length, stray.kind);
    return fault("invalid-attribute", `${subject} name ${endText(stray)}, but the op has ${count}.`);
  }
  const shardings = ends.flatMap((end) => shardingAt(op, end) ?? []);
  if (shardings.length === 0) return fault("invalid-attribute", `${subject} name no value with a sharding.`);
  const meshes = shardings.map((sharding) => (sharding === UNKNOWN ? undefined : meshOf(sharding, op)));
  if (!meshes.every((mesh) => mesh !== undefined)) return undefined;
  const mesh = commonMesh(meshes);
  if (!mesh) return fault("invalid-attribute", `${subject} join values that are sharded over different meshes.`);
  return firstFinding(edges, ({ axis }) => needAxisOf(mesh, axis.name, `An edge of ${op.name}`));
}
