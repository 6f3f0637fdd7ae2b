import { PASSES } from "../passes";
import { BUILTIN_ENGINE } from "./builtin";
import { failureUnlessCancelled } from "./cancellation";
import { Refusal } from "./engine";
import type { Engine, EngineJob, EngineOutput, EnginePass, Outcome, ToolJob, ToolRun } from "./engine";
import { LOCAL_SCOPE, requireFlags } from "./tool-flags";

/** Calls `runBuiltin`, on whichever thread. */
export interface BuiltinRunner {
  ask(task: "runBuiltin", job: EngineJob, cancellation: AbortSignal): Promise<Outcome<EngineOutput>>;
}

export class BuiltinEngine implements Engine {
  readonly name = BUILTIN_ENGINE;

  constructor(
    private readonly runner: BuiltinRunner,
    private readonly ownVersion: string,
  ) {}

  async version(): Promise<string> {
    return this.ownVersion;
  }

  async passes(): Promise<readonly EnginePass[]> {
    return PASSES.map(({ name, summary }) => ({ name, summary }));
  }

  run(job: EngineJob, cancellation: AbortSignal): Promise<Outcome<EngineOutput>> {
    return this.runner.ask("runBuiltin", job, cancellation).catch(failureUnlessCancelled(cancellation));
  }

  async runAsTool({ text, pipeline, flags }: ToolJob, cancellation: AbortSignal): Promise<ToolRun> {
    requireFlags(flags, this.name, (flag) => flag === LOCAL_SCOPE);
    const outcome = await this.run({ text, pipeline, printsAsMlir: true }, cancellation);
    const quiet = { diagnosticsDoubt: "The built-in engine doesn't give MLIR's own diagnostics.", standardError: "" };
    if ("value" in outcome)
      return { ...quiet, output: `${outcome.value.text}\n`, doubt: outcome.value.doubt, diagnostics: [] };
    const [first] = outcome.errors;
    if (!first.isInInput) throw new Refusal(first.message);
    const diagnostics = outcome.errors.map(({ message, span }) => ({
      severity: "error",
      message,
      offset: span?.start,
    }));
    return { ...quiet, output: undefined, diagnostics };
  }

  dispose(): void {
    // An idle worker doesn't keep the process alive, and other engines' previews share it.
  }
}
