// convolution(%lhs, %rhs) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], …} {…} : type
import { I64 } from "../../../core/types";
import { shortAttribute } from "../../../format/attribute-directives";
import type { CustomDirective } from "../../../format/directives";
import { counted } from "../../../text/wording";
import { integersOf } from "../../constants";
import type { HloDialectName } from "../names";
import { layoutsText, readLayouts } from "./conv-dimensions";
import { bareListText, denseAttribute, listText, readIntegerList, readList, readTruthList } from "./values";

export function convDimensions(dialect: HloDialectName): CustomDirective {
  const name = `${dialect}.conv`;
  return shortAttribute(
    "dimension_numbers",
    (parser) => {
      let fields;
      const written = parser.capture(() => (fields = readLayouts(parser)));
      return { kind: "dialect", name, text: `#${name}<${written}>`, fields, references: [] };
    },
    (value) => (value.kind === "dialect" && value.fields ? layoutsText(value.fields) : undefined),
  );
}

const padding = shortAttribute(
  "padding",
  (parser) => {
    const pairs = parser.bracketed("[", "]", () => {
      const pair = readIntegerList(parser);
      if (pair.length === 2) return listText(pair);
      return parser.failOnPrevious(`Padding is a pair [low, high], but this has ${counted(pair.length, "number")}.`);
    });
    return denseAttribute(listText(pairs)!, [pairs.length, 2], I64);
  },
  (value) => {
    const sizes = integersOf(value);
    if (!sizes || sizes.length % 2 !== 0) return undefined;
    return listText(
      Array.from({ length: sizes.length / 2 }, (_, axis) => listText(sizes.slice(2 * axis, 2 * axis + 2))),
    );
  },
);

export function convWindow(dialect: HloDialectName): CustomDirective {
  const list = (name: string): CustomDirective =>
    shortAttribute(name, (parser) => readList(parser, dialect), bareListText);
  const entries: Readonly<Record<string, CustomDirective>> = {
    stride: list("window_strides"),
    pad: padding,
    lhs_dilate: list("lhs_dilation"),
    rhs_dilate: list("rhs_dilation"),
    reverse: shortAttribute("window_reversal", (parser) => readTruthList(parser, dialect), bareListText),
  };
  const keywords = Object.keys(entries);
  return {
    attributes: Object.values(entries).flatMap((entry) => entry.attributes!),
    parse(reading) {
      const { parser } = reading;
      const seen = new Set<string>();
      parser.expect("{");
      while (parser.atKeyword()) {
        const keyword = parser.readKeyword(keywords);
        if (seen.has(keyword)) parser.failOnPrevious(`The window gives '${keyword}' twice.`);
        seen.add(keyword);
        parser.expect("=");
        entries[keyword].parse(reading);
        if (!parser.accept(",")) break;
      }
      parser.expect("}");
    },
    print(writing) {
      const given = keywords.filter((keyword) => entries[keyword].isPresent!(writing));
      const values = given.map((keyword) => entries[keyword].print(writing));
      if (values.includes(undefined)) return undefined;
      return `{${given.map((keyword, index) => `${keyword} = ${values[index]}`).join(", ")}}`;
    },
  };
}
