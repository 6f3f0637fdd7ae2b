import type { FormatOptions, TypeDerivation } from "../../../format/compile";
import { literal, type CustomDirective } from "../../../format/directives";
import { assemble, format, type Refinements, type DialectSource } from "../../assemble";
import { shown } from "../../findings";
import { RESHAPE_RULES } from "./reshapes";
import { TENSOR_RULES } from "./rules";
import { SLICE_RULES } from "./slices";

const OLD_EXPAND = {
  old: "tensor.expand_shape with no output_shape",
  current: "tensor.expand_shape … output_shape […]",
};

const SLICE = `~ index-list($offsets, $static_offsets) index-list($sizes, $static_sizes)
  index-list($strides, $static_strides) attr-dict`;
const INSERT_SLICE = `$source 'into' $dest ${SLICE} ':' type($source) 'into' type($dest)`;
const CAST = "$source attr-dict ':' type($source) 'to' type($dest)";
const TILING = `('outer_dims_perm' '=' integers($outer_dims_perm)^)? 'inner_dims_pos' '=' integers($inner_dims_pos)
  'inner_tiles' '=' index-list($inner_tiles, $static_inner_tiles) 'into' $dest attr-dict
  ':' type($source) '->' type($dest)`;
const UNIQUE = "flag('unique', $unique) attr-dict ':' functional-type(all-operands, $result)";

const element: TypeDerivation = (type, parser) => {
  if (type.kind === "alias") return undefined;
  return "shape" in type ? type.element : parser.reject(`This op needs a tensor type, not ${shown(type)}.`);
};

const outputShapeKeyword: CustomDirective = {
  ...literal("output_shape"),
  oldSpellingAt: (parser) => (parser.at(":") || parser.at("{") ? OLD_EXPAND : undefined),
};

const LIKE_DEST: FormatOptions = { sameTypeAs: { result: "dest" } };

const MAKERS: Refinements = {
  empty: format("'(' $dynamicSizes ')' attr-dict ':' type($result)"),
  splat: format("$input ~ ('[' $dynamicSizes^ ']')? attr-dict ':' type($aggregate)", {
    derivedTypes: { input: ["aggregate", element] },
  }),
  from_elements: format("$elements attr-dict ':' type($result)", {
    derivedTypes: { elements: ["result", element] },
  }),
  generate: format("$dynamicExtents region attr-dict ':' type($result)"),
  yield: format("$value attr-dict ':' type($value)"),
};

const ELEMENTS: Refinements = {
  dim: format("attr-dict $source ',' $index ':' type($source)"),
  rank: format("$tensor attr-dict ':' type($tensor)"),
  extract: format("$tensor ~ '[' $indices ']' attr-dict ':' type($tensor)", {
    derivedTypes: { result: ["tensor", element] },
  }),
  insert: format("$scalar 'into' $dest ~ '[' $indices ']' attr-dict ':' type($dest)", {
    ...LIKE_DEST,
    derivedTypes: { scalar: ["dest", element] },
  }),
  gather: format(`$source ~ '[' $indices ']' 'gather_dims' '(' integers($gather_dims) ')' ${UNIQUE}`),
  scatter: format(`$source 'into' $dest ~ '[' $indices ']' 'scatter_dims' '(' integers($scatter_dims) ')' ${UNIQUE}`),
};

const RESHAPES: Refinements = {
  cast: format(CAST),
  bitcast: format(CAST),
  reshape: format("$source '(' $shape ')' attr-dict ':' functional-type(all-operands, $result)"),
  collapse_shape: format("$src $reassociation attr-dict ':' type($src) 'into' type($result)"),
  expand_shape: format(
    `$src $reassociation custom(keyword) index-list($output_shape, $static_output_shape) attr-dict
    ':' type($src) 'into' type($result)`,
    { custom: { keyword: () => outputShapeKeyword } },
  ),
  concat: format("'dim' '(' integer($dim) ')' $inputs attr-dict ':' functional-type($inputs, $result)"),
  pack: format(`$source ('padding_value' '(' $padding_value^ ':' type($padding_value) ')')? ${TILING}`, LIKE_DEST),
  unpack: format(`$source ${TILING}`, LIKE_DEST),
};

const SLICES: Refinements = {
  extract_slice: format(`$source ${SLICE} ':' type($source) 'to' type($result)`),
  insert_slice: format(INSERT_SLICE, LIKE_DEST),
  parallel_insert_slice: format(INSERT_SLICE),
  pad: format(
    `$source flag('nofold', $nofold) 'low' ~ index-list($low, $static_low) 'high' ~ index-list($high, $static_high)
    region attr-dict ':' type($source) 'to' type($result)`,
  ),
};

export const tensor: DialectSource = assemble("tensor", [
  MAKERS,
  ELEMENTS,
  RESHAPES,
  SLICES,
  TENSOR_RULES,
  RESHAPE_RULES,
  SLICE_RULES,
]);
