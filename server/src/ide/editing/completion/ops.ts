// Op names and dialect prefixes.
import { dialectOf, type Dialect } from "../../../core/dialect";
import type { OpDefinition } from "../../../core/op";
import { quote } from "../../../core/strings";
import { isOnlyForTests } from "../../../dialects/facts/op-standing";
import { groupBy } from "../../../text/group-by";
import { declaredGroups } from "../../op-signature";
import { endsLine, type Cursor } from "../cursor";
import { functionTypeOfOp } from "../operand-slot";
import { parameterText, resultsText } from "../signature-help";
import { opTemplate, type OpTemplate, type Setting } from "./op-template";
import { bestMatches, matcher, MOST_NAMES, type Completions, type Proposal } from "./proposal";
import type { Template } from "./template";

/** Enough for every op that the largest dialect defines. */
const MOST_OF_DIALECT = 1000;
/** Writing out an op takes time. The others are offered by name, and rise into these as more is typed. */
const MOST_WRITTEN_OUT = 50;
/** Fewer letters than this say little of which op is meant, so only about a list's first page is written out. */
const FEWEST_TELLING_LETTERS = 3;
const FIRST_PAGE = 16;
/** A shorter word, with no dialect, would match most ops there are. */
const SHORTEST_SEARCH = 2;
/** What can be typed of an op's name. Without quotes, it has no `-`. */
export const OP_NAME = /^(?:"\S*|[A-Za-z_][\w$.]*)?$/;
const MOST_RESULTS = 100;

/** By the op's name as it is written, for the usual setting. */
const templates = new Map<string, OpTemplate>();

/** Text after which the rest is proposed. The closing quote has to stay, with the cursor before it. */
function beginning({ typed }: Cursor, label: string): Pick<Proposal, "text" | "filterText" | "isBeginning"> {
  const quoted = typed[0] === '"' && { text: ['"', label, { text: "" }, '"'], filterText: `"${label}` };
  return { isBeginning: true, ...quoted };
}

const namesByDialect = new Map<Dialect, readonly string[]>();

function offeredNames(dialect: Dialect): readonly string[] {
  let names = namesByDialect.get(dialect);
  if (!names) namesByDialect.set(dialect, (names = dialect.opNames().filter((name) => !isOnlyForTests(name))));
  return names;
}

class OpProposer {
  private proposed = 0;
  readonly mostWrittenOut: number;
  private readonly isQuoted: boolean;
  private readonly resultName: string;

  constructor(private readonly cursor: Cursor) {
    const { typed, step, analysis } = cursor;
    this.isQuoted = typed[0] === '"' || step.region.form === "wrapped";
    const letters = typed.length - typed.search(/\w*$/);
    this.mostWrittenOut = letters < FEWEST_TELLING_LETTERS ? FIRST_PAGE : MOST_WRITTEN_OUT;
    const { values } = analysis.names.scopeOf(step.region);
    let suffix = 0;
    while (values.get(`%result${suffix || ""}`)?.definitions.length) suffix++;
    this.resultName = `%result${suffix || ""}`;
  }

  /** Those of the region's default dialect, which need no prefix here. */
  bareNames(): string[] {
    const { document, step } = this.cursor;
    const names = document.dialects.dialect(step.region.defaultDialect ?? "")?.opNames() ?? [];
    // A function is always written with its dialect, and can't stand in another.
    const isInFunction = step.region.owner?.definition?.regionKind === "sequence";
    return this.isQuoted ? [] : names.filter((name) => !(isInFunction && document.dialects.op(name)?.isSymbol));
  }

  proposal(name: string, label: string): Proposal {
    const { document, typed } = this.cursor;
    if (++this.proposed > this.mostWrittenOut && endsLine(this.cursor) && OP_NAME.test(label))
      return { label, kind: "op", opName: name, ...beginning(this.cursor, label) };
    const definition = document.dialects.op(name)!;
    const [operands, results] = [declaredGroups({ definition }, "operand"), declaredGroups({ definition }, "result")];
    return {
      label,
      kind: "op",
      detail: `(${operands.map(parameterText).join(", ")})${resultsText(results.map(parameterText))}`,
      filterText: typed[0] === '"' ? `"${label}` : undefined,
      text: endsLine(this.cursor) ? this.wholeOp(definition, label) : [this.nameAlone(definition, label)],
      opName: name,
    };
  }

  /** For an op that has the rest of its text already. */
  private nameAlone({ name, syntax }: OpDefinition, label: string): string {
    return this.isQuoted || (!syntax && this.cursor.following[0] === "(") ? quote(name) : label;
  }

  private wholeOp(definition: OpDefinition, label: string): Template {
    const { isGeneric, rest, resultCount } = this.templateOf(definition);
    const { before, step } = this.cursor;
    const needsName = resultCount > 0 && before.length === 0 && step.region.form !== "wrapped";
    const results = needsName ? [{ text: this.resultName }, resultCount > 1 ? `:${resultCount} = ` : " = "] : [];
    return [...results, isGeneric ? quote(definition.name) : label, ...rest];
  }

  private templateOf(definition: OpDefinition): OpTemplate {
    const { document, step } = this.cursor;
    const setting = this.settingOf(definition);
    const make = (): OpTemplate =>
      opTemplate(definition, this.isQuoted, setting ?? {}, (text) => document.syntax.parseAlone(text, step.region).op);
    if (setting) return make();
    const key = this.isQuoted ? `"${definition.name}` : definition.name;
    if (!templates.has(key)) templates.set(key, make());
    return templates.get(key)!;
  }

  private settingOf(definition: OpDefinition): Setting | undefined {
    const { op, step } = this.cursor;
    const { owner } = step.region;
    const returned =
      definition.isTerminator &&
      definition.parents?.includes(owner?.name ?? "") &&
      functionTypeOfOp(this.cursor, owner);
    if (returned) return { variadicTypes: returned.results };
    const resultCount = op?.results.reduce((sum, { count }) => sum + count, 0) ?? 0;
    const varies = declaredGroups({ definition }, "result").some(({ count }) => count === "many");
    return varies && resultCount > 1 && resultCount <= MOST_RESULTS ? { resultCount } : undefined;
  }
}

function dialectPrefixes(cursor: Cursor): Proposal[] {
  const { document, typed, following } = cursor;
  if (following[0] === "(") return [];
  return document.dialects.all
    .filter(({ name }) => !name.endsWith("_type"))
    .map(({ name }) => `${name}.`)
    .filter(matcher(typed.replace('"', "")))
    .map((label) => ({ label, kind: "dialect", ...beginning(cursor, label) }));
}

export function completeOps(cursor: Cursor): Completions {
  const { document, word } = cursor;
  const { dialects } = document;
  const typed = cursor.typed.replace(/^"/, "");
  const proposer = new OpProposer(cursor);
  const dialect = typed.includes(".") ? dialects.dialect(dialectOf(typed)) : undefined;
  if (dialect) {
    const { best } = bestMatches(offeredNames(dialect), String, typed, Infinity);
    const givesWay = (name: string): boolean => name !== typed && dialect.isOnlyInRuntime(name);
    const byStanding = groupBy(best, givesWay);
    const ordered = [...(byStanding.get(false) ?? []), ...(byStanding.get(true) ?? [])];
    const proposals = ordered.slice(0, MOST_OF_DIALECT).map((name) => proposer.proposal(name, name));
    return { span: word, proposals, isIncomplete: ordered.length > proposer.mostWrittenOut };
  }
  if (typed.includes(".")) return { span: word, proposals: [] };

  const shortName = (name: string): string => name.slice(dialectOf(name).length + 1);
  const bare = bestMatches(proposer.bareNames(), shortName, typed, MOST_NAMES).best;
  const lower = typed.toLowerCase();
  // Nobody searches for `tf`, and the first search reads the catalog of every dialect.
  const isPrefix = typed.length <= FEWEST_TELLING_LETTERS && dialects.dialect(typed) !== undefined;
  const searched = typed.length < SHORTEST_SEARCH || isPrefix ? [] : dialects.all.flatMap(offeredNames);
  const containing = searched.filter((name) => shortName(name).toLowerCase().includes(lower));
  const found = bestMatches(containing, (name) => shortName(name).toLowerCase(), lower, MOST_NAMES).best;
  const proposals = [
    ...bare.map((name) => proposer.proposal(name, shortName(name))),
    ...dialectPrefixes(cursor),
    ...found.map((name) => proposer.proposal(name, name)),
  ];
  return { span: word, proposals, isIncomplete: true };
}
