// The StableHLO ops that a .tflite can hold. An attribute that has its default is left out, as TensorFlow does.
import { quote, symbolText } from "../../../core/strings";
import type { Span } from "../../../text/span";
import { ENUMS } from "../../../tflite/schema";
import { entryOf, subgraphsIn } from "../../../tflite/model";
import type { Table } from "../../../tflite/tables";
import { entryText, flexAttributes } from "./flexbuffers";
import type { NodeContext, Operation } from "./operation";

export const STABLEHLO_PREFIX = "STABLEHLO_";
const RNG_ALGORITHMS = ["DEFAULT", "PHILOX", "THREE_FRY"];
const ORIGINAL_API = 1;

type Attributes = Operation["attributes"];

class Options {
  constructor(
    readonly table: Table,
    readonly context: NodeContext,
  ) {}

  number(field: string): number {
    return this.table[field] as number;
  }

  list(field: string): readonly number[] {
    return this.table[field] as readonly number[];
  }

  integers(...fields: string[]): Attributes {
    return Object.fromEntries(fields.map((field) => [field, `${this.number(field)} : i64`]));
  }

  flags(...fields: string[]): Attributes {
    return Object.fromEntries(fields.filter((field) => this.table[field]).map((field) => [field, "true"]));
  }

  arrays(...fields: string[]): Attributes {
    const text = (values: readonly number[]): string =>
      `array<i64${values.length > 0 ? ": " : ""}${values.join(", ")}>`;
    return Object.fromEntries(fields.map((field) => [field, text(this.list(field))]));
  }

  /** Strides and dilations, and the padding. */
  window(...steps: string[]): Attributes {
    const padding = this.list("padding");
    const pairs = padding.flatMap((low, index) => (index % 2 === 0 ? [`[${low}, ${padding[index + 1] ?? 0}]`] : []));
    return {
      ...this.arrays(...steps.filter((field) => this.list(field).some((step) => step !== 1))),
      padding: padding.some(Boolean) ? `dense<[${pairs.join(", ")}]> : tensor<${pairs.length}x2xi64>` : undefined,
    };
  }

  struct(mnemonic: string, ...fields: string[]): string {
    const entries = fields.flatMap((field) => {
      const value = this.table[field];
      if (!Array.isArray(value)) return [`${field} = ${value}`];
      return value.length > 0 ? [`${field} = [${value.join(", ")}]`] : [];
    });
    return `#stablehlo.${mnemonic}<${entries.join(", ")}>`;
  }

  enumCase(mnemonic: string, cases: readonly string[], value: number): string {
    const name = entryOf(cases, value, this.context.where, mnemonic).replace(/^STABLEHLO_COMPARISON_[A-Z]+_/, "");
    return `#stablehlo<${mnemonic} ${name.replace("FLOAT_TOTAL_ORDER", "TOTALORDER")}>`;
  }

  precision(): Attributes {
    const list = this.list("precision_config");
    const cases = list.map((each) => this.enumCase("precision", ENUMS.StablehloPrecisionConfig, each));
    return { precision_config: list.some(Boolean) ? `[${cases.join(", ")}]` : undefined };
  }

  /** Such as `[b, 0, 1, f]`, from the fields of the two dimensions that get letters. */
  layout(tensor: string, letters: Readonly<Record<string, string>>): string {
    const spatial = this.list(`${tensor}_spatial_dimensions`);
    const labels = new Map(spatial.map((axis, index) => [axis, String(index)]));
    for (const [field, letter] of Object.entries(letters))
      labels.set(this.number(`${tensor}_${field}_dimension`), letter);
    return `[${Array.from({ length: spatial.length + 2 }, (_, axis) => labels.get(axis) ?? "?").join(", ")}]`;
  }

  flex(field: string): [string, string][] {
    return flexAttributes(this.context.file, this.table[field] as Span);
  }
}

function convolution(options: Options): Attributes {
  const activations = { batch: "b", feature: "f" };
  const kernel = options.layout("kernel", { input_feature: "i", output_feature: "o" });
  const layouts = `${options.layout("input", activations)}x${kernel}->${options.layout("output", activations)}`;
  const reversal = options.list("window_reversal");
  return {
    ...options.integers("batch_group_count", "feature_group_count"),
    ...options.window("window_strides", "lhs_dilation", "rhs_dilation"),
    ...options.precision(),
    dimension_numbers: `#stablehlo.conv<${layouts}>`,
    window_reversal: reversal.some(Boolean) ? `array<i1: ${reversal.join(", ")}>` : undefined,
  };
}

function composite(options: Options): Attributes {
  const [entries, version] = [options.flex("composite_attributes"), options.number("version")];
  return {
    name: quote(options.table.name as string),
    composite_attributes: entries.length > 0 ? `{${entries.map(entryText).join(", ")}}` : undefined,
    decomposition: symbolText([options.context.functionFor(options.number("decomposition_subgraph_index"))]),
    version: version ? `${version} : i32` : undefined,
  };
}

function customCall(options: Options): Attributes {
  const { call_target_name, backend_config, api_version } = options.table;
  return {
    ...Object.fromEntries(options.flex("custom_attributes")),
    ...options.flags("has_side_effect"),
    call_target_name: quote(call_target_name as string),
    backend_config: backend_config ? quote(backend_config as string) : undefined,
    api_version: api_version === ORIGINAL_API ? undefined : `${api_version} : i32`,
  };
}

const ATTRIBUTES: Readonly<Record<string, (options: Options) => Attributes>> = {
  StablehloBroadcastInDimOptions: (options) => options.arrays("broadcast_dimensions"),
  StablehloCompareOptions: (options) => {
    const [direction, type] = [options.number("comparison_direction"), options.number("compare_type")];
    return {
      comparison_direction: options.enumCase("comparison_direction", ENUMS.StablehloComparisonDirection, direction),
      compare_type: type ? options.enumCase("comparison_type", ENUMS.StablehloComparisonType, type) : undefined,
    };
  },
  StableHLOCompositeOptions: composite,
  StablehloConcatenateOptions: (options) => options.integers("dimension"),
  StablehloConvolutionOptions: convolution,
  StablehloCustomCallOptions: customCall,
  StablehloDotGeneralOptions: (options) => {
    const fields = ["batching", "contracting"].flatMap((role) => [`lhs_${role}_dimensions`, `rhs_${role}_dimensions`]);
    return { dot_dimension_numbers: options.struct("dot", ...fields), ...options.precision() };
  },
  StablehloDynamicSliceOptions: (options) => options.arrays("slice_sizes"),
  StablehloGatherOptions: (options) => {
    const fields = ["offset_dims", "collapsed_slice_dims", "start_index_map", "index_vector_dim"];
    const dimension_numbers = options.struct("gather", ...fields);
    return { dimension_numbers, ...options.arrays("slice_sizes"), ...options.flags("indices_are_sorted") };
  },
  StablehloIotaOptions: (options) => options.integers("iota_dimension"),
  StablehloPadOptions: (options) => options.arrays("edge_padding_low", "edge_padding_high", "interior_padding"),
  StablehloReduceOptions: (options) => options.arrays("dimensions"),
  StablehloReduceWindowOptions: (options) => ({
    ...options.arrays("window_dimensions"),
    ...options.window("window_strides", "base_dilations", "window_dilations"),
  }),
  StablehloRngBitGeneratorOptions: (options) => ({
    rng_algorithm: options.enumCase("rng_algorithm", RNG_ALGORITHMS, options.number("algorithm")),
  }),
  StablehloScatterOptions: (options) => {
    const fields = ["update_window_dims", "inserted_window_dims", "scatter_dims_to_operand_dims", "index_vector_dim"];
    const scatter_dimension_numbers = options.struct("scatter", ...fields);
    return { scatter_dimension_numbers, ...options.flags("indices_are_sorted", "unique_indices") };
  },
  StablehloSliceOptions: (options) => options.arrays("start_indices", "limit_indices", "strides"),
  StablehloSortOptions: (options) => ({
    ...(options.number("dimension") !== -1 && options.integers("dimension")),
    ...options.flags("is_stable"),
  }),
  StablehloTransposeOptions: (options) => options.arrays("permutation"),
};

/** The subgraphs that an op runs become its regions, but for a composite's. */
export function holdsSubgraphs(options: Table | undefined): boolean {
  return options?.table.startsWith("Stablehlo") ?? false;
}

export function stablehloOperation(code: string, table: Table | undefined, context: NodeContext): Operation {
  const name = `stablehlo.${code.slice(STABLEHLO_PREFIX.length).toLowerCase()}`;
  return {
    name,
    definition: context.dialects.op(name),
    attributes: (table && ATTRIBUTES[table.table]?.(new Options(table, context))) ?? {},
    regions: holdsSubgraphs(table) ? subgraphsIn(table).map((holds) => ({ holds })) : [],
  };
}
