// The dataflow of one function: all of it, or the part around the cursor.
import { SyntaxView } from "../../../analysis/syntax-view";
import { symbolText } from "../../../core/strings";
import { typeText } from "../../../core/types";
import { customTarget } from "../../../dialects/facts/callees";
import { isControlType } from "../../../dialects/facts/dataflow";
import { itemStart, labelOf, regionStart } from "../../../syntax/positions";
import type { Label, Op, Region, ValueDefinition } from "../../../syntax/tree";
import { shortened } from "../../../text/wording";
import { callsOf } from "../../calls";
import { amount } from "../../constants/size";
import type { PlacedSection } from "../../placed-section";
import { placementOf } from "../../placement";
import { bodyAround, countOps, regionOf, standsApart, titleOf, type Body, type Focus } from "../focus";
import { faceOf, isArgument, isTerminator, resultsOf, typeOfValue, valueText } from "../values";
import type { Graph, GraphEdge, GraphNode } from "./model";
import { neighbourhood } from "./neighbourhood";
import { isOp, Vertices, type Vertex } from "./vertices";

const LONGEST_TOOLTIP = 400;

type Description = Omit<GraphNode, "id" | "hidden" | "children">;

function startOf(vertex: Vertex): number {
  return isOp(vertex) ? itemStart(vertex) : regionStart(regionOf(vertex)) - 1 / (1 + vertex.offset);
}

class FunctionGraph {
  readonly roots: GraphNode[] = [];
  private readonly nodes = new Map<Vertex | Region | Label, GraphNode>();
  private readonly edges = new Map<string, GraphEdge>();

  constructor(
    private readonly section: PlacedSection,
    private readonly body: Body,
    private readonly vertices: Vertices,
  ) {}

  /** The ops around a vertex come with it. */
  add(vertex: Vertex): GraphNode {
    return this.placed(
      vertex,
      () => (isOp(vertex) ? this.opNode(vertex) : this.argumentNode(vertex)),
      () => {
        const region = isOp(vertex) ? vertex.region : regionOf(vertex);
        const item = isOp(vertex) ? vertex : vertex.item;
        const label = item.region === region ? labelOf(item) : undefined;
        const isBranchedTo = label && label !== region.items.first;
        return isBranchedTo ? this.blockOf(label) : this.contentsOf(region);
      },
    );
  }

  get opCount(): number {
    return this.shown().filter(isOp).length;
  }

  connect(): GraphEdge[] {
    for (const vertex of this.shown()) {
      const node = this.nodes.get(vertex)!;
      const hidden = new Set<Vertex>();
      for (const { from, value, type = typeOfValue(value, this.section) } of this.vertices.inputs(vertex)) {
        const tooltip = shortened(valueText(value) + (type ? ` : ${typeText(type)}` : ""));
        if (this.nodes.has(from)) this.addEdge(from, vertex, isControlType(type) ? "control" : "data", tooltip);
        else hidden.add(from);
      }
      node.hidden.inputs = hidden.size;
      node.hidden.outputs = [...new Set(this.vertices.users(vertex))].filter((user) => !this.nodes.has(user)).length;
      for (const label of isOp(vertex) ? this.vertices.labelsAfter(vertex) : [])
        if (this.nodes.has(label)) this.addEdge(vertex, label, "control", `to ${shortened(label.definition!.name)}`);
    }
    return [...this.edges.values()];
  }

  private shown(): Vertex[] {
    return [...this.nodes].flatMap(([key, { kind }]) => (kind === "block" ? [] : (key as Vertex)));
  }

  private addEdge(source: Vertex, target: Vertex | Label, kind: GraphEdge["kind"], tooltip: string): void {
    const [from, to] = [source, target].map((end) => this.nodes.get(end)!.id);
    const key = `${from} ${to} ${kind}`;
    const earlier = this.edges.get(key)?.tooltip;
    if (earlier && (earlier.length > LONGEST_TOOLTIP || earlier.endsWith(tooltip))) return;
    this.edges.set(key, { from, to, kind, tooltip: earlier ? `${earlier}\n${tooltip}` : tooltip });
  }

  private placed(key: Vertex | Region | Label, describe: () => Description, siblings: () => GraphNode[]): GraphNode {
    let node = this.nodes.get(key);
    if (node) return node;
    const list = siblings();
    node = { ...describe(), id: `n${this.nodes.size}`, hidden: { inputs: 0, outputs: 0 }, children: [] };
    this.nodes.set(key, node);
    list.push(node);
    return node;
  }

  /** A region gets a box of its own if its op has several. */
  private contentsOf(region: Region): GraphNode[] {
    const { owner } = region;
    if (!owner || this.body.regions.includes(region)) return this.roots;
    const siblings = (): GraphNode[] => this.add(this.vertices.ofOp(owner)).children;
    if (owner.regions.length === 1) return siblings();
    const describe = (): Description => {
      const index = owner.regions.indexOf(region);
      const entry = owner.definition?.describe?.().regions[index];
      const title = entry && !entry.count ? entry.name : `region ${index}`;
      const start = this.section.start + regionStart(region);
      const span = { start, end: start + region.width };
      return { kind: "block", title, detail: "", tooltip: title, span, nameSpan: { start, end: start } };
    };
    return this.placed(region, describe, siblings).children;
  }

  private blockOf(label: Label): GraphNode[] {
    const title = shortened(label.definition?.name ?? "^");
    const [span, nameSpan] = [undefined, label.definition].map((place) => this.section.spanOf(label, place));
    return this.placed(
      label,
      () => ({ kind: "block", title, detail: "", tooltip: title, span, nameSpan }),
      () => this.contentsOf(label.region),
    ).children;
  }

  private argumentNode(argument: ValueDefinition): Description {
    const span = this.section.spanOf(argument.item, argument);
    const type = argument.type ?? typeOfValue({ definition: argument, index: 0 }, this.section);
    const [title, detail] = [argument.name, type ? typeText(type) : ""].map(shortened);
    return { kind: "argument", title, detail, tooltip: detail ? `${title}: ${detail}` : title, span, nameSpan: span };
  }

  private opNode(op: Op): Description {
    const { section } = this;
    const face = faceOf(op);
    const span = section.spanOf(op);
    const all = op.resultTypes ?? resultsOf(op).map((value) => typeOfValue(value, section));
    const types = all.filter((type) => !isControlType(type));
    const others = types.length > 1 ? `, +${types.length - 1}` : "";
    const result = [op.results[0]?.name, types[0] && typeText(types[0]) + others].filter(Boolean).join(" : ");
    const target = customTarget(new SyntaxView(face, section.analysis));
    const callee = target ? [target] : callsOf(face, section.analysis)[0]?.path;
    const hasRegions = !standsApart(op) && face.regions.some(({ items }) => items.first);
    const isClosed = hasRegions && this.vertices.openRegions(op).length === 0;
    const suffix = isClosed ? ` (${amount(countOps(face.regions), "op")})` : callee ? ` ${symbolText(callee)}` : "";
    const text = section.buffer
      .slice(span.start, Math.min(span.end, span.start + LONGEST_TOOLTIP))
      .split(/[\r\n]/, 1)[0];
    return {
      kind: isTerminator(op) ? "terminator" : "op",
      title: shortened(face.name + suffix),
      detail: shortened(result),
      tooltip: text.length === LONGEST_TOOLTIP ? `${text}…` : text,
      device: isTerminator(op) ? undefined : placementOf(face, section.analysis)?.device,
      span,
      nameSpan: section.nameSpanOf(face),
      fold: hasRegions ? (isClosed ? "closed" : "open") : undefined,
    };
  }
}

/** A cursor on the function itself means its end, where its results come together. */
function centreOf({ item, values }: Focus, { holder, regions }: Body, vertices: Vertices): Vertex | undefined {
  const definition = values[0]?.definition;
  if (definition?.item === item && isArgument(definition)) return vertices.ofDefinition(definition);
  const near = item === holder ? regions.at(-1)?.items.last : item.kind === "op" ? item : item.region.items.after(item);
  // A terminator with no operands has no neighbours.
  const isAlone = near?.kind === "op" && near.operands.length === 0 && isTerminator(near);
  const centre = isAlone ? near.region.items.before(near) : near;
  return centre?.kind === "op" && !standsApart(centre) ? vertices.ofOp(centre) : undefined;
}

export function functionGraph(focus: Focus, collapsed: ReadonlySet<Op>, mostNodes: number): Graph {
  const { section } = focus;
  const body = bodyAround(focus.item);
  const vertices = new Vertices(body, collapsed, section.analysis);
  let chosen: Vertex[] = [];
  for (const vertex of vertices.within()) if (chosen.push(vertex) > mostNodes) break;
  const centre = chosen.length > mostNodes ? (centreOf(focus, body, vertices) ?? chosen[0]) : undefined;
  if (centre) {
    chosen = [...neighbourhood(centre, mostNodes, (vertex) => vertices.sides(vertex))];
    chosen.sort((left, right) => startOf(left) - startOf(right));
  }

  const graph = new FunctionGraph(section, body, vertices);
  for (const vertex of chosen) graph.add(vertex);
  const { holder, regions } = body;
  const start = section.start + regionStart(regions[0]);
  const line = centre && section.buffer.positionAt(graph.add(centre).nameSpan.start).line + 1;
  return {
    title: holder ? titleOf(holder) : "module",
    span: holder ? section.spanOf(holder) : { start, end: start + regions[0].width },
    nodes: graph.roots,
    edges: graph.connect(),
    omission:
      centre && `Showing ${graph.opCount} of ${amount(countOps(regions), "op")}, those nearest to line ${line}.`,
  };
}
