import type { Lints } from "../../core/lints";
import { MANUAL } from "../sdy/written";
import { tf } from "../tf";
import { LAUNCH } from "../tf-device";
import { calleeType } from "./callee-types";
import { checkComposite, IMPLEMENTS } from "./composites";
import { NearMisses } from "./near-misses";
import { checkLaunchDevice, checkPartitionedInputs } from "./placement";
import { checkShapes } from "./shapes";

const nearMisses = new NearMisses(tf);

export const lints: Lints = {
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
  calleeType,
};
