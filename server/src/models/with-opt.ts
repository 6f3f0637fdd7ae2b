// Bytecode through a program such as tf-opt, mlir-opt or stablehlo-opt.
import { basename } from "node:path";
import { runOnce } from "../engines/external/run-once";
import type { Importer } from "./importer";
import { abortIn, reasonIn } from "./reasons";

const TO_STABLEHLO = "--stablehlo-deserialize";

export function withOpt(program: string): Importer {
  const engine = basename(program);
  return async ({ model, output, printsLocations, timeLimitSeconds, cancellation }) => {
    const words = [model.path, "-o", output, "--allow-unregistered-dialect"];
    if (printsLocations) words.push("--mlir-print-debuginfo");
    const run = (...more: string[]): ReturnType<typeof runOnce> =>
      runOnce(program, [...words, ...more], timeLimitSeconds, cancellation);
    // A program without that pipeline may still print the artifact's VHLO.
    if (model.kind === "portable-artifact" && (await run(TO_STABLEHLO)).status === 0) return { engine };
    const ending = await run();
    if (ending.status === 0) return { engine };
    if (ending.status === null) return { refusal: abortIn(engine, ending) };
    return { refusal: `${engine} can't read it: ${reasonIn(ending.stderr, model)}` };
  };
}
