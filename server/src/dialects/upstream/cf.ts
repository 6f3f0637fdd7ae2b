import { bodyOf, literalsIn } from "../../core/elements/written";
import { elementCount } from "../../core/literals";
import type { Finding, OpView } from "../../core/op";
import type { OpParser, OpSyntax, ParsedOperand, PrintedValue } from "../../core/op-syntax";
import { I32, shapedType, typeText } from "../../core/types";
import { denseArray, integers, readIntegerLiteral } from "../../format/attribute-directives";
import { namesText, typesOf, typesText } from "../../format/list-text";
import { SEGMENT_SIZES, segmentsOf, setSegments } from "../../format/operand-lists";
import { counted } from "../../text/wording";
import { all, assemble, format, rule, syntax, type DialectSource } from "../assemble";
import { integersOf } from "../constants";
import { compareTypeLists, fault, firstFinding } from "../findings";
import { needType } from "../kit/needs";
import { contextRule } from "../kit/rules";
import { segmentedRule, type SegmentedCheck } from "../kit/segments";
import type { Value } from "../kit/value";
import { elementOf, shapeOf } from "../shapes";

const CASE_VALUES = "case_values";
const CASE_SIZES = "case_operand_segments";

function target(group: string): string {
  return `successor ~ ('(' $${group}^ ':' type($${group}) ')')?`;
}

/** `^block(%a : type)`. */
function readTarget(parser: OpParser): ParsedOperand[] {
  parser.readSuccessor();
  if (!parser.accept("(")) return [];
  const operands = parser.readOperands();
  parser.expect(":");
  parser.setOperandTypes(
    operands,
    parser.commaSeparated(() => parser.readType()),
  );
  parser.expect(")");
  return operands;
}

function targetText(block: string, operands: readonly PrintedValue[]): string {
  return operands.length > 0 ? `${block}(${namesText(operands)} : ${typesText(typesOf(operands))})` : block;
}

/** `cf.switch %flag : i32, [default: ^a, 1: ^b(%x : f32)]`. */
const switchSyntax: OpSyntax = {
  parse(parser) {
    const flag = parser.readOperand();
    parser.expect(":");
    flag.type = parser.readType();
    for (const token of [",", "[", "default", ":"]) parser.expect(token);
    const fallback = readTarget(parser);
    const values: string[] = [];
    const cases: ParsedOperand[][] = [];
    while (parser.accept(",")) {
      values.push(readIntegerLiteral(parser));
      parser.expect(":");
      cases.push(readTarget(parser));
    }
    parser.expect("]");
    parser.readAttributes();
    const type = shapedType("vector", [values.length], flag.type);
    if (values.length > 0)
      parser.setAttribute(CASE_VALUES, { kind: "dense", literal: `dense<[${values.join(", ")}]>`, type });
    const sizes = cases.map((operands) => operands.length);
    parser.setAttribute(CASE_SIZES, denseArray(I32, sizes));
    setSegments(parser, [[flag], fallback, cases.flat()]);
  },

  print({ operands, attributes, successors, attributesText }) {
    const [[flag], fallback, rest] = segmentsOf(attributes, operands)!;
    const written = attributes.get(CASE_VALUES);
    // The literals stay text, since a number can't hold every 64-bit integer.
    const values = written?.kind === "dense" ? [...literalsIn(bodyOf(written.literal))] : [];
    const sizes = integersOf(attributes.get(CASE_SIZES));
    if (sizes?.length !== values.length) return undefined;
    const cases = values.map((value, at) => `, ${value}: ${targetText(successors[at + 1], rest.splice(0, sizes[at]))}`);
    const others = attributesText([CASE_VALUES, CASE_SIZES, SEGMENT_SIZES]);
    return ` ${flag.name} : ${typeText(flag.type)}, [default: ${targetText(successors[0], fallback)}${cases.join("")}]${others}`;
  },
};

const verifySwitch: SegmentedCheck = ([[flag], , caseOperands], _, op) => {
  const values = op.attribute(CASE_VALUES);
  const type = values?.kind === "dense" ? values.type : undefined;
  const count = type ? elementCount(shapeOf(type) ?? []) : 0;
  if (count !== op.successorCount - 1) {
    const message = `cf.switch has ${counted(op.successorCount - 1, "case")} besides the default, but values for ${count}.`;
    return fault("invalid-attribute", message);
  }
  const listed = integersOf(op.attribute(CASE_SIZES))?.reduce((sum, size) => sum + size, 0);
  if (listed !== undefined && listed !== caseOperands.length) {
    const message = `The cases of cf.switch have ${counted(caseOperands.length, "operand")}, but '${CASE_SIZES}' adds up to ${listed}.`;
    return fault("operand-count", message);
  }
  return type && needType(flag, elementOf(type), "its case values are");
};

/** `passed` has the operands for each successor in turn. */
function verifyTargets(op: OpView, passed: readonly Value[][]): Finding | undefined {
  return firstFinding(passed, (operands, index) => {
    const [found, expected] = [operands.map(({ type }) => type), op.successorArgumentTypes?.(index)];
    const owner = passed.length > 1 ? `branch #${index} of ${op.name}` : "this branch";
    return expected && compareTypeLists({ found, expected, noun: "operand", owner, authority: "its block takes" });
  });
}

const verifySwitchTargets: SegmentedCheck = ([, fallback, caseOperands], _, op) => {
  const sizes = integersOf(op.attribute(CASE_SIZES));
  if (sizes?.length !== op.successorCount - 1) return undefined;
  let next = 0;
  return verifyTargets(op, [fallback, ...sizes.map((size) => caseOperands.slice(next, (next += size)))]);
};

function verifyWeights(op: OpView): Finding | undefined {
  const weights = integersOf(op.attribute("branch_weights"));
  if (!weights || weights.length === 0 || weights.length === 2) return undefined;
  return fault("invalid-attribute", `cf.cond_br has 2 branches, but ${counted(weights.length, "weight")}.`);
}

export const cf: DialectSource = assemble("cf", [
  {
    assert: format("$arg ',' $msg attr-dict"),
    br: all(
      format(`${target("destOperands")} attr-dict`),
      contextRule((operands, _, op) => verifyTargets(op, [operands])),
    ),
    cond_br: all(
      format(
        `$condition ('weights' '(' custom(weights)^ ')')? ',' ${target("trueDestOperands")} ','
        ${target("falseDestOperands")} attr-dict`,
        { custom: { weights: () => integers("branch_weights", I32) } },
      ),
      segmentedRule(([, ...passed], _, op) => verifyTargets(op, passed)),
      rule(verifyWeights),
    ),
    switch: all(syntax(switchSyntax), segmentedRule(verifySwitch), segmentedRule(verifySwitchTargets)),
  },
]);
