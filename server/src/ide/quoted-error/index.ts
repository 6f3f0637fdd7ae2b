// Turns an error that was printed elsewhere into a document: the IR that it quotes, with each failing op marked.
import type { Dialects } from "../../core/lints";
import type { Op } from "../../syntax/tree";
import { groupBy } from "../../text/group-by";
import { SECTION_MARKER } from "../../text/sections";
import type { Span } from "../../text/span";
import type { Frame } from "../locations";
import { frameAmong, frameThatMadeNode, frameThatRaised } from "./frames";
import { asPrinted, dumpsAfterFailure, exceptionIn, messagesIn, type Message } from "./messages";
import { listedOps, nameSpanOf, namesOf, signatureOf, standalone, type Piece } from "./quoted-ops";

const MOST_MESSAGES = 1000;
const LONGEST_MESSAGE = 4000;
const COMMENT_WORDS = /\S.{0,110}(?=\s|$)|\S{1,111}/g;
const SEPARATOR = `\n${SECTION_MARKER}\n\n`;

export interface Mark {
  readonly span: Span;
  readonly severity: Message["severity"];
  readonly message: string;
  /** The user's line that made the op, or where the message doesn't say, the one that started the compiler. */
  readonly source?: { readonly frame: Frame; readonly madeTheOp: boolean };
}

export interface QuotedError {
  readonly text: string;
  /** In the order of the messages. */
  readonly marks: readonly Mark[];
}

interface Place {
  readonly piece: Piece;
  readonly span: Span;
}

function opNamedIn({ text }: Message): string | undefined {
  return /^'([\w$]+\.[\w$.]+)' op |operation '([\w$]+\.[\w$.]+)'/.exec(text)?.slice(1).find(Boolean);
}

function firstLineOf({ text }: Message): string {
  return text.split("\n", 1)[0].trim();
}

/** The converter logs each error, and then raises them all again with their ops. */
function withoutRepeats(messages: readonly Message[]): Message[] {
  const quoting = new Set(messages.filter(({ op }) => op).map(firstLineOf));
  const kept = messages.filter((each) => each.op || (each.severity === "error" && !quoting.has(firstLineOf(each))));
  return Array.from(
    groupBy(kept, ({ text, op, locations }) => JSON.stringify([text, op, locations])).values(),
    ([first]) => first,
  );
}

/** Gives an op to each message that only names one, if the converter's summary lists just one of that name. */
function withListedOps(messages: readonly Message[]): Message[] {
  const listed = groupBy(new Set(messages.flatMap(({ text }) => listedOps(text))), (op) => /"(.*?)"/.exec(op)?.[1]);
  return messages.map((message) => {
    const candidates = message.op ? undefined : listed.get(opNamedIn(message));
    return candidates?.length === 1 ? { ...message, op: candidates[0] } : message;
  });
}

function commentFor({ severity, text }: Message): Place {
  const lines = `${severity}: ${text.slice(0, LONGEST_MESSAGE)}`.match(COMMENT_WORDS)!.map((line) => `// ${line}\n`);
  return { piece: { text: lines.join(""), ops: [] }, span: { start: "// ".length, end: lines[0].length - 1 } };
}

/** Each message's op: inside a function that the text quotes too, if it can be told which op that is. */
function placesOf(messages: readonly Message[], dumps: readonly string[], dialects: Dialects): Place[] {
  const quotes = new Set([...messages.flatMap(({ op }) => op ?? []), ...dumps]);
  const pieces = new Map(Array.from(quotes, (op) => [op, standalone(op, dialects)]));
  const inner = [...pieces.values()].flatMap((piece) => piece.ops.slice(1).map((op) => ({ piece, op })));
  const bySignature = groupBy(inner, ({ op }) => signatureOf(op));
  const byName = groupBy(inner, ({ op }): string | undefined => op.name);
  const ownOp = ({ op }: Message): Op | undefined => (op === undefined ? undefined : pieces.get(op)!.ops[0]);
  const alike = groupBy(messages, (message) => {
    const own = ownOp(message);
    return `${own && signatureOf(own)} ${firstLineOf(message)}`;
  });
  const fellowsOf = new Map([...alike.values()].flatMap((group) => group.map((message) => [message, group] as const)));

  return messages.map((message) => {
    const own = ownOp(message);
    const candidates = (own ? bySignature.get(signatureOf(own)) : byName.get(opNamedIn(message))) ?? [];
    const sameNames = candidates.filter(({ op }) => own && namesOf(op) === namesOf(own));
    const fellows = fellowsOf.get(message)!;
    // Errors come in the order of the ops, so as many errors as ops pair off.
    const paired = fellows.length === candidates.length ? candidates[fellows.indexOf(message)] : undefined;
    const found = sameNames.length === 1 ? sameNames[0] : paired;
    if (found) return { piece: found.piece, span: nameSpanOf(found.op) };
    return own ? { piece: pieces.get(message.op!)!, span: nameSpanOf(own) } : commentFor(message);
  });
}

function messagesOrException(text: string): Message[] {
  const messages = withListedOps(withoutRepeats(messagesIn(text)).slice(0, MOST_MESSAGES));
  const exception = messages.length === 0 ? exceptionIn(text) : undefined;
  return exception ? [{ severity: "error", text: exception, locations: [] }] : messages;
}

/** Absent when the text holds no error. */
export function readQuotedError(pasted: string, dialects: Dialects): QuotedError | undefined {
  const printed = asPrinted(pasted);
  const messages = messagesOrException(printed);
  if (messages.length === 0) return undefined;
  const places = placesOf(messages, dumpsAfterFailure(printed), dialects);

  const pieces = [...new Set(places.map(({ piece }) => piece))];
  const starts = new Map<Piece, number>();
  let text = "";
  for (const piece of [
    ...pieces.filter(({ ops }) => ops.length > 0),
    ...pieces.filter(({ ops }) => ops.length === 0),
  ]) {
    if (text) text += piece.ops.length > 0 ? SEPARATOR : "\n";
    starts.set(piece, text.length);
    text += piece.text;
  }

  // Of several errors, it can't be told which one a node's stack belongs to.
  const madeNode = messages.length === 1 ? frameThatMadeNode(printed) : undefined;
  const raised = frameThatRaised(printed);
  const marks = messages.map(({ severity, text: message, locations }, index): Mark => {
    const { piece, span } = places[index];
    const maker = frameAmong(locations) ?? madeNode;
    const frame = maker ?? raised;
    return {
      span: { start: starts.get(piece)! + span.start, end: starts.get(piece)! + span.end },
      severity,
      message: message.slice(0, LONGEST_MESSAGE),
      source: frame && { frame, madeTheOp: maker !== undefined },
    };
  });
  return { text, marks };
}
