// constant {attributes} dense<…> : type, or constant() {value = …} : () -> type when the two types differ.
import { attributeText, type Attribute } from "../../../core/attributes";
import type { OpParser, OpPrinter } from "../../../core/op-syntax";
import type { Type } from "../../../core/types";
import { withFormat } from "../../../format/compile";
import type { CustomDirective } from "../../../format/directives";
import { syntax, type Refinement } from "../../assemble";

/** `<{…}>`. What it holds is printed in the dictionary, which reads back the same. */
const properties: CustomDirective = {
  parse({ parser }) {
    if (!parser.accept("<")) return;
    for (const [name, value] of parser.readDictionary()) parser.setAttribute(name, value);
    parser.expect(">");
  },
  print: () => "",
};

const LONG_FORM = "'(' operands(0) ')' custom(properties) attr-dict ':' functional-type(all-operands, all-results)";

function typeOfElements(value: Attribute | undefined): Type | undefined {
  return value?.kind === "dense" || value?.kind === "sparse" || value?.kind === "resource" ? value.type : undefined;
}

function parseShortForm(parser: OpParser): void {
  parser.readAttributes();
  // The type of an alias, or of a dialect's attribute, can't be told from the text here.
  if (parser.peek().startsWith("#")) return parser.guessRest();
  const value = parser.readAttribute();
  const type = typeOfElements(value);
  if (!type) parser.failOnPrevious("The value of a constant is elements, such as dense<1.0> : tensor<f32>.");
  parser.setAttribute("value", value);
  parser.setResultTypes([type]);
}

function shortFormText({ attributes, attributesText, resultTypes }: OpPrinter): string | undefined {
  const value = attributes.get("value");
  if (!value || typeOfElements(value)?.text !== resultTypes[0]?.text) return undefined;
  return `${attributesText(["value"])} ${attributeText(value)}`;
}

export const shortConstant = syntax({ parse: parseShortForm, print: shortFormText });

export const constant: Refinement = (definition) => {
  const long = withFormat(LONG_FORM, definition, { custom: { properties: () => properties } }).syntax!;
  return syntax({
    parse: (parser) => (parser.at("(") ? long.parse(parser) : parseShortForm(parser)),
    print: (printer) => shortFormText(printer) ?? long.print(printer),
  })(definition);
};
