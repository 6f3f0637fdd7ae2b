import * as lsp from "vscode-languageserver/node";
import type { Dialects } from "../core/lints";
import { BuiltinEngine } from "../engines/builtin-engine";
import type { Engine, EngineListener, Outcome } from "../engines/engine";
import { Engines, type Choice, type OfferedPass } from "../engines/engines";
import { PreviewService } from "../previews/preview-service";
import type { EngineSettings } from "../engines/programs";
import type { TaskRunner } from "../previews/tasks";
import type { ClientSettings } from "./settings";
import { showMessage } from "./show-message";

/** The engines for the client's current settings. None is made before a request needs one. */
export class EngineHost implements EngineListener {
  readonly builtin: Engine;
  readonly service: PreviewService;
  private made: { settings: EngineSettings; engines: Engines } | undefined;
  private readonly noticed = new Set<string>();

  constructor(
    private readonly connection: lsp.Connection,
    private readonly settings: ClientSettings,
    readonly runner: TaskRunner,
    private readonly dialects: Dialects,
    version: string,
  ) {
    this.builtin = new BuiltinEngine(runner, version);
    this.service = new PreviewService(runner);
  }

  /** As `Engines.choose`. An engine that failed to start earlier gets another try, if no other will do. */
  async choose(pipeline: string, cancellation: AbortSignal, choice?: Choice): Promise<Outcome<Engine>> {
    const engines = await this.engines();
    const hadFailures = engines.hasFailures;
    const chosen = await engines.choose(pipeline, cancellation, choice);
    if ("value" in chosen || !hadFailures) return chosen;
    engines.forgetFailures();
    return engines.choose(pipeline, cancellation, choice);
  }

  async allPasses(text?: string): Promise<OfferedPass[]> {
    const engines = await this.engines();
    engines.forgetFailures();
    return engines.allPasses(text);
  }

  private async engines(): Promise<Engines> {
    const settings = await this.settings.forEngines();
    const old = this.made?.settings;
    if (this.made && JSON.stringify(old) === JSON.stringify(settings)) return this.made.engines;
    if (old?.python !== settings.python || String(old?.optPaths) !== String(settings.optPaths)) this.noticed.clear();
    this.dispose();
    this.made = { settings, engines: new Engines(settings, this.builtin, this, this.dialects) };
    return this.made.engines;
  }

  progress(title: string, done: Promise<void>): void {
    void this.connection.window.createWorkDoneProgress().then(
      (progress) => {
        progress.begin(title);
        return done.then(() => progress.done());
      },
      () => undefined,
    );
  }

  /** Once, until the settings name other programs. */
  notice(message: string): void {
    if (this.noticed.has(message)) return;
    this.noticed.add(message);
    showMessage(this.connection, lsp.MessageType.Info, message);
  }

  dispose(): void {
    this.made?.engines.dispose();
    this.made = undefined;
  }
}
