// tf-opt and its kin, played by an engine.
import { expectations, type Expectation } from "../analysis/expectations";
import { Refusal, type Engine, type ToolJob, type ToolRun } from "../engines/engine";
import { condensed } from "../engines/external/errors";
import { isOn } from "../engines/tool-flags";
import { inSlices } from "../text/work";
import { readOptArguments, type OptArguments } from "../passes/opt-arguments";
import { PipelineError, printPipeline } from "../passes/pipeline-text";
import { TextBuffer } from "../text/buffer";
import { HEADER_MARK } from "../text/log-lines";
import { SECTION_MARKER } from "../text/sections";
import type { Span } from "../text/span";
import { CannotRun } from "./cannot-run";
import type { Failure } from "./results";
import type { Sandbox } from "./sandbox";
import { joined, streamOf, type Exit, type Stream } from "./streams";
import { asFailure, verifyDiagnostics } from "./verify-diagnostics";

/** Each is a run of its own, on a text as long as all the lines before it. */
const MOST_SECTIONS = 5000;
const SPLITS = "split-input-file";
const VERIFIES = "verify-diagnostics";
const OUTPUT_MARKER = "output-split-marker";
/** These are carried out here, for every engine. */
const OWN_FLAGS = ["o", SPLITS, VERIFIES, OUTPUT_MARKER];
/** The program that the test names has dialects that the engine may lack. */
const LACKS_DIALECT =
  /unregistered dialect|Dialect `[\w$]+' not found|dialect is not registered|dialect '\w+' is unknown/;

/** MLIR splits wherever the marker stands, even inside a line. */
function sectionsOf(text: string, marker: string | undefined): Span[] {
  let start = 0;
  return (marker ? text.split(marker) : [text]).map(({ length }) => {
    const section = { start, end: start + length };
    start = section.end + (marker?.length ?? 0);
    return section;
  });
}

/** `-verify-diagnostics` takes the diagnostics off standard error, but not what else a run prints there. */
function besidesDiagnostics({ diagnostics, standardError, standardErrorDoubt }: ToolRun): Stream | undefined {
  if (diagnostics.length === 0) return standardError ? streamOf(standardError, standardErrorDoubt) : undefined;
  return standardError.includes(HEADER_MARK)
    ? streamOf(standardError, "Its dumps can't be told from the diagnostics that it verifies.")
    : undefined;
}

class OptRun {
  private readonly buffer: TextBuffer;
  private readonly isTest: boolean;
  private readonly expected: readonly Expectation[];
  private readonly flags: ToolJob["flags"];
  private readonly pipeline: string;

  constructor(
    given: OptArguments,
    private readonly input: Stream,
    private readonly sandbox: Sandbox,
  ) {
    this.isTest = input === sandbox.source;
    this.buffer = this.isTest ? sandbox.test.buffer : new TextBuffer(input.text);
    this.flags = given.flags;
    this.pipeline = printPipeline(given.elements);
    this.expected = isOn(this.flags, VERIFIES)
      ? expectations(this.buffer).filter(({ text }) => text !== undefined)
      : [];
  }

  /** Each engine that has the pipeline is tried, until one can run every section. */
  async exit(): Promise<Exit> {
    const { engines, cancellation, usedEngines, focus } = this.sandbox;
    const marker = this.flags.has(SPLITS) ? this.flags.get(SPLITS) || SECTION_MARKER : undefined;
    const sections = sectionsOf(this.input.text, marker).filter(
      ({ start, end }) => focus === undefined || !this.isTest || (start <= focus && focus <= end),
    );
    if (sections.length > MOST_SECTIONS) throw new CannotRun(`It is past the limit of ${MOST_SECTIONS} sections.`);
    const passedOver: Engine[] = [];
    let firstRefusal: string | undefined;
    for (;;) {
      const chosen = await engines.choose(this.pipeline, cancellation, { text: this.input.text, passedOver });
      if ("errors" in chosen) throw new CannotRun(firstRefusal ?? chosen.errors[0].message);
      try {
        const exit = await this.onEngine(chosen.value, sections);
        usedEngines.add(`${chosen.value.name} ${await chosen.value.version()}`);
        return exit;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        firstRefusal ??= error.message;
        passedOver.push(chosen.value);
      }
    }
  }

  private async onEngine(engine: Engine, sections: readonly Span[]): Promise<Exit> {
    const exits: Exit[] = [];
    for (const section of sections) exits.push(await this.onSection(engine, section));
    const marker = streamOf(`${this.flags.get(OUTPUT_MARKER) ?? SECTION_MARKER}\n`);
    const stdout = joined(exits.flatMap((exit, index) => [index > 0 ? marker : undefined, exit.stdout]));
    const [inherited] = this.input.doubts;
    return {
      failures: exits.flatMap((exit) => exit.failures),
      stdout: inherited ? streamOf(stdout.text, inherited.reason) : stdout,
      stderr: joined(exits.map((exit) => exit.stderr)),
    };
  }

  private async onSection(engine: Engine, { start, end }: Span): Promise<Exit> {
    // With these, the lines in locations and messages are those of the whole file.
    const padding = "\n".repeat(this.buffer.positionAt(start).line);
    const job = {
      text: padding + this.input.text.slice(start, end),
      pipeline: this.pipeline,
      file: this.isTest ? this.sandbox.test.path : "<stdin>",
      flags: new Map([...this.flags].filter(([name]) => !OWN_FLAGS.includes(name))),
    };
    const run = await engine.runAsTool(job, this.sandbox.cancellation);
    const diagnostics = run.diagnostics.map((each) => ({
      ...each,
      offset: each.offset === undefined ? undefined : start + Math.max(0, each.offset - padding.length),
    }));
    const expected = this.expected.filter(({ span }) => start <= span.start && span.start < end);
    const { output = "", doubt, diagnosticsDoubt, standardErrorDoubt } = run;
    if (diagnosticsDoubt && expected.length > 0) {
      throw new Refusal(`${diagnosticsDoubt} So it can't verify an expected-${expected[0].severity}.`);
    }
    const stderr = streamOf(run.standardError, diagnosticsDoubt ?? standardErrorDoubt, diagnosticsDoubt !== undefined);
    return {
      failures: await this.failuresOf({ ...run, diagnostics }, expected, engine),
      stdout: streamOf(output, doubt),
      stderr: isOn(this.flags, VERIFIES) ? besidesDiagnostics(run) : stderr,
    };
  }

  private async failuresOf(run: ToolRun, expected: readonly Expectation[], engine: Engine): Promise<Failure[]> {
    const verifies = isOn(this.flags, VERIFIES);
    const { unexpected, unmet } = await inSlices(
      verifyDiagnostics(run.diagnostics, expected, this.buffer),
      this.sandbox.cancellation,
    );
    const foreign = unexpected.find(({ message }) => LACKS_DIALECT.test(message));
    if (foreign) {
      throw new Refusal(
        `The ${engine.name} engine lacks a dialect: ${condensed(foreign.message.replace(/\. If this is.*/s, "."))}`,
      );
    }
    if (!verifies && run.output !== undefined) return [];
    const skipsVerifier = this.flags.has("verify-each") && !isOn(this.flags, "verify-each");
    if (unexpected.length > 0 && skipsVerifier) {
      throw new Refusal(`The ${engine.name} engine gives an error that --verify-each=false may be meant to avoid.`);
    }
    const counted = verifies ? unexpected : unexpected.filter(({ severity }) => severity === "error");
    const failures = [
      ...unmet.map((failure) => (this.isTest ? failure : { message: failure.message })),
      ...(this.flags.get(VERIFIES) === "only-expected" ? [] : counted).map((diagnostic) =>
        asFailure(diagnostic, this.isTest ? this.buffer : undefined),
      ),
    ];
    // When diagnostics are verified, a pass may fail.
    return verifies || failures.length > 0 ? failures : [{ message: "A pass failed, and gave no reason." }];
  }
}

function optArguments(words: readonly string[]): OptArguments {
  try {
    return readOptArguments(words);
  } catch (error) {
    throw error instanceof PipelineError ? new CannotRun(error.message) : error;
  }
}

export async function optCommand(words: readonly string[], stdin: Stream, sandbox: Sandbox): Promise<Exit> {
  const given = optArguments(words);
  if (given.files.length > 1) throw new CannotRun("An opt program is given more than one file.");
  const exit = await new OptRun(given, await sandbox.read(given.files[0] ?? "-", stdin), sandbox).exit();
  const target = given.flags.get("o") ?? "-";
  if (target === "-") return exit;
  sandbox.write(target, exit.stdout!);
  return { ...exit, stdout: undefined };
}
