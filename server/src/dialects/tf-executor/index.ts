import { assemble, each, facts, format, syntax, type Refinements, type DialectSource } from "../assemble";
import { RULES } from "./rules";
import * as custom from "./syntax";
import { CONTROL, dataTypes, TOKEN } from "./types";
import { wrapperFacts } from "./wrapper";

export { FETCH, GRAPH, ISLAND, YIELD } from "./names";

const SYNTAX: Refinements = {
  graph: facts({ syntax: custom.graphSyntax, resultTypesFromBody: dataTypes }),
  island: facts(wrapperFacts("wraps", CONTROL)),
  ...each(["fetch", "yield"], format("($fetches^ ':' type($fetches))? attr-dict")),
  Switch: syntax(custom.switchSyntax),
  _SwitchN: syntax(custom.switchNSyntax),
  Merge: syntax(custom.mergeSyntax),
  Enter: syntax(custom.enterSyntax),
  Exit: syntax(custom.exitSyntax),
  LoopCond: syntax(custom.loopCondSyntax),
  ControlTrigger: syntax(custom.controlTriggerSyntax),
  "NextIteration.Source": format("':' type($output) attr-dict"),
  "NextIteration.Sink": format("'[' $token ']' $input (',' $controlInputs^)? ':' type($input) attr-dict"),
};

export const tfExecutor: DialectSource = assemble("tf_executor", [SYNTAX, RULES], {
  parseType(mnemonic, reader, hasBody) {
    const type = [CONTROL, TOKEN].find(({ name }) => name === `tf_executor.${mnemonic}`);
    if (type || hasBody) return hasBody ? undefined : type;
    return reader.failOnPrevious(`The types of tf_executor are ${CONTROL.text} and ${TOKEN.text}.`);
  },
});
