// What makes a function an entry.
import { stringValue } from "../../core/attributes";
import type { OpView } from "../../core/op";
import { quote } from "../../core/strings";
import { shortened } from "../../text/wording";
import { exportedNamesOf, INITIALIZER_TYPE, SESSION_INITIALIZER } from "../tf-saved-model/names";

/** Why a function is run from outside its module. `userNames` are the names of the ops that refer to it. */
export function reasonsForEntry(func: OpView, userNames: readonly string[]): string[] {
  const exported = exportedNamesOf(func);
  const initializerType = stringValue(func.attribute(INITIALIZER_TYPE));
  const reasons: string[] = [];
  if (initializerType !== undefined) reasons.push(`saved-model initializer (${shortened(initializerType)})`);
  else if (userNames.includes(SESSION_INITIALIZER)) reasons.push("saved-model initializer");
  if (exported.length > 0) reasons.push(`exported as ${shortened(exported.map(quote).join(", "))}`);
  if (func.attribute("tf.entry_function")) reasons.push("tf.entry_function");
  const isPublicMain =
    stringValue(func.attribute("sym_name")) === "main" &&
    (stringValue(func.attribute("sym_visibility")) ?? "public") === "public";
  return reasons.length === 0 && isPublicMain ? ["public main"] : reasons;
}
