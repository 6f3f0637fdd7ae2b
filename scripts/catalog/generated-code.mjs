// Finds the parts of the C++ that MLIR's generator writes for a dialect's ops.
import { plainName } from "./cpp-expression.mjs";

export function captures(text, pattern) {
  return Array.from(text.matchAll(pattern), (match) => (match.length > 2 ? match.slice(1) : match[1]));
}

/** Splits at the commas that are outside angle brackets. */
function templateArguments(text) {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    if (character === "<") depth++;
    if (character === ">") depth--;
    if (character === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim());
}

/** `::mlir::OpTrait::HasParent<A, B>::Impl` is `HasParent`, with the parameters `A` and `B`. */
function readTrait(text) {
  const [, name, parameters] = /^([^<]*)(?:<(.*)>)?/.exec(text);
  // StableHLO has a trait of this name too, which MLIR's passes don't see.
  if (name.endsWith("hlo::OpTrait::IsCommutative")) return ["HloIsCommutative", []];
  const shortName = name
    .replace(/::Trait$/, "")
    .split("::")
    .at(-1);
  return [shortName, parameters ? templateArguments(parameters).map(plainName) : []];
}

/** Each op's class, from the header, with the bodies of its methods, from the source. */
export function opClasses(header, source) {
  const methods = new Map();
  for (const [name, body] of captures(source, /^\S[^\n(]* (\w+::\w+)\([^\n]*\{\n(.*?)^\}/gms)) methods.set(name, body);
  return captures(header, /^class (\w+) : public ::mlir::Op<\w+, ([^\n]*)> \{\n(.*?)^\};/gms).map(
    ([className, traits, declaration]) => ({
      className,
      name: /getOperationName\(\) \{\s*return ::llvm::StringLiteral\("(.*?)"/.exec(declaration)[1],
      traits: new Map(templateArguments(traits).map(readTrait)),
      declaration,
      method: (name) => methods.get(`${className}::${name}`),
    }),
  );
}

/** By the name of each function that checks a type, an attribute or a region, the condition under which it fails. */
export function failureConditions(source) {
  const functions = captures(source, /^static ::llvm::LogicalResult (__mlir_ods_local_\w+)\((.*?)^\}/gms);
  const conditions = functions.map(([name, body]) => [
    name,
    /if \((.*)\)\s*\{?\s*return (?:op->)?emit/s.exec(body)?.[1],
  ]);
  return new Map(conditions.filter(([, condition]) => condition));
}

/** Pairs such as `mhlo::precisionattr` and `mhlo.precision`. */
export function attributeMnemonics(header) {
  const named = /^class (\w+Attr) : public (?:(?!^\};).)*?StringLiteral name = "(\w+)\.([\w.]+)"/gms;
  return captures(header, named).map(([className, dialect, mnemonic]) => [
    `${dialect}::${className}`.toLowerCase(),
    `${dialect}.${mnemonic}`,
  ]);
}

/** For each enum that is stored as an integer, such as `arith::CmpIPredicateAttr`, the test for its cases. */
export function integerEnumTests(source, dialect) {
  const tests = captures(source, /^bool (\w+Attr)::classof\(.*\n\s*return ([^;]*);/gm);
  return tests.map(([className, test]) => [`${dialect}::${className}`, test]);
}

/** Pairs such as `PrecisionAttr` and `DEFAULT`. */
export function firstEnumCases(source) {
  const cases = captures(source, /StringRef stringify(\w+)\(.*\n\s*switch.*\n\s*case .*return "(\w+)"/g);
  return cases.map(([enumName, first]) => [`${enumName}Attr`, first]);
}

/** The enum attributes that are written `#dialect.name<CASE>`, and not `#dialect<name CASE>`. */
export function bracketedEnums(source) {
  return captures(source, /^void (\w+Attr)::print\(.*\n.*\n\s*odsPrinter << "<";\n\s*odsPrinter << stringify/gm);
}
