import { integerValue } from "../../core/attributes";
import type { Finding, OpView } from "../../core/op";
import type { RegionFlow } from "../../core/region-flow";
import { surelyDiffer, type Type } from "../../core/types";
import { segmentSizes } from "../../core/value-groups";
import { counted, shortened } from "../../text/wording";
import { all, each, facts, rule, type Refinements } from "../assemble";
import { calls, plainCall } from "../calls";
import { compareTypeLists, fault, shown, terminatorOf } from "../findings";
import { FUNCTION, symbolOf } from "../func/signature";
import { flowing, ONCE } from "../region-flows";
import { elementOf, shapeOf, shapesAgree } from "../shapes";
import { RETURN } from "./names";

function verifyClusterFunc(op: OpView): Finding | undefined {
  const reference = op.attribute("func");
  const callee = reference?.kind === "symbol" ? op.lookUpSymbol(reference.path) : undefined;
  if (!callee || callee.name === FUNCTION) return undefined;
  return {
    ...fault("signature-mismatch", `${symbolOf(callee)} is a ${callee.name}, but ${op.name} needs a ${FUNCTION}.`),
    related: { op: callee, message: "Defined here" },
  };
}

function verifyParallelExecute(op: OpView): Finding | undefined {
  if (op.regions.length === 0) return { code: "structure", message: `${op.name} needs at least one region.` };
  const terminators = op.regions.map((_, index) => terminatorOf(op, index));
  if (terminators.includes(undefined)) return undefined;
  return compareTypeLists({
    found: op.resultTypes,
    expected: terminators.flatMap((terminator) => terminator!.operandTypes),
    noun: "result",
    owner: `this ${op.name}`,
    authority: "its regions, taken in order, return",
  });
}

function areCompatible(left: Type, right: Type): boolean {
  return (
    "shape" in left === "shape" in right &&
    shapesAgree(shapeOf(left), shapeOf(right)) &&
    !surelyDiffer(elementOf(left), elementOf(right))
  );
}

function checkDevices(op: OpView, replicas: number): Finding | undefined {
  const devices = op.attribute("devices");
  for (const [alias, list] of devices?.kind === "dictionary" ? devices.entries : []) {
    const misfit = (what: string): Finding => ({
      code: "invalid-attribute",
      message: `In the devices of ${op.name}, '${shortened(alias)}' ${what}.`,
    });
    if (list.kind !== "array" || list.elements.some(({ kind }) => kind !== "string"))
      return misfit("must be a list of strings");
    if (list.elements.length !== replicas)
      return misfit(`lists ${counted(list.elements.length, "device")}, but n is ${replicas}`);
  }
  return undefined;
}

/** The block has an argument for each run of `n` replicated inputs, and then one for each packed input. */
function argumentFor(operand: number, replicated: number, replicas: number): number {
  return operand < replicated ? Math.floor(operand / replicas) : operand - replicated + replicated / replicas;
}

function checkInputs(op: OpView, replicas: number): Finding | undefined {
  const [replicated, packed] = segmentSizes(op.attributes, "operand") ?? [];
  const argumentTypes = op.regions[0].blocks[0]?.argumentTypes;
  if (!argumentTypes || replicated + packed !== op.operandTypes.length) return undefined;
  if (replicated % replicas !== 0)
    return fault(
      "signature-mismatch",
      `${op.name} has ${counted(replicated, "replicated input")}, which is no multiple of its n, ${replicas}.`,
    );
  const runs = replicated / replicas;
  if (argumentTypes.length !== runs + packed)
    return fault(
      "signature-mismatch",
      `The block of ${op.name} has ${counted(argumentTypes.length, "argument")}, but needs ${runs} for the replicated inputs and ${packed} for the packed ones.`,
    );
  const argumentOf = (operand: number): number => argumentFor(operand, replicated, replicas);
  const index = op.operandTypes.findIndex((type, operand) => !areCompatible(type, argumentTypes[argumentOf(operand)]));
  if (index < 0) return undefined;
  const argument = argumentOf(index);
  return fault(
    "signature-mismatch",
    `Operand #${index} of ${op.name} is ${shown(op.operandTypes[index])}, but the block takes it as argument #${argument}, ${shown(argumentTypes[argument])}.`,
  );
}

function checkResults(op: OpView, replicas: number): Finding | undefined {
  const returned = terminatorOf(op)?.operandTypes;
  const { resultTypes } = op;
  if (!returned) return undefined;
  if (resultTypes.length !== returned.length * replicas)
    return fault(
      "signature-mismatch",
      `${op.name} has ${counted(resultTypes.length, "result")}, but each of its ${replicas} replicas returns ${counted(returned.length, "value")}.`,
    );
  const sourceOf = (result: number): Type => returned[Math.floor(result / replicas)];
  const index = resultTypes.findIndex((type, result) => !areCompatible(type, sourceOf(result)));
  if (index < 0) return undefined;
  return fault(
    "signature-mismatch",
    `Result #${index} of ${op.name} is ${shown(resultTypes[index])}, but its block returns ${shown(sourceOf(index))} for it.`,
  );
}

function verifyReplicate(op: OpView): Finding | undefined {
  const replicas = integerValue(op.attribute("n"))!;
  return checkDevices(op, replicas) ?? checkInputs(op, replicas) ?? checkResults(op, replicas);
}

const PARALLEL: RegionFlow<OpView> = {
  runs: () => "once",
  connect({ results, regions, pair }) {
    const handed = regions.flatMap((region) => region.handed);
    pair(handed, results);
  },
};

const REPLICATE: RegionFlow<OpView> = {
  runs: () => "replica",
  connect({ operands, results, regions: [body], pair }, op) {
    const replicas = Math.max(1, integerValue(op.attribute("n")) ?? 1);
    const [replicated = operands.length] = segmentSizes(op.attributes, "operand") ?? [];
    const taken = operands.map((_, operand) => body.arguments[argumentFor(operand, replicated, replicas)]);
    const handed = results.map((_, result) => body.handed[Math.floor(result / replicas)]);
    pair(operands, taken);
    pair(handed, results);
  },
};

export const RULES: Refinements = {
  ...each(
    ["cluster", "launch"],
    facts({ regionFlow: { ...ONCE, wrapper: { terminator: RETURN } }, actsThrough: "regions" }),
  ),
  cluster_func: all(
    calls(plainCall("func", "the cluster's computation")),
    facts({ resolvedSymbols: ["func"] }),
    rule(verifyClusterFunc),
  ),
  launch_func: calls(plainCall("func", "the function launched on the device")),
  remote_run: calls(plainCall("callee", "the function run remotely")),
  parallel_execute: all(flowing(PARALLEL), rule(verifyParallelExecute)),
  replicate: all(flowing(REPLICATE), rule(verifyReplicate)),
};
