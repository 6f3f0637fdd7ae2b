// An engine whose passes are in a Python package: finding the Python, keeping it running, and asking in turn.
import type { Dialects } from "../../core/lints";
import { NEVER_CANCELLED, unlessCancelled } from "../cancellation";
import { EngineUnavailable, type EngineListener, type EnginePass } from "../engine";
import { ExternalEngine } from "../external/external-engine";
import { namedPython, pythonsOf, type EngineSettings } from "../programs";
import { printedIn } from "./exchange";
import { NotFound, type Absence } from "./not-found";
import type { Package } from "./package";
import { PythonProcess, type Ready, type Reply, type Request } from "./python-process";

interface Installation {
  readonly python: string;
  readonly version: string;
  /** Of the registered passes. */
  readonly summaries: ReadonlyMap<string, string>;
  readonly passes: readonly EnginePass[];
}

export abstract class PackageEngine extends ExternalEngine {
  readonly name: string;
  /** Those that some version of the package has. */
  protected abstract readonly knownPasses: readonly string[];
  private installation: Promise<Installation> | undefined;
  private process: PythonProcess | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private isDisposed = false;

  /** The first Python that has the package is started on first use. */
  constructor(
    private readonly wanted: Package,
    private readonly settings: EngineSettings,
    protected readonly listener: EngineListener,
    dialects: Dialects,
  ) {
    super(settings, dialects);
    this.name = wanted.name;
  }

  /** What it offers of the registered passes. Called once, when the package has loaded. */
  protected abstract offer(summaries: ReadonlyMap<string, string>, ready: Ready): EnginePass[];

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

  protected installed(): Promise<Installation> {
    return (this.installation ??= this.withProgress(this.findInstallation()));
  }

  protected ask(request: Request, cancellation: AbortSignal): Promise<Reply> {
    const reply = this.queue.then(async () => {
      const { python } = await unlessCancelled(this.installed(), cancellation);
      if (this.process!.hasEnded) void this.withProgress(this.start(python).ready);
      return this.process!.ask(request, this.timeLimitSeconds, cancellation);
    });
    this.queue = reply.catch(() => undefined);
    return unlessCancelled(reply, cancellation);
  }

  private withProgress<T>(work: Promise<T>): Promise<T> {
    const ignore = (): void => undefined;
    this.listener.progress(`Starting ${this.wanted.title}`, work.then(ignore, ignore));
    return work;
  }

  private start(python: string): PythonProcess {
    if (this.isDisposed) throw new EngineUnavailable(`The ${this.wanted.title} engine has been stopped.`);
    const onSignOfLife = (): void => void (this.heardAt = performance.now());
    return (this.process = new PythonProcess(python, this.name, this.isConfined, onSignOfLife));
  }

  private async findInstallation(): Promise<Installation> {
    const absences: Absence[] = [];
    for (const python of pythonsOf(this.settings)) {
      const process = this.start(python);
      const ready = await process.ready.catch(
        (error: Error) => void absences.push({ program: python, reason: error.message }),
      );
      if (!ready) continue;
      const summaries = await this.passesOf(ready, process);
      return { python, version: ready.version, summaries, passes: this.offer(summaries, ready) };
    }
    throw new NotFound([this.wanted], absences, namedPython(this.settings) !== undefined);
  }

  /** Where the registry can't be read, each name that some version has is tried. */
  private async passesOf(ready: Ready, process: PythonProcess): Promise<Map<string, string>> {
    const passes = new Map(Object.entries(ready.passes));
    if (passes.size > 0) return passes;
    for (const name of this.knownPasses) {
      // The unknown name after it stops the pipeline before anything is built.
      const request = { text: "", pipeline: `${name},mlir-tf-nothing`, locations: false };
      const reply = await process.ask(request, this.timeLimitSeconds, NEVER_CANCELLED);
      if (printedIn(reply).includes("'mlir-tf-nothing' does not refer")) passes.set(name, "");
    }
    return passes;
  }
}
