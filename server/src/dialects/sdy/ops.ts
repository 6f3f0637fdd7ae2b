// Shardy's ops. TensorFlow's packages lack the files from which a catalog is made, so they are written out here.
import { attributeText, integerValue } from "../../core/attributes";
import { dialectOf } from "../../core/dialect";
import type { FieldValue } from "../../core/fields";
import type { AttributeDefinition, Finding, OpView } from "../../core/op";
import type { OpSignature } from "../../core/op-signature";
import { I32, I64, surelyDiffer, type Type } from "../../core/types";
import { enumKeyword } from "../../format/attribute-directives";
import type { FormatOptions } from "../../format/compile";
import { shortened } from "../../text/wording";
import { all, facts, format, rule, type Refinement, type Refinements } from "../assemble";
import { constant, heldType } from "../families/constant";
import { unchanged } from "../families/elementwise";
import { moves } from "../families/moving";
import { fault, shown } from "../findings";
import { FUNCTION } from "../func/signature";
import { constant as constantSyntax } from "../hlo/syntax/constant";
import { attributeSubject, badAttribute, badType, described } from "../kit/needs";
import { typeRule } from "../kit/rules";
import { flowing } from "../region-flows";
import { shapeOf, staticShapeOf } from "../shapes";
import { needNotation } from "./annotations";
import { AXES, AXES_BY_DIMENSION, BARE_SHARDINGS, MANUAL_AXES, MESH, MOVES, SHARDING } from "./attributes";
import * as collectives from "./collectives";
import { body, MANUAL_FLOW, NAMED_FLOW, verifyManual, verifyNamed } from "./computations";
import { MANUAL_ENCLOSURE } from "./narrowing";
import type { Notation } from "./notation";
import { isKnownShape, shardingSubject, verifySharding } from "./sharding-checks";
import { isComputation, UNKNOWN } from "./written";

const DIRECTIONS = ["NONE", "FORWARD", "BACKWARD", "BOTH"];

/** For completion, and for the fix that adds a missing attribute. */
const EXAMPLES: Readonly<Record<string, string>> = {
  mesh: '#sdy.mesh<["x"=2]>',
  sharding: "#sdy.sharding<@mesh, [{}]>",
  sharding_per_value: "#sdy.sharding_per_value<[]>",
  manual_axes: "#sdy<manual_axes{}>",
  axis_ref_list: '#sdy<axis_ref_list{"x"}>',
  list_of_axis_ref_lists: "#sdy<list_of_axis_ref_lists[{}]>",
  all_to_all_param_list: '#sdy<all_to_all_param_list[{"x"}: 0->1]>',
};

const PURE = facts({ effects: [] });
/** So no pass merges or removes it. */
const OF_UNKNOWN_EFFECT = facts({ isSilentOnEffects: true });
const FLAT = facts({ operands: [], results: [], regionCount: 0, successorCount: 0, isTerminator: false });

function having(attribute: AttributeDefinition): Refinement {
  return (definition) => ({ ...definition, attributes: [...(definition.attributes ?? []), attribute] });
}

/** An attribute of the dialect, which custom syntax writes as its body alone. */
function own<Value extends FieldValue>(name: string, notation: Notation<Value>, optional?: boolean): Refinement {
  return all(
    having({ name, kind: "dialect", dialectName: notation.name, optional, example: EXAMPLES[notation.mnemonic] }),
    typeRule((_, __, op) => needNotation(notation, op.attribute(name), attributeSubject(op, name))),
  );
}

function integer(name: string, type: Type): Refinement {
  return all(
    having({ name, kind: "integer", valueType: type, example: `0 : ${type.text}` }),
    typeRule((_, __, op) => {
      const value = op.attribute(name)!;
      if (value.kind === "integer" && (value.type ?? I64).text === type.text) return undefined;
      return badAttribute(op, name, shortened(attributeText(value)), `be an integer of the type ${type.text}`);
    }),
  );
}

function string(name: string): Refinement {
  return all(
    having({ name, kind: "string", example: '""' }),
    typeRule((_, __, op) => {
      const value = op.attribute(name)!;
      return value.kind === "string"
        ? undefined
        : badAttribute(op, name, shortened(attributeText(value)), "be a string");
    }),
  );
}

const SHORT_FORMS = [AXES, AXES_BY_DIMENSION, BARE_SHARDINGS, MANUAL_AXES, MESH, MOVES, SHARDING];

const OPTIONS: FormatOptions = {
  shortForm: ({ name, dialectName }) => SHORT_FORMS.find((notation) => notation.name === dialectName)?.directive(name),
  custom: { body: () => body, direction: (_, name) => enumKeyword(name, DIRECTIONS, I32) },
};

function takes(demand: string, isFit: (type: Type) => boolean): Refinement {
  return typeRule(([operand]) => (isFit(operand.type) ? undefined : badType(operand, demand)));
}

const SHAPED = takes("have a shape", (type) => "shape" in type || !isKnownShape(type));
const STATIC = takes("have a static shape", (type) => staticShapeOf(type) !== undefined || !isKnownShape(type));
const RANKED = takes("be a ranked tensor", (type) => type.kind === "tensor" && shapeOf(type) !== undefined);

/** An op whose result is its operand. `text` is its syntax up to the attributes. */
function passing(operand: string, text: string, ...parts: Refinement[]): Refinement {
  return all(
    FLAT,
    facts({ operands: [{ name: operand }], results: [{ name: "result" }], traits: ["SameOperandsAndResultType"] }),
    typeRule(([input], [result]) =>
      surelyDiffer(input.type, result.type) ? badType(result, "have its operand's type", described(input)) : undefined,
    ),
    moves(([input]) => unchanged(input)),
    ...parts,
    format(`${text} attr-dict ':' type($result)`, { ...OPTIONS, sameTypeAs: { [operand]: "result" } }),
  );
}

function verifyOwnSharding(op: OpView): Finding | undefined {
  const sharding = SHARDING.in(op.attribute("sharding"));
  return sharding && verifySharding(sharding, op.resultTypes[0], op, shardingSubject(op, "result"));
}

function resharding(effects: Refinement): Refinement {
  return passing("input", "$input $sharding", own("sharding", SHARDING), rule(verifyOwnSharding), effects);
}

function collectiveOp(text: string, ...parts: Refinement[]): Refinement {
  const syntax = `${text} $tensor 'out_sharding' ~ '=' ~ $out_sharding`;
  return passing("tensor", syntax, SHAPED, ...parts, own("out_sharding", SHARDING), OF_UNKNOWN_EFFECT);
}

/** The attribute `name` says what it does. */
function collective<Given extends FieldValue>(
  name: string,
  notation: Notation<Given>,
  kind: collectives.Collective<Given>,
): Refinement {
  const verify = collectives.collectiveRule(kind, (op) => notation.in(op.attribute(name)) ?? UNKNOWN);
  return collectiveOp(`$${name}`, own(name, notation), rule(verify));
}

function verifySoleUse(op: OpView): Finding | undefined {
  if (!op.hasOtherUses?.(0)) return undefined;
  return fault("invalid-op", `${op.name} stands for its operand from here on, so nothing else may use that value.`);
}

function verifyEdgeSource(op: OpView): Finding | undefined {
  const source = op.definingOp(0);
  if (!source || dialectOf(source.name) !== "sdy" || isComputation(source)) return undefined;
  const message = `${op.name} can't take the result of ${source.name}, or of any op of sdy that has no body.`;
  return { ...fault("invalid-op", message), related: { op: source, message: "The operand is defined here" } };
}

function verifyFunctionEdgeSource(op: OpView): Finding | undefined {
  const source = op.sourceOf?.(0);
  if (!source?.op.isUnderstood || source.op.name === (source.slot.kind === "result" ? "func.call" : FUNCTION))
    return undefined;
  const found = `${source.slot.kind === "result" ? "a result" : "an argument"} of ${source.op.name}`;
  return fault("invalid-op", `${op.name} takes a function's argument or a call's result, but this is ${found}.`);
}

function verifyDirection(op: OpView): Finding | undefined {
  const direction = integerValue(op.attribute("allowed_direction"))!;
  if (DIRECTIONS.slice(0, -1)[direction]) return undefined;
  return badAttribute(op, "allowed_direction", DIRECTIONS[direction] ?? direction, "be NONE, FORWARD or BACKWARD");
}

const HOLDS_ITS_RESULT = typeRule((_, [result], op) => {
  const value = op.attribute("value")!;
  if (result.type.kind !== "tensor" || !result.staticShape) return badType(result, "be a tensor of static shape");
  if (!["dense", "sparse", "resource", "dialect"].includes(value.kind))
    return badAttribute(op, "value", shortened(attributeText(value)), "be elements, such as dense<1.0>");
  const held = heldType(value);
  // The value of a quantized constant is its stored integers.
  if (!held || result.element.kind === "dialect" || !surelyDiffer(held, result.type)) return undefined;
  return badType(result, `be ${shown(held)}, as its value is`);
});

function computation(text: string, ...parts: Refinement[]): Refinement {
  return all(
    facts({
      operands: [{ name: "operands", count: "many" }],
      results: [{ name: "results", count: "many" }],
      regionCount: 1,
      successorCount: 0,
      regionKind: "sequence",
      hasSingleBlocks: true,
      isIsolated: true,
      isTerminator: false,
      traits: ["HasRecursiveMemoryEffects"],
    }),
    ...parts,
    format(`${text} custom(body) attr-dict ':' functional-type($operands, $results)`, OPTIONS),
  );
}

const IN_SHARDINGS = "'in_shardings' ~ '=' ~ $in_shardings";
const OUT_SHARDINGS = "'out_shardings' ~ '=' ~ $out_shardings";

/** What hovers and signature help say of an op. */
export const DESCRIBED: Refinement = (definition) => {
  const { operands = [], results = [], attributes = [], regionCount, effects, isIsolated } = definition;
  const signature: OpSignature = {
    operands,
    results,
    attributes: attributes.map(({ name, optional, dialectName, valueType, kind }) => ({
      name,
      count: optional ? "optional" : undefined,
      constraint: dialectName ? `#${dialectName}` : (valueType?.text ?? kind),
    })),
    regions: regionCount ? [{ name: "body" }] : [],
    rules: [
      ...(definition.traits?.includes("SameOperandsAndResultType") ? ["operand and result have one type"] : []),
      ...(isIsolated ? ["its body can't use values from outside"] : []),
    ],
    effects: effects && "none",
  };
  return { ...definition, describe: () => signature };
};

export function sdyOps(): Refinements {
  return {
    mesh: all(
      FLAT,
      facts({ isSymbol: true }),
      string("sym_name"),
      own("mesh", MESH),
      format("symbol-name '=' $mesh attr-dict", OPTIONS),
    ),
    constant: all(
      FLAT,
      facts({ results: [{ name: "output" }] }),
      having({ name: "value", example: "dense<0> : tensor<i32>" }),
      HOLDS_ITS_RESULT,
      constant(),
      PURE,
      constantSyntax,
    ),
    sharding_constraint: resharding(OF_UNKNOWN_EFFECT),
    reshard: resharding(PURE),
    sharding_group: all(
      FLAT,
      facts({ operands: [{ name: "input" }] }),
      RANKED,
      integer("group_id", I64),
      moves(() => []),
      OF_UNKNOWN_EFFECT,
      format("$input 'group_id' ~ '=' ~ integer($group_id) attr-dict ':' type($input)"),
    ),
    propagation_barrier: passing(
      "input",
      "$input 'allowed_direction' ~ '=' ~ custom(direction, $allowed_direction)",
      RANKED,
      integer("allowed_direction", I32),
      typeRule((_, __, op) => verifyDirection(op)),
      PURE,
    ),
    data_flow_edge: passing(
      "input",
      "$input ('sharding' ~ '=' ~ $sharding^)?",
      STATIC,
      own("sharding", SHARDING, true),
      rule((op) => verifySoleUse(op) ?? verifyEdgeSource(op) ?? verifyOwnSharding(op)),
      OF_UNKNOWN_EFFECT,
    ),
    func_data_flow_edge: passing(
      "operand",
      "$operand",
      STATIC,
      rule((op) => verifySoleUse(op) ?? verifyFunctionEdgeSource(op)),
      OF_UNKNOWN_EFFECT,
    ),

    all_gather: collective("gathering_axes", AXES_BY_DIMENSION, collectives.GATHER),
    all_slice: collective("slicing_axes", AXES_BY_DIMENSION, collectives.SCATTER),
    reduce_scatter: collective("reduce_scatter_axes", AXES_BY_DIMENSION, collectives.SCATTER),
    all_reduce: collective("reduction_axes", AXES, collectives.ALL_REDUCE),
    all_to_all: collective("params", MOVES, collectives.ALL_TO_ALL),
    sharded_to_unreduced: collective("axes", AXES_BY_DIMENSION, collectives.SHARDED_TO_UNREDUCED),
    replicated_to_unreduced: collective("axes", AXES, collectives.REPLICATED_TO_UNREDUCED),
    collective_permute: collectiveOp("", rule(collectives.collectiveRule(collectives.PERMUTE, () => undefined))),

    manual_computation: computation(
      `'(' $operands ')' ${IN_SHARDINGS} ${OUT_SHARDINGS} 'manual_axes' ~ '=' ~ $manual_axes`,
      own("in_shardings", BARE_SHARDINGS),
      own("out_shardings", BARE_SHARDINGS),
      own("manual_axes", MANUAL_AXES),
      rule(verifyManual),
      flowing({ ...MANUAL_FLOW, enclosure: MANUAL_ENCLOSURE }),
    ),
    named_computation: computation(
      `~ '<' $name '>' '(' $operands ')' (${IN_SHARDINGS}^)? (${OUT_SHARDINGS}^)?`,
      string("name"),
      own("in_shardings", BARE_SHARDINGS, true),
      own("out_shardings", BARE_SHARDINGS, true),
      rule(verifyNamed),
      flowing(NAMED_FLOW),
    ),
    return: all(
      FLAT,
      facts({ operands: [{ name: "results", count: "many" }], isTerminator: true }),
      PURE,
      format("attr-dict ($results^ ':' type($results))?"),
    ),
  };
}
