// A symbol: a function's signature and its role where it is named, or what any other symbol holds.
import { SyntaxView } from "../../analysis/syntax-view";
import type { Item, Place } from "../../syntax/tree";
import { amount } from "../constants/size";
import { callsOf, entryReasons } from "../calls";
import { functionName } from "../functions";
import { referencesTo, type Target } from "../names";
import type { PlacedSection } from "../placed-section";
import { meshOfOp } from "../mesh-axes";
import { shardyMeshLine } from "./distribution";
import { code, labelled, paragraph, type Description, type Line } from "./markup";
import { shortAttribute } from "./short-text";

/** What a function is to the op that names it at `place`. */
function roleLine(user: Item, place: Place, site: PlacedSection): Line | undefined {
  const calls = user.kind === "op" ? callsOf(user, site.analysis) : [];
  const call = calls.find((each) => each.place.offset === place.offset);
  return call && labelled("Role here", `${call.role}, for `, code(call.op.name));
}

export function describeSymbol(target: Target & { kind: "symbol" }): Description {
  const { op, item: user, place, section: site } = target;
  const view = new SyntaxView(op, site.analysis);
  const signature = op.properties.get("function_type") ?? op.attributes.get("function_type");
  const type = view.attribute("type");
  const suffix = signature ? shortAttribute(signature) : type?.kind === "type" ? ` : ${shortAttribute(type)}` : "";
  const reasons = entryReasons(op, site.analysis);
  const uses = referencesTo(target, false).length;
  const hasBody = !signature || op.regions.some(({ form, items }) => form !== "absent" && items.first);
  return {
    code: `${op.name} ${functionName(op)}${suffix}`,
    details: paragraph(
      shardyMeshLine(meshOfOp(op, site.analysis)),
      roleLine(user, place, site),
      reasons.length > 0 && labelled("Entry", code(reasons.join("; "))),
      place !== op.symbol && labelled(hasBody ? "Defined" : "Declared", `on line ${site.lineOf(op)}`),
      uses > 0 && labelled("Named", `in ${amount(uses, "place")}`),
    ),
  };
}
