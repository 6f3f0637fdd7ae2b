// What a user should know of a run that succeeded, and that nothing in its result shows.
import { ELIDED_DATA } from "../core/attributes";
import { whyNoShapesAreInferred, whyQuantizerSeesNothing } from "../dialects/texts/tensorflow";
import { passesIn, readPipeline } from "../passes/pipeline-text";
import { BUILTIN_ENGINE } from "../engines/builtin";
import type { Engine, EngineJob } from "../engines/engine";

const INFERS_SHAPES = /^tf-(?:shape-inference|standard-pipeline)$/;
const OF_THE_QUANTIZER = /^(?:quant|(?:tf-)?stablehlo)-.*quantize/;
/** It got this name in the release that gave the quantizer a dialect of its own. */
const OF_THE_NEW_QUANTIZER = "tf-stablehlo-quantize";

/** The built-in engine refuses in place of this. */
export function elidedDataWarning(engine: Engine, text: string, result: string): string | undefined {
  const [before, after] = [text, result].map((each) => each.match(ELIDED_DATA)?.length ?? 0);
  return engine.name !== BUILTIN_ENGINE && after > 0 && after < before
    ? "The compiler takes elided constants of one type for equal, so it may have merged some that differ in the model."
    : undefined;
}

/** Why a pass that the engine has run left the text alone. */
export async function whyIdle(engine: Engine, { text, pipeline }: EngineJob): Promise<string | undefined> {
  const names = passesIn(readPipeline(pipeline)).map(({ name }) => name);
  const runs = (pass: RegExp): boolean => names.some((name) => pass.test(name));
  const whyNoShapes = runs(INFERS_SHAPES) ? whyNoShapesAreInferred(text) : undefined;
  if (whyNoShapes) return whyNoShapes;
  const whyUnseen = runs(OF_THE_QUANTIZER) ? whyQuantizerSeesNothing(text) : undefined;
  const isNew =
    whyUnseen && (await engine.passes()).some(({ name, sameAs }) => name === OF_THE_NEW_QUANTIZER && !sameAs);
  return isNew ? whyUnseen : undefined;
}
