// The engines that the settings allow, and the choice among them.
import { setTimeout as delay } from "node:timers/promises";
import type { Dialects } from "../core/lints";
import { hasJaxDialects, hasTensorFlowDialects } from "../dialects/texts/jax";
import { passesIn, PipelineError, readPipeline } from "../passes/pipeline-text";
import { unlessCancelled } from "./cancellation";
import { EngineUnavailable, failure, type Engine, type EngineListener, type EnginePass, type Outcome } from "./engine";
import { ExternalEngine } from "./external/external-engine";
import { JaxEngine } from "./jax/jax-engine";
import { failuresInWords, whyNoEngine, type Offer } from "./missing-pass";
import { OptEngine } from "./opt/opt-engine";
import { NotFound } from "./packages/not-found";
import { JAX, TENSORFLOW } from "./packages/package";
import { PackageEngine } from "./packages/package-engine";
import type { EngineSettings } from "./programs";
import { TensorFlowEngine } from "./tensorflow/tensorflow-engine";

export const AUTO_ENGINE = "auto";
/** A program that is silent for this long is not waited for, if the built-in engine can do the work. */
const PATIENCE_SECONDS = 5;
const LEAST_WAIT_MS = 100;

export interface OfferedPass extends EnginePass {
  /** The first engine that has it. */
  readonly engine: string;
}

export interface Choice {
  /** What the passes will run on. Its dialects decide between TensorFlow and JAX. */
  readonly text?: string;
  readonly passedOver?: readonly Engine[];
}

async function isStuck(engine: ExternalEngine, cancellation: AbortSignal): Promise<boolean> {
  const yes = (): boolean => true;
  const free = engine.whenFree().then(yes, yes);
  const patienceLeft = (): number => engine.heardAt + PATIENCE_SECONDS * 1000 - performance.now();
  do {
    const timeOut = delay(Math.max(LEAST_WAIT_MS, patienceLeft()), false, { ref: false });
    if (await unlessCancelled(Promise.race([free, timeOut]), cancellation)) return false;
  } while (patienceLeft() > 0);
  return true;
}

export class Engines {
  /** In the order in which they are tried. */
  private readonly candidates: readonly Engine[];
  private readonly isAuto: boolean;
  private readonly notices = new Set<string>();
  /** Why each can't start. */
  private readonly failures = new Map<ExternalEngine, EngineUnavailable>();

  /** Starts nothing yet. The built-in engine stays its owner's to dispose of. */
  constructor(
    private readonly settings: EngineSettings,
    private readonly builtin: Engine,
    private readonly listener: EngineListener,
    private readonly dialects: Dialects,
  ) {
    const wanted = settings.engine || AUTO_ENGINE;
    this.isAuto = wanted === AUTO_ENGINE;
    const once: EngineListener = {
      progress: (title, done) => listener.progress(title, done),
      notice: (message) => this.tellOnce(message),
    };
    const packages = [new TensorFlowEngine(settings, once, dialects), new JaxEngine(settings, once, dialects)];
    const named = packages.find(({ name }) => name === wanted);
    if (!settings.mayStartPrograms || wanted === builtin.name) this.candidates = [builtin];
    else if (named) this.candidates = [named];
    else if (!this.isAuto) this.candidates = [new OptEngine(wanted, settings, dialects)];
    else {
      const programs = (settings.optPaths ?? []).filter(Boolean).map((path) => new OptEngine(path, settings, dialects));
      this.candidates = [...programs, ...packages, builtin];
    }
  }

  /** The first engine that has the whole pipeline. Later ones are not started. Rejects only when cancelled. */
  async choose(
    pipeline: string,
    cancellation: AbortSignal,
    { text = "", passedOver = [] }: Choice = {},
  ): Promise<Outcome<Engine>> {
    try {
      const wanted = passesIn(readPipeline(pipeline)).map(({ name }) => name);
      const offers: Offer[] = [];
      const { builtin, settings } = this;
      const candidates = this.candidatesFor(text).filter((candidate) => !passedOver.includes(candidate));
      const builtinPasses = candidates.includes(builtin) ? await builtin.passes() : undefined;
      const hasStandIn = builtinPasses && wanted.every((name) => builtinPasses.some((pass) => pass.name === name));
      let isPythonStuck = false;
      for (const engine of candidates) {
        if (isPythonStuck && engine instanceof PackageEngine) continue;
        if (hasStandIn && engine instanceof ExternalEngine && (await isStuck(engine, cancellation))) {
          this.tellOnce(
            `The ${engine.name} engine has been silent for ${PATIENCE_SECONDS} seconds. Until it answers, the ${builtin.name} engine runs the passes that it has.`,
          );
          isPythonStuck ||= engine instanceof PackageEngine;
          continue;
        }
        const passes = await unlessCancelled(this.passesOf(engine), cancellation);
        if (!passes) continue;
        const names = new Set(passes.map(({ name }) => name));
        if (wanted.every((name) => names.has(name))) {
          if (this.isAuto) this.tellOfFailures(text);
          return { value: engine };
        }
        offers.push({ engine, names });
      }
      const failures = [...this.failures].flatMap(([engine, error]) => (candidates.includes(engine) ? error : []));
      const { mayStartPrograms } = settings;
      const isJaxRuledOut = this.isAuto && hasTensorFlowDialects(text);
      return failure(await whyNoEngine(wanted, { offers, failures, builtin, mayStartPrograms, isJaxRuledOut }));
    } catch (error) {
      if (error instanceof PipelineError || error instanceof EngineUnavailable) return failure(error.message);
      throw error;
    }
  }

  /** Each pass once, in the order of the alphabet. An engine that can't start has none, and a notice says why. */
  async allPasses(text: string = ""): Promise<OfferedPass[]> {
    const offered = new Map<string, OfferedPass>();
    for (const engine of this.candidatesFor(text)) {
      for (const pass of (await this.passesOf(engine, true)) ?? []) {
        if (!offered.has(pass.name)) offered.set(pass.name, { ...pass, engine: engine.name });
      }
    }
    this.tellOfFailures(text);
    return [...offered.values()].sort((left, right) => (left.name < right.name ? -1 : 1));
  }

  get hasFailures(): boolean {
    return this.failures.size > 0;
  }

  /** The user may have installed what was missing. */
  forgetFailures(): void {
    for (const engine of this.failures.keys()) engine.forgetStart();
    this.failures.clear();
  }

  dispose(): void {
    for (const engine of this.candidates) if (engine !== this.builtin) engine.dispose();
  }

  private candidatesFor(text: string): readonly Engine[] {
    const { candidates } = this;
    const [tensorFlow, jax] = [TENSORFLOW, JAX].map((each) => candidates.find(({ name }) => name === each.name));
    if (!tensorFlow || !jax) return candidates;
    const others = candidates.filter((engine) => engine !== jax);
    if (hasTensorFlowDialects(text)) return others;
    return hasJaxDialects(text) ? others.toSpliced(others.indexOf(tensorFlow), 0, jax) : candidates;
  }

  /** Whoever has one of the packages is not told to install the other, unless the text needs it. */
  private tellOfFailures(text: string): void {
    if (this.failures.size === 0) return;
    const candidates = this.candidatesFor(text);
    const mayHaveOne = candidates.some((engine) => engine instanceof PackageEngine && !this.failures.has(engine));
    const isMissing = (error: EngineUnavailable): boolean => error instanceof NotFound && !error.isBroken;
    const errors = [...this.failures].flatMap(([engine, error]) =>
      candidates.includes(engine) && !(mayHaveOne && isMissing(error)) ? error : [],
    );
    for (const message of failuresInWords(errors)) this.tellOnce(message);
  }

  /** Under `auto`, an engine that can't start is passed over. */
  private async passesOf(
    engine: Engine,
    passesOver: boolean = this.isAuto,
  ): Promise<readonly EnginePass[] | undefined> {
    if (!(engine instanceof ExternalEngine)) return engine.passes();
    try {
      const passes = await engine.passes();
      this.failures.delete(engine);
      return passes;
    } catch (error) {
      if (error instanceof EngineUnavailable) this.failures.set(engine, error);
      if (!(error instanceof EngineUnavailable && passesOver)) throw error;
      return undefined;
    }
  }

  private tellOnce(message: string): void {
    if (!this.notices.has(message)) this.listener.notice(message);
    this.notices.add(message);
  }
}
