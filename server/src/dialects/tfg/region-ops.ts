// Control flow whose branches and bodies are regions. A block takes its data, and then a control token for each.
import type { Attribute } from "../../core/attributes";
import type { Finding, OpView, Verifier } from "../../core/op";
import type { RegionFlow } from "../../core/region-flow";
import type { Type } from "../../core/types";
import { counted } from "../../text/wording";
import { all, facts, format, rule, type Refinement, type Refinements } from "../assemble";
import { arrayElements } from "../constants";
import { compareTypeLists, fault, firstFinding, shown, terminatorOf } from "../findings";
import { needSegments } from "../kit/segments";
import { argumentsOf, regionName, needTerminator, needYield, type RegionContract } from "../region-checks";
import { CHOICE, WHILE as LOOP } from "../region-flows";
import { castTo } from "./casts";
import { isControl, verifyTokenCount, withoutControls } from "./control";
import { withVariants } from "./variants";

const YIELD = "tfg.yield";
const CONDITION = "tfg.condition";
const CONTROLS = "('[' $ctls^ ']')?";

const THEN: RegionContract = { index: 0, role: "then region", terminator: YIELD };
const ELSE: RegionContract = { index: 1, role: "else region", terminator: YIELD };
const WHILE_CONDITION: RegionContract = { index: 0, role: "condition region", terminator: CONDITION };
const WHILE_BODY: RegionContract = { index: 1, role: "body", terminator: YIELD };
const FOR_BODY: RegionContract = { index: 0, role: "body", terminator: YIELD };

function dataArguments(op: OpView, { index }: RegionContract): readonly Type[] {
  const types = argumentsOf(op, index);
  return types.slice(0, types.length / 2);
}

function handedOn(terminator: OpView): Type[] {
  return withoutControls(terminator.operandTypes).slice(terminator.name === CONDITION ? 1 : 0);
}

function verifyBlock(op: OpView, region: RegionContract): Finding | undefined {
  const finding = needTerminator(op, region) ?? verifyTokenCount(op, region.index);
  const token = dataArguments(op, region).findIndex(isControl);
  if (finding || token < 0) return finding;
  const message = `The data arguments of ${regionName(op, region)} come before its control tokens, but argument #${token} is a token.`;
  return fault("structure", message);
}

function verifyEntry(op: OpView, region: RegionContract, expected: readonly Type[]): Finding | undefined {
  const found = castTo(expected, dataArguments(op, region));
  const owner = regionName(op, region);
  return compareTypeLists({ found, expected, noun: "data argument", owner, authority: "the op passes it" });
}

function verifyHandOver(
  op: OpView,
  from: RegionContract,
  expected: readonly Type[],
  authority: string,
): Finding | undefined {
  return needYield(op, from, expected, authority, (terminator) => castTo(expected, handedOn(terminator)));
}

function verifyExit(op: OpView, region: RegionContract): Finding | undefined {
  return verifyHandOver(op, region, op.resultTypes.slice(0, -1), "the op's results have");
}

function verifyJump(op: OpView, from: RegionContract, to: RegionContract, skipped: number = 0): Finding | undefined {
  return verifyHandOver(op, from, dataArguments(op, to).slice(skipped), `the ${to.role} takes`);
}

/** What the region keeps of the function that it was made from. */
function verifyPreserved(op: OpView, region: RegionContract, preserved: Attribute | undefined): Finding | undefined {
  const fields = preserved?.kind === "dialect" ? preserved.fields : undefined;
  const terminator = terminatorOf(op, region.index);
  if (!fields || !terminator) return undefined;
  const counts = {
    argument: dataArguments(op, region).length,
    result: region.terminator === CONDITION ? 1 : handedOn(terminator).length,
  };
  return firstFinding(Object.entries(counts), ([noun, count]) => {
    const listed = fields[`${noun}Count`] ?? count;
    if (listed === count) return undefined;
    const message = `The #tfg.region_attrs of ${regionName(op, region)} lists ${counted(Number(listed), noun)}, but the region has ${count}.`;
    return fault("invalid-attribute", message);
  });
}

function verifyBranch(op: OpView, region: RegionContract, preserved: Attribute | undefined): Finding | undefined {
  return (
    verifyBlock(op, region) ??
    verifyEntry(op, region, []) ??
    verifyExit(op, region) ??
    verifyPreserved(op, region, preserved)
  );
}

function verifyIf(op: OpView): Finding | undefined {
  return (
    verifyBranch(op, THEN, op.attribute("then_region_attrs")) ??
    verifyBranch(op, ELSE, op.attribute("else_region_attrs"))
  );
}

function verifyCase(op: OpView): Finding | undefined {
  const listOf = (name: string): readonly Attribute[] | undefined => {
    return arrayElements(op.attribute(name));
  };
  const miscounted = firstFinding(["branch_attrs", "region_attrs"], (name) => {
    const count = listOf(name)?.length ?? op.regions.length;
    if (count === op.regions.length) return undefined;
    const message = `${op.name} has ${counted(op.regions.length, "region")}, but '${name}' has entries for ${count}.`;
    return fault("invalid-attribute", message);
  });
  return (
    miscounted ??
    firstFinding(op.regions, (_, index) =>
      verifyBranch(op, { index, role: `branch #${index}`, terminator: YIELD }, listOf("region_attrs")?.[index]),
    )
  );
}

function verifyWhile(op: OpView): Finding | undefined {
  // TensorFlow lets a body end with tfg.condition too.
  const body = terminatorOf(op, 1)?.name === CONDITION ? { ...WHILE_BODY, terminator: CONDITION } : WHILE_BODY;
  return (
    verifyBlock(op, WHILE_CONDITION) ??
    verifyBlock(op, body) ??
    verifyEntry(op, WHILE_CONDITION, withoutControls(op.operandTypes)) ??
    verifyJump(op, WHILE_CONDITION, body) ??
    verifyExit(op, WHILE_CONDITION) ??
    verifyJump(op, body, WHILE_CONDITION) ??
    verifyPreserved(op, WHILE_CONDITION, op.attribute("cond_region_attrs")) ??
    verifyPreserved(op, body, op.attribute("body_region_attrs"))
  );
}

function verifyCounter(op: OpView): Finding | undefined {
  const counter = dataArguments(op, FOR_BODY).at(0);
  if (counter?.kind === "tensor" && counter.element.text === "i32") return undefined;
  const message = `The body of ${op.name} first takes the counter, a tensor of i32, but it takes ${counter ? shown(counter) : "nothing"}.`;
  return fault("signature-mismatch", message);
}

function verifyFor(op: OpView): Finding | undefined {
  return (
    verifyBlock(op, FOR_BODY) ??
    verifyCounter(op) ??
    verifyEntry(op, FOR_BODY, [dataArguments(op, FOR_BODY)[0], ...withoutControls(op.operandTypes).slice(3)]) ??
    verifyJump(op, FOR_BODY, FOR_BODY, 1) ??
    verifyExit(op, FOR_BODY) ??
    verifyPreserved(op, FOR_BODY, op.attribute("region_attrs"))
  );
}

function regionOp(text: string, runs: RegionFlow<OpView>["runs"], verify: Verifier): Refinement {
  return all(facts({ defaultDialect: "tfg", regionFlow: { runs } }), format(text), rule(needSegments), rule(verify));
}

const IF = `$cond ${CONTROLS} 'then' region 'else' region attr-dict ':' functional-type($cond, $outs)`;
const CASE = `$branch_index ${CONTROLS} regions attr-dict ':' functional-type($branch_index, $outs)`;
const WHILE = `~ ('(' $init^ ')')? ${CONTROLS} region 'do' region attr-dict (':' functional-type($init, $outs)^)?`;
const FOR = `~ ('(' $init^ ')')? ${CONTROLS} 'from' $start 'to' $limit 'by' $delta region attr-dict
  ':' '(' type($start) ',' type($limit) ',' type($delta) (',' type($init)^)? ')' ('->' '(' type($outs)^ ')')?`;

export const REGION_OPS: Refinements = {
  ...withVariants("IfRegion", regionOp(IF, CHOICE.runs, verifyIf)),
  ...withVariants("CaseRegion", regionOp(CASE, CHOICE.runs, verifyCase)),
  ...withVariants("WhileRegion", regionOp(WHILE, LOOP.runs, verifyWhile)),
  ForRegion: regionOp(FOR, () => "body", verifyFor),
  yield: all(format(`~ ('(' $args^ ')')? ${CONTROLS} attr-dict (':' type($args)^)?`), rule(needSegments)),
  condition: all(
    format(`$cond ':' type($cond) ('(' $args^ ')')? ${CONTROLS} attr-dict (':' type($args)^)?`),
    rule(needSegments),
  ),
};
