import type { Dialect } from "../../core/dialect";
import type { Lints } from "../../core/lints";
import { MANUAL } from "../sdy/written";
import { LAUNCH } from "../tf-device";
import { checkComposite, IMPLEMENTS } from "./composites";
import { NearMisses } from "./near-misses";
import { checkLaunchDevice, checkPartitionedInputs } from "./placement";
import { checkShapes } from "./shapes";

export function lintsFor(tf: Dialect): Lints {
  const nearMisses = new NearMisses(tf);
  return {
    check(op) {
      const findings = nearMisses.check(op);
      for (const lint of [checkLaunchDevice, checkPartitionedInputs, checkComposite]) {
        const finding = lint(op);
        if (finding) findings.push(finding);
      }
      return findings;
    },
    checkShapes,
    watchedFromInside: [LAUNCH, MANUAL],
    nonCalleeAttributes: [IMPLEMENTS],
  };
}
