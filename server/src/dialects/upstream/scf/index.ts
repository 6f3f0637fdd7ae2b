import type { OpView } from "../../../core/op";
import type { OpSyntax } from "../../../core/op-syntax";
import type { RegionFlow } from "../../../core/region-flow";
import { I64 } from "../../../core/types";
import { denseArray, readIntegerLiteral } from "../../../format/attribute-directives";
import type { CustomDirective } from "../../../format/directives";
import { namesText, typesOf, typesText } from "../../../format/list-text";
import { all, assemble, facts, format, rule, syntax, type Refinements, type DialectSource } from "../../assemble";
import { segmentedRule } from "../../kit/segments";
import { CHOICE, flowing, ONCE, WHILE } from "../../region-flows";
import { arrowTypes, handsOnOperands } from "../common-syntax";
import { forallSyntax, forSyntax, parallelSyntax, whileSyntax } from "./loop-syntax";
import * as rules from "./rules";

const OLD_REDUCE = { old: "scf.reduce(%a) : type", current: "scf.reduce(%a : type)" };

const elseRegion: CustomDirective = {
  parse: ({ parser }) => (parser.accept("else") ? parser.readRegion() : parser.addEmptyRegion()),
  print: ({ printer }) => (printer.entryArguments(1) ? `else ${printer.regionText(1)}` : ""),
};

/** The regions keep the order of the text, though the generic form has the default first. No rule tells them apart. */
const cases: CustomDirective = {
  attributes: ["cases"],
  parse({ parser }) {
    const values: string[] = [];
    while (parser.accept("case")) {
      values.push(readIntegerLiteral(parser));
      parser.readRegion();
    }
    parser.setAttribute("cases", denseArray(I64, values));
    parser.expect("default");
    parser.readRegion();
  },
  print({ printer }) {
    const values = printer.attributes.get("cases");
    const labels = values?.kind === "denseArray" ? values.literals.map((value) => `case ${value}`) : [];
    return [...labels, "default"].map((label, index) => `${label} ${printer.regionText(index)}`).join(" ");
  },
};

/** `scf.reduce(%a, %b : types) {region}, {region}`. */
const reduceSyntax: OpSyntax = {
  parse(parser) {
    if (parser.accept("(")) {
      const operands = parser.readOperands();
      if (operands.length === 1 && parser.at(")")) return parser.guessRest(OLD_REDUCE);
      parser.expect(":");
      const types = parser.commaSeparated(() => parser.readType());
      parser.setOperandTypes(operands, types);
      parser.expect(")");
    }
    if (parser.at("{")) parser.commaSeparated(() => parser.readRegion());
    parser.readAttributes();
  },
  print(printer) {
    const { operands, attributesText } = printer;
    if (operands.length === 0) return attributesText() ? undefined : "";
    const regions = operands.map((_, index) => printer.regionText(index)).join(", ");
    return `(${namesText(operands)} : ${typesText(typesOf(operands))}) ${regions}${attributesText()}`;
  },
};

const BOUNDS_AND_STEP = 3;

const FOR: RegionFlow<OpView> = {
  runs: () => "body",
  connect({ runs, operands, results, regions: [body], pair, join }) {
    join(operands.slice(0, BOUNDS_AND_STEP), [runs]);
    for (const carried of [operands.slice(BOUNDS_AND_STEP), body.handed]) {
      pair(carried, body.arguments.slice(1));
      pair(carried, results);
    }
  },
};

const LOOPS: Refinements = {
  for: all(syntax(forSyntax), flowing(FOR), rule(rules.verifyFor)),
  while: all(syntax(whileSyntax), flowing(WHILE), rule(rules.verifyWhile)),
  parallel: all(
    syntax(parallelSyntax),
    flowing({ runs: FOR.runs }),
    facts({ formerTerminator: "scf.yield" }),
    segmentedRule(rules.verifyParallel),
  ),
  forall: all(syntax(forallSyntax), flowing({ runs: FOR.runs }), segmentedRule(rules.verifyForall)),
};

const BRANCHES: Refinements = {
  if: all(
    format("$condition custom(arrowTypes) region custom(elseRegion) attr-dict", {
      custom: { arrowTypes, elseRegion: () => elseRegion },
    }),
    flowing(CHOICE),
    rule(rules.verifyIf),
  ),
  index_switch: all(
    format("$arg attr-dict ('->' type($results)^)? custom(cases)", {
      custom: { cases: () => cases },
    }),
    flowing(CHOICE),
    rule(rules.verifyIndexSwitch),
  ),
  execute_region: all(
    format("custom(arrowTypes) flag('no_inline', $no_inline) region attr-dict", { custom: { arrowTypes } }),
    flowing(ONCE),
    rule(rules.verifyExecuteRegion),
  ),
};

const TERMINATORS: Refinements = {
  yield: (definition) => handsOnOperands({ ...definition, parents: [...definition.parents!, "scf.parallel"] }),
  condition: format("'(' $condition ')' attr-dict ($args^ ':' type($args))?"),
  reduce: all(syntax(reduceSyntax), rule(rules.verifyReduce)),
  "reduce.return": format("$result attr-dict ':' type($result)"),
  // Where scf.forall leaves it out, it stands in the IR with no region.
  "forall.in_parallel": all(format("region attr-dict"), facts({ regionCount: undefined })),
};

export const scf: DialectSource = assemble("scf", [LOOPS, BRANCHES, TERMINATORS]);
