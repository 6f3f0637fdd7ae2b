// How the larger ops are written, for completion. `«…»` marks what the author fills in.

export interface OpOutline {
  /** What follows the op's name. Fields with the same text are filled in together, and `«»` is where the cursor ends. */
  readonly text: string;
  readonly resultCount: number;
  /** The outline is of the generic form. */
  readonly isGeneric?: boolean;
}

const TENSOR = "«tensor<f32>»";
const SPLIT = '<«@mesh», [{«"x"»}]>';

function body(...lines: string[]): string {
  return `{\n${lines.map((line) => (line[0] === "^" ? `${line}\n` : `\t${line}\n`)).join("")}}`;
}

function hloOutlines(dialect: string): Record<string, OpOutline> {
  const returning = (value: string, type: string): string => body("«»", `${dialect}.return ${value} : ${type}`);
  const condition = body(`${dialect}.return «%condition» : tensor<i1>`);
  return {
    [`${dialect}.while`]: {
      text: `(«%state» = «%initial») : ${TENSOR}\n cond ${condition} do ${returning("«%state»", TENSOR)}`,
      resultCount: 1,
    },
    [`${dialect}.reduce`]: {
      text: `(«%input» init: «%initial») applies «${dialect}.add» across dimensions = [«0»] : («tensor<4xf32>», ${TENSOR}) -> ${TENSOR}`,
      resultCount: 1,
    },
  };
}

function yieldingRegion(terminator: string, value: string, ...before: string[]): string {
  return body(...before, `${terminator} ${value} : ${TENSOR}`);
}

/** The ops whose regions or successors take more than their catalog entry says. */
export function opOutlines(): Readonly<Record<string, OpOutline>> {
  const yielding = (value: string, type: string = TENSOR): string => `"tf.Yield"(${value}) : (${type}) -> ()`;
  const entry = `^bb0(«%state»: ${TENSOR}):`;
  const onDevice = `() (${yieldingRegion("tf_device.return", "«%value»", "«»")})`;
  const generic = (text: string): OpOutline => ({ text, resultCount: 1, isGeneric: true });
  return {
    "builtin.module": { text: ` ${body("«»")}`, resultCount: 0 },
    "func.func": {
      text: ` @«name»(«%arg0»: ${TENSOR}) -> ${TENSOR} ${yieldingRegion("return", "«%arg0»", "«»")}`,
      resultCount: 0,
    },
    "func.call_indirect": { text: ` «%callee»(«%argument») : (${TENSOR}) -> ${TENSOR}`, resultCount: 1 },
    "func.constant": { text: ` «@name» : (${TENSOR}) -> ${TENSOR}`, resultCount: 1 },
    "cf.br": { text: " «^bb1»", resultCount: 0 },
    "cf.cond_br": { text: " «%condition», «^bb1», «^bb2»", resultCount: 0 },
    "arith.constant": { text: " «0» : «i32»", resultCount: 1 },
    "scf.for": { text: ` «%i» = «%lower» to «%upper» step «%step» ${body("«»")}`, resultCount: 0 },
    "scf.if": { text: ` «%condition» ${body("«»")}`, resultCount: 0 },
    "scf.while": {
      text: ` («%state» = «%initial») : («i32») -> «i32» ${body("scf.condition(«%condition») «%state» : «i32»")} do ${body("^bb0(«%state»: «i32»):", "«»", "scf.yield «%state» : «i32»")}`,
      resultCount: 1,
    },
    "tf_executor.graph": { text: ` ${yieldingRegion("tf_executor.fetch", "«%value»", "«»")}`, resultCount: 1 },
    "tf_executor.island": { text: ` ${yieldingRegion("tf_executor.yield", "«%value»", "«»")}`, resultCount: 2 },
    "tf_device.replicate": {
      text: `([«%first», «%second»] as «%replica»: ${TENSOR}) {n = 2 : i32} ${yieldingRegion("tf_device.return", "«%replica»", "«»")}`,
      resultCount: 2,
    },
    "tf_device.cluster": generic(`${onDevice} : () -> ${TENSOR}`),
    "tf_device.launch": generic(`${onDevice} {device = "«/device:CPU:0»"} : () -> ${TENSOR}`),
    "tf.IfRegion": generic(
      `(«%cond») (${body(yielding("«%then»"))}, ${body(yielding("«%else»"))}) {is_stateless = «false»} : (tensor<i1>) -> ${TENSOR}`,
    ),
    "tf.WhileRegion": generic(
      `(«%input») (${body(entry, yielding("«%condition»", "tensor<i1>"))}, ${body(entry, "«»", yielding("«%state»"))}) {is_stateless = «false»} : (${TENSOR}) -> ${TENSOR}`,
    ),
    "sdy.manual_computation": {
      text: `(«%input») in_shardings=[${SPLIT}] out_shardings=[${SPLIT}] manual_axes={«"x"»} («%part»: «tensor<4xf32>») ${body("«»", "sdy.return «%part» : «tensor<4xf32>»")} : («tensor<8xf32>») -> «tensor<8xf32>»`,
      resultCount: 1,
    },
    "sdy.named_computation": {
      text: `<«"name"»>(«%input») («%given»: ${TENSOR}) ${yieldingRegion("sdy.return", "«%given»", "«»")} : (${TENSOR}) -> ${TENSOR}`,
      resultCount: 1,
    },
    ...hloOutlines("stablehlo"),
    ...hloOutlines("mhlo"),
  };
}
