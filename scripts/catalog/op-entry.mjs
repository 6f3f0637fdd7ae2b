// Makes an op's catalog entry from its generated class. server/src/dialects/catalog/entries.ts gives the entry's form.
import { snakeCase } from "./class-names.mjs";
import { captures } from "./generated-code.mjs";
import { not, UNKNOWN } from "./terms.mjs";
import { translate } from "./translate.mjs";

/** Those that say something about an op's text or its meaning. The others concern only C++. */
const KEPT_TRAITS = new Set(
  `AttrSizedOperandSegments AttrSizedResultSegments BroadcastingElementwise CallOpInterface CannotDuplicate
  CompatibleOperandsAndResultElementType CompatibleOperandsAndResultType CompatibleOperandsElementType ConstantLike
  CwiseBinary CwiseUnary Elementwise HasOnlyGraphRegion HasRecursiveMemoryEffects HloIsCommutative IsCommutative
  IsIdempotent IsInvolution IsIsolatedFromAbove IsTerminator NoConstantFold NoRegionArguments NoTerminator
  OperandsSameAsResultsTypeOrRef PairwiseSameOperandAndResultElementType PairwiseSameOperandAndResultType
  RegionKindInterface ResultsBroadcastableShape SameOperandsAndResultElementType
  SameOperandsAndResultElementTypeResolveRef SameOperandsAndResultShape SameOperandsAndResultType
  SameOperandsAndResultTypeResolveRef SameOperandsElementType SameOperandsShape SameTypeOperands SingleBlock
  SymbolOpInterface SymbolTable UniqueResourceAllocation`.split(/\s+/),
);

const EFFECTS = { Read: "reads", Write: "writes", Allocate: "allocates", Free: "frees" };

/** A getter's name is in camel case. The builders' parameters keep the name as it was declared. */
function declaredName(op, getter) {
  const parameters = captures(op.declaration, /(?:Value|ValueRange>?|Type|TypeRange) (\w+)[,)]/g);
  const matches = (name) => name.replaceAll("_", "").toLowerCase() === getter.replaceAll("_", "").toLowerCase();
  return parameters.find(matches) ?? snakeCase(getter);
}

function valueGroups(op, noun, constraintOf) {
  const groups = [];
  const group = (index) => (groups[index] ??= { name: noun.toLowerCase() });
  const checks = new RegExp(`= getODS${noun}s\\((\\d+)\\);(?:(?!getODS).)*?(__mlir_ods_local_\\w+)`, "gs");
  for (const [index, check] of captures(op.method("verifyInvariantsImpl"), checks)) {
    group(index).type = constraintOf(check);
  }
  for (const [type, getter, body] of captures(op.declaration, /^ {2}(\S[^\n(]*) get(\w+)\(\) \{\n(.*?)^ {2}\}/gms)) {
    const index = new RegExp(`getODS${noun}s\\((\\d+)\\)`).exec(body)?.[1];
    if (index === undefined) continue;
    group(index).name = declaredName(op, getter);
    if (/range/i.test(type)) group(index).count = "many";
    else if (body.includes(".empty() ?")) group(index).count = "optional";
  }
  const varying = /isVariadic\[\] = \{(.*?)\}/.exec(op.method(`getODS${noun}IndexAndLength`) ?? "")?.[1].split(", ");
  varying?.forEach((flag, index) => flag === "true" && (group(index).count ??= "many"));
  return Array.from(groups, (_, index) => group(index));
}

function attributes(op, constraintOf) {
  const verifier = op.method("verifyInvariantsImpl");
  const required = captures(verifier, /requires attribute '(\w+)'/g);
  const checks = new Map(
    captures(verifier, /(__mlir_ods_local_attr\w+)\(\*this, \w+, "(\w+)"/g).map((pair) => pair.reverse()),
  );
  const stored = captures(verifier, /auto tblgen_(\w+) = getProperties/g);
  return [...new Set([...checks.keys(), ...required, ...stored])].map((name) => ({
    name,
    value: checks.has(name) ? constraintOf(checks.get(name)) : undefined,
    optional: required.includes(name) ? undefined : true,
  }));
}

function regions(op, constraintOf) {
  const checks = /auto &region : ([^\n]*)\n[^\n]*(__mlir_ods_local_region\w+)\(\*this, region, "(\w*)"/g;
  return captures(op.method("verifyInvariantsImpl"), checks).map(([range, check, name]) => ({
    name,
    blocks: constraintOf(check),
    count: range.includes("getRegion(") ? undefined : "many",
  }));
}

/** Absent when it varies. */
function fixedCount({ traits }, noun) {
  if (traits.has(`Zero${noun}s`)) return 0;
  if (traits.has(`One${noun}`)) return 1;
  return traits.has(`N${noun}s`) ? Number(traits.get(`N${noun}s`)[0]) : undefined;
}

/** Absent when the op doesn't declare them, or computes them in C++. */
function effects(op) {
  const body = op.method("getEffects");
  if (body === undefined) return undefined;
  return [...new Set(captures(body, /MemoryEffects::(\w+)::get/g))].map((effect) => EFFECTS[effect]).sort();
}

/** The effects on TensorFlow's kinds of resource, each with the group of values that it goes through, if any. */
function resourceEffects(op) {
  const declaration =
    /(?:getODS(Operand|Result)IndexAndLength\((\d+)\)[^}]*?)?MemoryEffects::(\w+)::get[^\n]*ResourceEffects::(\w+)::get/g;
  return captures(op.method("getEffects") ?? "", declaration).map(([noun, group, effect, resource]) => ({
    effect: EFFECTS[effect],
    resource,
    ...(noun && { [noun.toLowerCase()]: Number(group) }),
  }));
}

function predicates(op, context) {
  const failures = captures(op.method("verifyInvariantsImpl"), /^ {2}if \((!\(.*?)\)\n\s+return emitOpError\(/gms);
  // An op that compares inferred types in its own way allows more than equal ones.
  const inference = op.declaration.includes("isCompatibleReturnTypes") ? undefined : op.method("inferReturnTypes");
  const inferred = captures(inference ?? "", /odsInferredType(\d+) = (.*);/g);
  const inferences = inferred.map(([index, text]) => [Number(index), translate(text, context)]);
  return [
    ...failures.map((text) => not(translate(text, context))),
    ...inferences.filter(([, type]) => type !== UNKNOWN).map(([index, type]) => ["==", ["resultAt", index], type]),
  ].filter((term) => term !== true && term !== UNKNOWN);
}

function unlessEmpty(list) {
  return list.length > 0 ? list : undefined;
}

/** `source` gives the term of a check, and the op that a class stands for. The entry holds terms, not yet their numbers. */
export function opEntry(op, source) {
  const constraintOf = (check) => [source.termOf(check)].find((term) => term !== true && term !== UNKNOWN);
  const declared = attributes(op, constraintOf);
  const attributeNames = declared.map(({ name }) => name);
  const opsIn = (trait) => op.traits.get(trait)?.map(source.opNameOf);
  return {
    operands: valueGroups(op, "Operand", constraintOf),
    results: valueGroups(op, "Result", constraintOf),
    attributes: unlessEmpty(declared),
    otherAttributes: unlessEmpty(captures(op.method("isDerivedAttribute") ?? "", /name == "(\w+)"/g)),
    regions: unlessEmpty(regions(op, constraintOf)),
    successors: fixedCount(op, "Successor") === 0 ? undefined : (fixedCount(op, "Successor") ?? "many"),
    traits: unlessEmpty([...op.traits.keys()].filter((trait) => KEPT_TRAITS.has(trait))),
    parents: opsIn("HasParent"),
    terminator: opsIn("SingleBlockImplicitTerminator")?.[0],
    predicates: unlessEmpty(predicates(op, { ...source.context, attributeNames })),
    effects: effects(op),
    resourceEffects: unlessEmpty(resourceEffects(op)),
    computesEffects: (op.traits.has("MemoryEffectOpInterface") && !effects(op)) || undefined,
  };
}
