import type { OpView } from "../../core/op";
import { integersOf } from "../constants";
import { NOW_ARRAYS } from "../hlo/rules/old-arrays";
import { elementOf } from "../shapes";

const STABLEHLO = "stablehlo.";

/** Today's text for each attribute of an op that has an old form. */
export function oldAttributeUpgrades(op: OpView): { name: string; text: string }[] {
  const shortName = op.name.slice(STABLEHLO.length);
  if (!op.name.startsWith(STABLEHLO) || !Object.hasOwn(NOW_ARRAYS, shortName)) return [];
  return NOW_ARRAYS[shortName].flatMap((name) => {
    const old = op.attribute(name);
    const values = integersOf(old);
    if (old?.kind !== "dense" || !values) return [];
    const isBoolean = elementOf(old.type!).text === "i1";
    const list = values.map((value) => (isBoolean ? value !== 0 : value)).join(", ");
    return [{ name, text: `array<${isBoolean ? "i1" : "i64"}${list && `: ${list}`}>` }];
  });
}
