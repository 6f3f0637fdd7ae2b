// Says why no engine can run a pipeline, and what the user may have meant.
import { distance } from "fastest-levenshtein";
import { inWords, shortened } from "../text/wording";
import type { Engine, EngineUnavailable } from "./engine";
import { whyIdleInJax } from "./jax/idle-passes";
import JAX_PASSES from "./jax/known-passes.json";
import { NotFound } from "./packages/not-found";
import { JAX, TENSORFLOW, type Package } from "./packages/package";
import TENSORFLOW_PASSES from "./tensorflow/known-passes.json";

const MOST_SUGGESTIONS = 3;
const UNTRUSTED = "Only the built-in passes run here, because an untrusted workspace starts no program.";

/** An engine that was asked, and the passes that it has. */
export interface Offer {
  readonly engine: Engine;
  readonly names: ReadonlySet<string>;
}

interface Search {
  readonly offers: readonly Offer[];
  /** Of the engines that can't start. */
  readonly failures: readonly EngineUnavailable[];
  readonly builtin: Engine;
  readonly mayStartPrograms: boolean;
  /** The text has dialects that JAX lacks. */
  readonly isJaxRuledOut: boolean;
}

function nearestNames(written: string, names: readonly string[]): string[] {
  const mostSlips = Math.max(2, written.length / 4);
  const slips = (name: string): number =>
    written.length > 3 && name.includes(written) ? mostSlips : distance(shortened(written), name);
  return [...new Set(names)]
    .map((name) => ({ name, slips: slips(name) }))
    .filter((near) => near.slips <= mostSlips)
    .sort((left, right) => left.slips - right.slips || left.name.length - right.name.length)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ name }) => name);
}

/** Packages that are only missing share a message. */
export function failuresInWords(failures: readonly EngineUnavailable[]): string[] {
  const missing = failures.filter((each): each is NotFound => each instanceof NotFound && !each.isBroken);
  const others = failures.filter((each) => !missing.some((other) => other === each));
  const shared = missing.length > 0 ? [missing.reduce((all, each) => all.and(each))] : [];
  return [...shared, ...others].map(({ message }) => message);
}

/** Those of which some version has the pass. */
function packagesWith(pass: string, { isJaxRuledOut }: Search): Package[] {
  const isInJax = !isJaxRuledOut && JAX_PASSES.includes(pass);
  return [...(TENSORFLOW_PASSES.includes(pass) ? [TENSORFLOW] : []), ...(isInJax ? [JAX] : [])];
}

function engineNames(engines: readonly { readonly name: string }[]): string {
  return inWords(
    engines.map(({ name }) => name),
    "or",
  );
}

/** Answers without starting a program. */
async function whereElse(pass: string, search: Search): Promise<string | undefined> {
  const { offers, builtin, mayStartPrograms } = search;
  if ((await builtin.passes()).some(({ name }) => name === pass)) return `The ${builtin.name} engine has it.`;
  const packages = packagesWith(pass, search);
  const engineOf = ({ name }: Package): Engine | undefined => offers.find(({ engine }) => engine.name === name)?.engine;
  const untried = packages.filter((each) => !engineOf(each));
  if (untried.length > 0) return `The ${engineNames(untried)} engine has it.${mayStartPrograms ? "" : ` ${UNTRUSTED}`}`;
  if (packages.length === 0) {
    return JAX_PASSES.includes(pass)
      ? `The ${JAX.name} engine has it, but can't read TensorFlow's dialects.`
      : undefined;
  }
  const [tried] = packages;
  const andOpt = tried === TENSORFLOW ? ", and so may tf-opt" : "";
  return `Other builds of ${tried.title} than this ${await engineOf(tried)!.version()} have it${andOpt}.`;
}

export async function whyNoEngine(wanted: readonly string[], search: Search): Promise<string> {
  const { offers, failures } = search;
  const holder = (name: string): Offer | undefined => offers.find(({ names }) => names.has(name));
  const missing = wanted.find((name) => !holder(name));
  if (missing === undefined) {
    const shares = offers.map(({ engine, names }) => `${engine.name} lacks ${wanted.find((name) => !names.has(name))}`);
    return `No one engine has the whole pipeline: ${inWords(shares, "and")}. Run it a pass at a time.`;
  }
  const whyIdle = offers.some(({ engine }) => engine.name === JAX.name) ? whyIdleInJax(missing) : undefined;
  if (whyIdle) return `${whyIdle} Use the ${TENSORFLOW.name} engine, or an opt program such as stablehlo-opt.`;
  const lack = `There is no pass '${shortened(missing)}' in the ${engineNames(offers.map(({ engine }) => engine))} engine.`;
  const packages = packagesWith(missing, search);
  const ofPackages = failures.filter((each) => each instanceof NotFound);
  const needed = ofPackages.filter((each) => packages.includes(each.packages[0]));
  // A program that the user named may have any pass.
  const others = failuresInWords(failures.filter((each) => !(each instanceof NotFound)));
  if (needed.length > 0) {
    const needs = `'${missing}' needs the ${engineNames(needed.flatMap((each) => each.packages))} engine.`;
    return [needs, ...failuresInWords(needed), ...others].join(" ");
  }
  const elsewhere = await whereElse(missing, search);
  if (elsewhere) return [lack, elsewhere, ...others].join(" ");
  const nearest = nearestNames(
    missing,
    offers.flatMap(({ names }) => [...names]),
  );
  const placed = nearest.map((name) => (offers.length > 1 ? `${name} (${holder(name)!.engine.name})` : name));
  const advice = placed.length > 0 ? [`Did you mean ${inWords(placed, "or")}?`] : [];
  const hasPackage = offers.some(({ engine }) => engine.name === TENSORFLOW.name || engine.name === JAX.name);
  return [lack, ...advice, ...(hasPackage ? others : failuresInWords(failures))].join(" ");
}
