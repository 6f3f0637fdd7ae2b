// The two ops with a body: one that a device runs on its own part of the data, and one that only has a name.
import type { Finding, OpView } from "../../core/op";
import type { OpParser, ParsedArgument } from "../../core/op-syntax";
import type { RegionFlow } from "../../core/region-flow";
import { DYNAMIC, surelyDiffer, tensorType, typeText, type Type } from "../../core/types";
import type { CustomDirective } from "../../format/directives";
import { counted } from "../../text/wording";
import { fault, firstFinding, shown, terminatorOf } from "../findings";
import { argumentsOf, needArguments, needTerminator, needYield, type RegionContract } from "../region-checks";
import { MANUAL_AXES, SHARDINGS, type Sharding } from "./attributes";
import { sizeIn, waysOf, type Mesh } from "./axes";
import { invalid, needAxisOf, needNotManual, shardingSubject, shownAxis, verifyShardings } from "./sharding-checks";
import { commonMesh, manualAxesOf, meshOf, RETURN } from "./written";

type Noun = "operand" | "result";

const BODY: RegionContract = { index: 0, role: "body", terminator: RETURN };
const NOUNS: readonly Noun[] = ["operand", "result"];

function readArgument(parser: OpParser): ParsedArgument {
  const argument = parser.readArgument();
  // MLIR reads these and drops them.
  if (parser.at("{")) parser.readDictionary();
  parser.readArgumentLocation(argument);
  return argument;
}

/** `(%a: type) {…}`. */
export const body: CustomDirective = {
  parse: ({ parser }) => parser.readRegion(parser.bracketed("(", ")", () => readArgument(parser))),
  print({ printer }) {
    const declared = printer
      .entryArguments(0)
      ?.map(({ name, type, location }) => `${name}: ${typeText(type)}${location}`);
    return declared && `(${declared.join(", ")}) ${printer.regionText(0, { entryArgumentsShown: true })}`;
  },
};

function shardingsOf(op: OpView, noun: Noun): readonly Sharding[] | undefined {
  return SHARDINGS.in(op.attribute(noun === "operand" ? "in_shardings" : "out_shardings"));
}

function verifyOwnShardings(op: OpView): Finding | undefined {
  return firstFinding(NOUNS, (noun) => {
    const shardings = shardingsOf(op, noun);
    return shardings && verifyShardings(shardings, op, noun);
  });
}

export function verifyNamed(op: OpView): Finding | undefined {
  return (
    needYield(op, BODY, op.resultTypes, "the op gives") ??
    needArguments(op, BODY, op.operandTypes, "the op passes") ??
    verifyOwnShardings(op)
  );
}

/** The meshes of its shardings, if the text has them all. */
function meshesOf(op: OpView): Mesh[] | undefined {
  const meshes = NOUNS.flatMap((noun) => shardingsOf(op, noun)?.map((sharding) => meshOf(sharding, op)) ?? [undefined]);
  return meshes.every((mesh) => mesh !== undefined) ? meshes : undefined;
}

/** The mesh whose axes a manual computation names. */
export function manualMeshOf(op: OpView): Mesh | undefined {
  return commonMesh(meshesOf(op) ?? []);
}

function verifyManualAxes(op: OpView): Finding | undefined {
  const [names, meshes] = [manualAxesOf(op), meshesOf(op)];
  const nested = needNotManual(names, op, op.name);
  if (nested || !meshes?.length || names.length === 0) return nested;
  const mesh = commonMesh(meshes);
  if (!mesh) return invalid(op.name, "has manual axes, so all its shardings must be over one mesh");
  return firstFinding(names, (name) => needAxisOf(mesh, name, op.name));
}

/** Inside the body, a value is the part that the manual axes leave to one device. */
function verifyLocalType(op: OpView, noun: Noun, index: number, local: Type): Finding | undefined {
  const [sharding, whole] = [shardingsOf(op, noun)?.[index], op[`${noun}Types`][index]];
  const mesh = sharding && meshOf(sharding, op);
  if (!mesh || !("shape" in whole) || whole.shape?.length !== sharding.dimensions.length) return undefined;
  const [subject, manual] = [shardingSubject(op, noun, index), new Set(manualAxesOf(op))];
  const shape: number[] = [];
  for (const [dimension, { axes }] of sharding.dimensions.entries()) {
    const own = axes.filter(({ name }) => manual.has(name));
    const late = own.find((axis, at) => axis !== axes[at]);
    if (late)
      return invalid(subject, `must have the manual axis ${shownAxis(late)} before the others of its dimension`);
    const [size, ways] = [whole.shape[dimension], waysOf(own, mesh)];
    if (size !== DYNAMIC && size % ways !== 0)
      return invalid(subject, `splits a dimension of ${size} by hand into ${ways} parts, which don't come out even`);
    shape.push(size === DYNAMIC ? size : size / ways);
  }
  const expected = tensorType(shape, whole.element);
  if (!surelyDiffer(local, expected)) return undefined;
  const value = noun === "operand" ? `Argument #${index} of` : `Value #${index} that is returned by`;
  const message = `${value} the body of ${op.name} is ${shown(local)}, but one device's part of ${shown(whole)} is ${shown(expected)}.`;
  return fault("signature-mismatch", message);
}

function verifyLocalTypes(op: OpView, noun: Noun): Finding | undefined {
  const locals = noun === "operand" ? argumentsOf(op, 0) : terminatorOf(op)?.operandTypes;
  const count = op[`${noun}Types`].length;
  if (locals && locals.length !== count) {
    const inside = `${noun === "operand" ? "takes" : "returns"} ${locals.length}`;
    return fault("signature-mismatch", `${op.name} has ${counted(count, noun)}, but its body ${inside}.`);
  }
  // An alias may hide which axes are manual.
  if (!MANUAL_AXES.in(op.attribute("manual_axes"))) return undefined;
  return firstFinding(locals, (local, index) => verifyLocalType(op, noun, index, local));
}

export function verifyManual(op: OpView): Finding | undefined {
  return (
    needTerminator(op, BODY) ??
    verifyOwnShardings(op) ??
    verifyManualAxes(op) ??
    firstFinding(NOUNS, (noun) => verifyLocalTypes(op, noun))
  );
}

export const NAMED_FLOW: RegionFlow<OpView> = {
  runs: () => "once",
  connect({ operands, results, regions: [inside], pair }) {
    pair(operands, inside.arguments);
    pair(inside.handed, results);
  },
};

/** A value is cut up on the way in and put together on the way out, so none passes unchanged. */
export const MANUAL_FLOW: RegionFlow<OpView> = {
  runs: () => "replica",
  replicas(op) {
    const mesh = manualMeshOf(op);
    const sizes = [...new Set(manualAxesOf(op))].map((name) => (mesh ? sizeIn(mesh, { name }) : NaN));
    return sizes.reduce((product, size) => product * size, 1) || undefined;
  },
  connect({ operands, results, regions: [inside], join }) {
    operands.forEach((operand, at) => join([operand], inside.arguments.slice(at, at + 1)));
    inside.handed.forEach((handed, at) => join([handed], results.slice(at, at + 1)));
  },
};
