// Compares two .tflite files, layer by layer, in the interpreter.
import { resolve } from "node:path";
import { hasPrescribedScale, isConversion } from "../dialects/tfl/node-roles";
import { condensed } from "../engines/external/errors";
import { LITERT, TENSORFLOW } from "../engines/packages/package";
import { readTflite } from "../models/tflite-file";
import type { Operator, Tensor } from "../tflite/model";
import { counted, shortened } from "../text/wording";
import { figuresOf, worstError, type Difference } from "./difference";
import { firstJump } from "./jump";
import { percent, type Report, type Row } from "./report";
import { inputsNote, NotCompared, runBoth, type Conditions, type Runtime, type Sampling } from "./runtime";
import { runJob, runsOf, type NamedModel, type Run } from "./tflite-job";

const INTERPRETER: Runtime = { name: "tflite", packages: [TENSORFLOW, LITERT] };
const RANDOM_VALUES = "within the calibrated range, or else from -1 to 1";
const LARGE_ERROR = 0.1;
const COARSE = "in 8 bits, its values are rounded to steps of 1/256";
const UNRELATED = "They may not be two forms of one model.";

interface Measured extends Sampling {
  /** For each pair. Null where the interpreter keeps no value. */
  readonly differences: readonly (Difference | null)[];
}

type Answer = Measured | { readonly refusal: string };

interface Findings {
  readonly rows: readonly Row[];
  readonly outputs: readonly Row[];
  readonly jump: string | undefined;
  /** Of B's ops that compute: how many there are, and how many have a row. */
  readonly layers: number;
  readonly compared: number;
}

/** With fewer, a jump would be blamed on whichever layer happens to be measured. */
function isEnough(compared: number, layers: number): boolean {
  return compared >= layers / 2;
}

/** Its error is never called a jump, so a large one needs another word. */
function isCoarse({ type }: Tensor, op: Operator | undefined, difference: Difference): boolean {
  return (
    !!op && hasPrescribedScale(op) && type.endsWith("INT8") && (figuresOf(difference).relativeError ?? 0) > LARGE_ERROR
  );
}

function findingsOf(run: Run, answer: Measured, hasSiblings: boolean): Findings {
  const [a, { graph, subgraph, signature }] = run.entries;
  const differences = new Map<number, Difference>();
  for (const [position, tensor] of [...run.pairs.keys()].entries()) {
    if (answer.differences[position]) differences.set(tensor, answer.differences[position]);
  }
  const layers = graph.operators.filter((op) => !isConversion(op));
  const compared = layers.filter((op) => op.outputs.some((tensor) => differences.has(tensor))).length;
  const jump = isEnough(compared, layers.length) ? firstJump(graph, differences) : undefined;
  const rows = new Map<number, Row>();
  const add = (tensor: number, node?: number): void => {
    const difference = differences.get(tensor);
    if (!difference) return;
    const op = node === undefined ? undefined : graph.operators[node];
    const { name } = graph.tensors[tensor];
    rows.set(tensor, {
      name: op && isConversion(op) ? name : a.graph.tensors[run.pairs.get(tensor)!].name,
      op: op?.name ?? "input",
      ...figuresOf(difference),
      ...(isCoarse(graph.tensors[tensor], op, difference) && { remark: COARSE }),
      isJump: tensor === jump?.tensor || undefined,
      signature: hasSiblings ? signature! : undefined,
      inB: { name, subgraph, node },
    });
  };
  for (const tensor of graph.inputs) add(tensor);
  for (const [node, op] of graph.operators.entries()) for (const tensor of op.outputs) add(tensor, node);
  return {
    rows: [...rows.values()],
    outputs: [...run.outputs].flatMap((tensor) => rows.get(tensor) ?? []),
    jump: jump && `The error jumps at ${placeOf(rows.get(jump.tensor)!)}: ${jump.how}.`,
    layers: layers.length,
    compared,
  };
}

function placeOf({ name, op, signature, inB }: Row): string {
  const node = inB?.node === undefined ? "the input" : `node ${inB.node} (${op})`;
  return `${node}${signature === undefined ? "" : ` of '${signature}'`}, '${shortened(name)}'`;
}

function coverageNotes(findings: readonly Findings[], runs: readonly Run[], b: NamedModel): string[] {
  const total = (count: (each: Findings) => number): number => findings.reduce((sum, each) => sum + count(each), 0);
  const [layers, compared] = [total((each) => each.layers), total((each) => each.compared)];
  const lack = `Of ${counted(layers, "layer")} in ${b.name}, ${layers - compared} had no counterpart or no value to read.`;
  const others = b.subgraphs.length - new Set(runs.map(({ entries }) => entries[1].subgraph)).size;
  return [
    ...(compared < layers ? [lack] : []),
    ...(others > 0
      ? [`The layers inside ${counted(others, "other subgraph")}, such as a loop's body, aren't compared.`]
      : []),
  ];
}

function verdictOn(findings: readonly Findings[]): Pick<Report, "verdict" | "isAlarming"> {
  const jump = findings.find((each) => each.jump)?.jump;
  const outputs = findings.flatMap((each) => each.outputs);
  const worst = worstError(outputs);
  const end =
    worst === null ? "An output's error is no number." : `The error is ${percent(worst)} at the worst output.`;
  const coarse = outputs.find(({ remark }) => remark === COARSE);
  const cause = coarse ? ` That of ${coarse.op} may be its own: ${COARSE}.` : "";
  const isBlind = findings.some(({ compared, layers }) => !isEnough(compared, layers));
  const alarm = jump ?? (isBlind ? `Too few layers match to tell where the error jumps. ${UNRELATED}` : undefined);
  const verdict = [alarm ?? "The error jumps at no layer.", ...(outputs.length > 0 ? [end + cause] : [])].join(" ");
  return { verdict, isAlarming: alarm !== undefined };
}

export async function compareTflite(paths: readonly string[], conditions: Conditions): Promise<Report> {
  const [a, b] = await Promise.all(paths.map(async (name) => ({ ...(await readTflite(name)), name })));
  const runs = runsOf(a, b);
  const isComputed = ({ entries, pairs }: Run): boolean =>
    entries[1].graph.operators.some((op) => !isConversion(op) && op.outputs.some((tensor) => pairs.has(tensor)));
  if (!runs.some(isComputed))
    throw new NotCompared(`${a.name} and ${b.name} have no layer in common that gives numbers.`);

  const job = { files: paths.map((name) => ({ name, path: resolve(name) })), runs: runs.map(runJob) };
  const { engine, answer: answers } = await runBoth<Answer[]>(INTERPRETER, job, conditions);
  const findings: Findings[] = [];
  const measured: Measured[] = [];
  const refusals: string[] = [];
  for (const [position, answer] of answers.entries()) {
    const run = runs[position];
    if ("refusal" in answer) {
      const place = runs.length > 1 ? `The signature '${run.entries[0].signature}' was not run. ` : "";
      refusals.push(place + condensed(answer.refusal));
    } else {
      measured.push(answer);
      findings.push(findingsOf(run, answer, runs.length > 1));
    }
  }
  if (findings.length === 0) throw new NotCompared(refusals.join(" "));
  const sampling = {
    samples: Math.min(...measured.map(({ samples }) => samples)),
    dynamicShapes: measured.flatMap(({ dynamicShapes }) => dynamicShapes),
  };
  return {
    engine,
    rows: findings.flatMap(({ rows }) => rows),
    ...verdictOn(findings),
    notes: [inputsNote(conditions, sampling, RANDOM_VALUES), ...refusals, ...coverageNotes(findings, runs, b)],
  };
}
