import { assemble, facts, format, type Refinements, type DialectSource } from "../assemble";
import { replicatedResultTypes, replicateSyntax } from "./replicate-syntax";
import { RULES } from "./rules";

export { CLUSTER, CLUSTER_FUNC, LAUNCH, RETURN } from "./names";

const SYNTAX: Refinements = {
  replicate: facts({ syntax: replicateSyntax, resultTypesFromBody: replicatedResultTypes }),
  return: format("attr-dict ($results^ ':' type($results))?"),
  send: format("$value $key $dst_host attr-dict ':' type($value)"),
  receive: format("$key $src_host attr-dict ':' type($result)"),
  remote_run: format("$host $callee '(' $callee_args ')' attr-dict ':' functional-type($callee_args, $results)"),
};

export const tfDevice: DialectSource = assemble("tf_device", [SYNTAX, RULES]);
