// TensorFlow's own passes, run by its Python package.
import type { Dialects } from "../../core/lints";
import { carrierOf, unpacking, unwrapped, WRAPPER } from "../../dialects/texts/passthrough";
import { NEVER_CANCELLED, unlessCancelled } from "../cancellation";
import { EngineUnavailable, failure } from "../engine";
import type { EngineListener, EnginePass, Outcome, ToolJob, ToolRun } from "../engine";
import { condensed, errorsIn } from "../external/errors";
import { ExternalEngine, type Attempt } from "../external/external-engine";
import { arrange } from "../external/sent-text";
import { namedPython, pythonsOf, type EngineSettings } from "../programs";
import { logsWarnings, runAsTool } from "./as-tool";
import { abortMessage, INPUT_FILE, printedIn, type Exchange } from "./exchange";
import KNOWN_PASSES from "./known-passes.json";
import * as late from "./late-dialects";
import { INSTALL_TENSORFLOW, listed, whyNotIn, type Absence } from "./not-found";
import { PythonProcess, type Ready, type Reply, type Request } from "./python-process";
import { withOtherNames } from "./renamed-passes";

export const TENSORFLOW_ENGINE = "tensorflow";

interface Installation {
  readonly python: string;
  readonly version: string;
  readonly summaries: ReadonlyMap<string, string>;
  readonly passes: readonly EnginePass[];
}

/** Whether some version of TensorFlow has the pass. */
export function isTensorFlowPass(name: string): boolean {
  return KNOWN_PASSES.includes(name);
}

function outcomeOf({ reply, sent }: Exchange): Outcome<string> {
  if (reply.kind === "output") return { value: sent.relocated(reply.text, INPUT_FILE) };
  if (reply.kind === "died") return failure(abortMessage(reply.log));
  const errors = errorsIn(reply.message, sent, INPUT_FILE).map((error) => ({
    ...error,
    message: error.message.replace(/If this is intended, please use.*/, "TensorFlow's Python package can't load it."),
  }));
  return errors.length > 0
    ? { errors }
    : failure(condensed(printedIn(reply)) || "The pass failed, and gave no reason.");
}

export class TensorFlowEngine extends ExternalEngine {
  readonly name = TENSORFLOW_ENGINE;
  private installation: Promise<Installation> | undefined;
  private process: PythonProcess | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private isDisposed = false;
  private logsWarnings: boolean | undefined;

  /** The first Python that has TensorFlow is started on first use. */
  constructor(
    private readonly settings: EngineSettings,
    private readonly listener: EngineListener,
    dialects: Dialects,
  ) {
    super(settings, dialects);
  }

  async version(): Promise<string> {
    return (await this.installed()).version;
  }

  async passes(): Promise<readonly EnginePass[]> {
    return (await this.installed()).passes;
  }

  whenFree(): Promise<unknown> {
    return this.installed().then(() => this.queue);
  }

  forgetStart(): void {
    this.installation = undefined;
  }

  dispose(): void {
    this.isDisposed = true;
    this.process?.end();
  }

  protected async complaintAbout(pass: string, cancellation: AbortSignal): Promise<string> {
    const pipeline = `${this.dialects.moduleOp.name}(${pass})`;
    return printedIn(await this.ask({ text: "", pipeline, locations: false }, cancellation));
  }

  protected async attempt(attempt: Attempt, cancellation: AbortSignal): Promise<Outcome<string>> {
    return outcomeOf(await this.exchange(attempt, cancellation));
  }

  protected async attemptAsTool(job: ToolJob, cancellation: AbortSignal): Promise<ToolRun> {
    const exchange = (text: string, pipeline: string, printsLocations: boolean): Promise<Exchange> =>
      this.exchange({ text, pipeline, marksLocations: false, printsLocations }, cancellation);
    return runAsTool(job, exchange, (this.logsWarnings ??= await logsWarnings(exchange)));
  }

  private async exchange(attempt: Attempt, cancellation: AbortSignal): Promise<Exchange> {
    const { summaries } = await unlessCancelled(this.installed(), cancellation);
    const has = (pass: string): boolean => summaries.has(pass);
    const ask = async (text: string, loading: string, pipeline: string): Promise<Reply> => {
      const request = (first: string): Request => ({
        text,
        pipeline: [first, pipeline].filter(Boolean).join(","),
        locations: attempt.printsLocations,
      });
      const reply = await this.ask(request(loading), cancellation);
      const needsMore = reply.kind === "died" && late.BUILDS_IN_UNLOADED_DIALECT.test(reply.log);
      return needsMore ? this.ask(request(late.loadingAll(has)), cancellation) : reply;
    };

    const direct = arrange(attempt.text, this.dialects, attempt.marksLocations);
    const reply = await ask(direct.text, late.loadingTf(has), attempt.pipeline);
    if (reply.kind !== "error" || !late.NEEDS_DIALECT.test(reply.message)) return { reply, sent: direct };

    const wrapped = arrange(attempt.text, this.dialects, attempt.marksLocations, WRAPPER);
    const carrier = carrierOf(wrapped.text);
    const loading = late.loadingThoseIn(attempt.text, has);
    const carried = await ask(carrier, loading, unpacking(attempt.pipeline));
    if (carried.kind !== "output") return { reply: carried, sent: wrapped };
    const text = unwrapped(carried.text);
    if (text !== undefined) return { reply: { kind: "output", text }, sent: wrapped };
    const message = late.withoutCarrierErrors(printedIn(await ask(carrier, loading, late.UNPACKING_ALOUD)));
    return { reply: { kind: "error", message, log: "" }, sent: wrapped };
  }

  private installed(): Promise<Installation> {
    return (this.installation ??= this.withProgress(this.findInstallation()));
  }

  private withProgress<T>(work: Promise<T>): Promise<T> {
    const ignore = (): void => undefined;
    this.listener.progress("Starting TensorFlow", work.then(ignore, ignore));
    return work;
  }

  private start(python: string): PythonProcess {
    if (this.isDisposed) throw new EngineUnavailable("The TensorFlow engine has been stopped.");
    return (this.process = new PythonProcess(python, this.isConfined, () => (this.heardAt = performance.now())));
  }

  private async findInstallation(): Promise<Installation> {
    const absences: Absence[] = [];
    for (const python of pythonsOf(this.settings)) {
      const process = this.start(python);
      const ready = await process.ready.catch(
        (error: Error) => void absences.push({ program: python, reason: error.message }),
      );
      if (!ready) continue;
      if (ready.limitation) {
        this.listener.notice(
          `TensorFlow ${ready.version} offers only the passes that its Python package lists, because ${ready.limitation}. ` +
            "PyPI's 2.21 for Linux adds the rest of the TPU bridge and TFLite.",
        );
      }
      const summaries = await this.passesOf(ready, process);
      return { python, version: ready.version, summaries, passes: withOtherNames(summaries) };
    }
    if (namedPython(this.settings)) throw new EngineUnavailable(whyNotIn(absences[0]));
    throw new EngineUnavailable(
      `TensorFlow was not found (${listed(absences)}). ${INSTALL_TENSORFLOW}, to get its own passes.`,
    );
  }

  /** Where the registry can't be read, each name that some version has is tried. */
  private async passesOf(ready: Ready, process: PythonProcess): Promise<Map<string, string>> {
    const passes = new Map(Object.entries(ready.passes));
    if (passes.size > 0) return passes;
    for (const name of KNOWN_PASSES) {
      // The unknown name after it stops the pipeline before anything is built.
      const request = { text: "", pipeline: `${name},mlir-tf-nothing`, locations: false };
      const reply = await process.ask(request, this.timeLimitSeconds, NEVER_CANCELLED);
      if (printedIn(reply).includes("'mlir-tf-nothing' does not refer")) passes.set(name, "");
    }
    return passes;
  }

  private ask(request: Request, cancellation: AbortSignal): Promise<Reply> {
    const reply = this.queue.then(async () => {
      const { python } = await unlessCancelled(this.installed(), cancellation);
      if (this.process!.hasEnded) void this.withProgress(this.start(python).ready);
      return this.process!.ask(request, this.timeLimitSeconds, cancellation);
    });
    this.queue = reply.catch(() => undefined);
    return unlessCancelled(reply, cancellation);
  }
}
