// Finds the node that an error of the runtime names, among the marks of an imported text.
import { counted, shortened } from "../text/wording";
import { plainOpName, type Mark } from "./marks";

/** Of TFLite and LiteRT, of TFLite Micro, which once had an `f` after the number, and of XNNPACK. Python joins messages with no blank. */
const MENTIONS = [
  /Node number (?<number>\d{1,9})(?: \((?<op>[^)\n]{1,200})\))?/gi,
  /Node (?<op>\S{1,200}) \(number (?<number>\d{1,9})f?\)/g,
  /\b(?<op>[A-Z][A-Z\d_]{1,50}) node #(?<number>\d{1,9})/g,
];
const BARE_NUMBER = /^\s*(?:%?node ?)?(?<number>\d{1,9})\s*$/i;

export interface NodeMention {
  readonly number: number;
  readonly op?: string;
  readonly subgraph?: number;
}

/** In the order of the text. The runtime names a failed node first, and then each node that called its subgraph. */
export function nodesNamedIn(text: string): NodeMention[] {
  const matches = MENTIONS.flatMap((pattern) => [...text.matchAll(pattern)]);
  return matches
    .sort((left, right) => left.index - right.index)
    .map(({ groups }) => ({ number: Number(groups!.number), op: groups!.op && plainOpName(groups!.op) }));
}

/** What was typed for a node: its number, or an error. */
export function nodesAskedFor(text: string): NodeMention[] {
  const number = BARE_NUMBER.exec(text)?.groups!.number;
  return number ? [{ number: Number(number) }] : nodesNamedIn(text);
}

function fits({ kind, number, op, subgraph }: Mark, mention: NodeMention): boolean {
  return (
    kind === "node" &&
    number === mention.number &&
    (mention.op ?? op) === op &&
    (mention.subgraph ?? subgraph) === subgraph
  );
}

/** An error doesn't name the subgraph, so several may fit. */
export function marksOfNode<Found extends Mark>(marks: readonly Found[], mentions: readonly NodeMention[]): Found[] {
  // A delegate's node stands for many, and an earlier or later line may name one of the model's own.
  for (const mention of mentions) {
    const found = marks.filter((mark) => fits(mark, mention));
    if (found.length > 0 || !isDelegate(mention)) return found;
  }
  return [];
}

function isDelegate({ op }: NodeMention): boolean {
  return /delegate/i.test(op ?? "");
}

export function whyNoNode(marks: readonly Mark[], mentions: readonly NodeMention[]): string {
  const mention = mentions.find((each) => !isDelegate(each)) ?? mentions[0];
  const { number, op = "" } = mention;
  if (isDelegate(mention)) {
    return `Node ${number} is one that ${shortened(op)} added for the ops that it took over. Run the model without the delegate to learn which fails.`;
  }
  const other = marks.find((mark) => fits(mark, { ...mention, op: undefined }));
  if (other)
    return `Node ${number} is ${shortened(other.op ?? "")} here, not ${shortened(op)}. The error may be of another model.`;
  const count = marks.filter(({ kind, subgraph }) => kind === "node" && subgraph === (mention.subgraph ?? 0)).length;
  return `There is no node ${number}. Subgraph ${mention.subgraph ?? 0} has ${counted(count, "node")}, and the first is node 0.`;
}
