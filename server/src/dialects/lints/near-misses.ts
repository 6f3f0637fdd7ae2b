// TensorFlow accepts any op or attribute that it doesn't know, so a slip in a name goes unnoticed until much later.
import { dialectOf, type Dialect } from "../../core/dialect";
import type { Finding, OpDefinition, OpView } from "../../core/op";
import { detached, quote } from "../../core/strings";
import { didYouMean, slipFor } from "../../text/wording";

const MOST_REMEMBERED = 10_000;
// Every node of a graph may have these.
const UNIVERSAL_ATTRIBUTES = ["device", "name"];

/** `FooV3` is no slip for `FooV2`, nor `Foo3D` for `Foo2D`: TensorFlow may have gained it. */
function isOtherVersion(written: string, known: string): boolean {
  const stem = (name: string): string => name.replace(/V\d+$|\d+/g, "");
  return stem(written) === stem(known);
}

function remembered<T>(op: OpView, cache: Map<string, T>, key: string, compute: () => T): T {
  if (op.takesShortCuts === false) return compute();
  if (cache.size >= MOST_REMEMBERED) cache.clear();
  if (!cache.has(key)) cache.set(detached(key), compute());
  return cache.get(key)!;
}

export class NearMisses {
  private readonly opSuggestions = new Map<string, string | undefined>();
  private readonly attributeSuggestions = new Map<string, string | undefined>();
  private readonly attributeNames = new Map<string, ReadonlySet<string>>();

  constructor(private readonly dialect: Dialect) {}

  check(op: OpView): Finding[] {
    const { definition } = op;
    if (definition) {
      const known = remembered(op, this.attributeNames, definition.name, () => this.knownNames(definition));
      return known.size > 0 ? this.checkAttributes(op, known) : [];
    }
    if (dialectOf(op.name) !== this.dialect.name) return [];
    const meant = remembered(op, this.opSuggestions, op.name, () => this.meantOp(op.name));
    if (meant === undefined) return [];
    const message = `TensorFlow has no op ${op.name}.${didYouMean(quote(meant))}`;
    return [{ code: "near-miss-op", severity: "warning", message }];
  }

  private meantOp(name: string): string | undefined {
    const prefix = `${this.dialect.name}.`;
    const written = name.slice(prefix.length);
    const candidates = this.dialect.opNames().map((known) => known.slice(prefix.length));
    const meant = slipFor(written, candidates);
    return meant === undefined || isOtherVersion(written, meant) ? undefined : prefix + meant;
  }

  /** Empty for an op of another dialect. */
  private knownNames({ name, attributes = [], otherAttributeNames = [] }: OpDefinition): ReadonlySet<string> {
    if (dialectOf(name) !== this.dialect.name) return new Set();
    return new Set([...attributes.map(({ name }) => name), ...otherAttributeNames, ...UNIVERSAL_ATTRIBUTES]);
  }

  private checkAttributes(op: OpView, known: ReadonlySet<string>): Finding[] {
    const findings: Finding[] = [];
    for (const name of op.attributes.keys()) {
      // Passes attach attributes of their own under such names.
      if (known.has(name) || name[0] === "_" || name.includes(".")) continue;
      const meant = remembered(op, this.attributeSuggestions, `${op.name} ${name}`, () => slipFor(name, known));
      if (meant === undefined || op.attributes.has(meant) || isOtherVersion(name, meant)) continue;
      const message = `${op.name} has no attribute ${name}.${didYouMean(meant)}`;
      findings.push({ code: "near-miss-attribute", severity: "warning", message, attribute: name });
    }
    return findings;
  }
}
