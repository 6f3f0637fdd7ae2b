// Pipelines as users write them: `a, b`, `-a -b="x=1"`, `builtin.module(func.func(a{x=1}),b)` and the old `func(a)`.
import { moduleOp } from "../dialects/builtin";
import { FUNCTION } from "../dialects/func/signature";
import { OLD_ANCHORS } from "../dialects/standard";
import { didYouMean, nearMiss, shortened } from "../text/wording";

export const ANY_OP = "any";
const DEEPEST_NESTING = 32;
/** Flags of an opt program that name no pass and don't change what one does. */
const DRIVER_FLAG =
  /^(?:split-input-file|verify-(?:diagnostics|each|roundtrip)|allow-unregistered-dialect|mlir-(?:print|disable|pretty|elide|timing|pass)-?.*)$/;

export interface WrittenPass {
  readonly name: string;
  /** What stands between its braces. */
  readonly options: string;
}

export interface WrittenNest {
  readonly nestedOn: string;
  readonly elements: readonly PipelineElement[];
}

export type PipelineElement = WrittenPass | WrittenNest;

export class PipelineError extends Error {}

class PipelineReader {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly outerDepth: number = 0,
  ) {}

  whole(): readonly PipelineElement[] {
    const elements = this.sees(/-/y) ? this.flags() : this.unwrapped(this.list(this.outerDepth));
    if (!this.sees(/$/y)) this.fail("',' or the end");
    return elements;
  }

  /** As under mlir-opt, an outermost `builtin.module(…)` is the module itself. */
  private unwrapped(elements: PipelineElement[]): readonly PipelineElement[] {
    return elements.flatMap((element) => (standsForModule(element) ? element.elements : element));
  }

  private take(pattern: RegExp): string | undefined {
    while (/\s/.test(this.text[this.at] ?? "")) this.at++;
    return this.takeAdjacent(pattern);
  }

  private takeAdjacent(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private sees(pattern: RegExp): boolean {
    const found = this.take(pattern);
    this.at -= found?.length ?? 0;
    return found !== undefined;
  }

  private fail(expected: string): never {
    throw new PipelineError(`Expected ${expected} at column ${this.at + 1} of the pipeline.`);
  }

  private flags(): PipelineElement[] {
    const elements: PipelineElement[] = [];
    while (!this.sees(/$/y)) {
      this.take(/--?/y);
      const name = this.takeAdjacent(/\w[\w.$-]*/y) ?? this.fail("a pass");
      const hasValue = this.takeAdjacent(name === "pass-pipeline" ? /=|\s+/y : /=/y) !== undefined;
      const value = hasValue ? this.flagValue() : this.options();
      if (name === "pass-pipeline") elements.push(...new PipelineReader(value, this.outerDepth + 1).nestedWhole());
      else if (!DRIVER_FLAG.test(name)) elements.push({ name, options: value });
      this.take(/,/y);
    }
    return elements;
  }

  private nestedWhole(): readonly PipelineElement[] {
    this.requireDepth(this.outerDepth);
    return this.whole();
  }

  /** One word, with its quotes removed as a shell would. */
  private flagValue(): string {
    const word = this.takeAdjacent(/(?:"[^"]*"|'[^']*'|[^\s"'])*/y)!;
    if (this.takeAdjacent(/["']/y)) this.fail("a closing quote");
    return word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
  }

  private requireDepth(depth: number): void {
    if (depth > DEEPEST_NESTING)
      throw new PipelineError(`The pipeline is nested past the limit of ${DEEPEST_NESTING} levels.`);
  }

  private list(depth: number): PipelineElement[] {
    this.requireDepth(depth);
    if (this.sees(/\)|$/y)) return [];
    const elements = [this.element(depth)];
    while (this.take(/,/y) || this.sees(/\w/y)) elements.push(this.element(depth));
    return elements;
  }

  private element(depth: number): PipelineElement {
    const name = this.take(/\w[\w.$-]*/y) ?? this.fail("a pass");
    if (!this.take(/\(/y)) return { name, options: this.options() };
    const nestedOn = anchorNamed(name);
    const elements = this.list(depth + 1);
    if (!this.take(/\)/y)) this.fail("',' or ')'");
    return { nestedOn, elements };
  }

  /** An option's value may be a pipeline with braces of its own, or a string. */
  private options(): string {
    if (!this.take(/\{/y)) return "";
    const start = this.at;
    for (let depth = 1; depth > 0;) {
      const piece = this.takeAdjacent(/[^{}"']+|"[^"]*"|'[^']*'|./y) ?? this.fail("'}'");
      depth += piece === "{" ? 1 : piece === "}" ? -1 : 0;
    }
    return this.text.slice(start, this.at - 1).trim();
  }
}

function anchorNamed(name: string): string {
  const anchor = OLD_ANCHORS.get(name) ?? name;
  // Passes nested on a misspelt op would run nowhere, and nothing would say so.
  const meant = nearMiss(anchor, [FUNCTION, moduleOp.name]);
  if (anchor === ANY_OP || (anchor.includes(".") && !meant)) return anchor;
  const advice = meant ? didYouMean(meant) : " A pass's options go in braces.";
  throw new PipelineError(`'${shortened(name)}' is no op to nest passes on.${advice}`);
}

function standsForModule(element: PipelineElement): element is WrittenNest {
  return "nestedOn" in element && (element.nestedOn === moduleOp.name || element.nestedOn === ANY_OP);
}

/** What to run on the top module. Throws a `PipelineError`. */
export function readPipeline(text: string): readonly PipelineElement[] {
  const unquoted = /^\s*(["'])([^]*)\1\s*$/.exec(text)?.[2];
  return new PipelineReader(unquoted ?? text).whole();
}

/** In MLIR's own syntax, without the top module around them. */
export function printElements(elements: readonly PipelineElement[]): string {
  const print = (element: PipelineElement): string => {
    if ("nestedOn" in element) return `${element.nestedOn}(${printElements(element.elements)})`;
    return element.options ? `${element.name}{${element.options}}` : element.name;
  };
  return elements.map(print).join(",");
}

/** The shortest text that `readPipeline` reads back as these elements. */
export function printPipeline(elements: readonly PipelineElement[]): string {
  const text = printElements(elements);
  return elements.some(standsForModule) ? `${moduleOp.name}(${text})` : text;
}

export function passesIn(elements: readonly PipelineElement[]): WrittenPass[] {
  return elements.flatMap((element) => ("nestedOn" in element ? passesIn(element.elements) : element));
}

function singles(element: PipelineElement): PipelineElement[] {
  if (!("nestedOn" in element)) return [element];
  return element.elements.flatMap(singles).map((inner) => ({ nestedOn: element.nestedOn, elements: [inner] }));
}

/** One runnable pipeline a pass, with its nesting and options. Throws a `PipelineError`. */
export function splitPipeline(text: string): string[] {
  return readPipeline(text)
    .flatMap(singles)
    .map((element) => printPipeline([element]));
}
