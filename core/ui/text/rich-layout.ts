import type { Size } from '../../math/geometry.ts';
import type { Node } from '../../scene/node.ts';
import { clustersOf } from '../../text/clusters.ts';
import type { Label } from '../../text/label.ts';
import { LineWrapper } from '../../text/line-breaks.ts';
import { lineExtent, measureGlyphs } from '../../text/text-layout.ts';
import { type Alignment, ALIGN_FACTORS } from '../../text/text-style.ts';

/** Text in the font of a label, which may be cut into pieces; a node, which may not; or the end of a line. */
export type Run = { readonly label: Label } | { readonly node: Node } | { readonly emptyHeight: number };

/** What one line shows of one run, and its lower left corner. */
export interface Fragment {
  readonly run: number;
  readonly text: string;
  x: number;
  y: number;
}

export interface Paragraph {
  /** 0 to follow the content. */
  readonly width: number;
  readonly align: Alignment;
  readonly lineSpacing: number;
  readonly breaksWords: boolean;
}

/** Stands for a node in the text that the line breaker reads. A line may break on either side of it. */
const OBJECT = '\ufffc';

interface Stream {
  readonly clusters: string[];
  readonly advances: number[];
  readonly kernings: number[];
  /** The run that each cluster belongs to. */
  readonly owners: number[];
}

function streamOf(runs: readonly Run[]): Stream {
  const stream: Stream = { clusters: [], advances: [], kernings: [], owners: [] };
  runs.forEach((run, owner) => {
    const add = (cluster: string, advance: number, kerning = 0): void => {
      stream.clusters.push(cluster);
      stream.advances.push(advance);
      stream.kernings.push(kerning);
      stream.owners.push(owner);
    };
    if ('node' in run) return add(OBJECT, run.node.width * Math.abs(run.node.scaleX));
    if (!('label' in run)) return add('\n', 0);
    const { text, typeface, style } = run.label;
    const glyphs = clustersOf(text).map((cluster) => typeface.glyph(cluster));
    const { advances, kernings } = measureGlyphs(typeface, glyphs, style.fontSize, style);
    glyphs.forEach((glyph, i) => add(glyph.text, advances[i], kernings[i]));
  });
  return stream;
}

function extentOf({ typeface, style }: Label): { ascent: number; descent: number } {
  return lineExtent(typeface, style.fontSize, style.outline?.size);
}

/** Text shares a baseline, and nodes stand on the bottom of the line. */
function measureLine(runs: readonly Run[]): { height: number; descent: number } {
  let [ascent, descent, tallest, empty] = [0, 0, 0, 0];
  for (const run of runs) {
    if ('node' in run) tallest = Math.max(tallest, run.node.height * Math.abs(run.node.scaleY));
    else if ('emptyHeight' in run) empty = run.emptyHeight;
    else {
      const extent = extentOf(run.label);
      [ascent, descent] = [Math.max(ascent, extent.ascent), Math.max(descent, extent.descent)];
    }
  }
  return { height: Math.max(ascent + descent, tallest) || empty, descent };
}

/** Breaks all the runs into lines as one text, so that a word or its closing punctuation may span two of them. */
export function layOutRuns(runs: readonly Run[], paragraph: Paragraph): Size & { fragments: Fragment[] } {
  const { clusters, advances, kernings, owners } = streamOf(runs);
  const ranges = new LineWrapper(clusters, paragraph.breaksWords).fill(advances, kernings, paragraph.width || Infinity);
  const rows: { fragments: Fragment[]; width: number }[] = [];
  let [top, widest] = [0, 0];
  for (const { start, visibleEnd, end } of clusters.length > 0 ? ranges : []) {
    const present = start < end ? new Set(owners.slice(start, end)) : [owners[start - 1]];
    const { height, descent } = measureLine(Array.from(present, (owner) => runs[owner]));
    const fragments: Fragment[] = [];
    let width = 0;
    for (let from = start, to = start; from < visibleEnd; from = to) {
      const [run, x] = [runs[owners[from]], width];
      for (; to < visibleEnd && owners[to] === owners[from]; to++)
        width += advances[to] + (to > from ? kernings[to] : 0);
      const y = top - height + ('label' in run ? descent - extentOf(run.label).descent : 0);
      fragments.push({ run: owners[from], text: clusters.slice(from, to).join(''), x, y });
    }
    rows.push({ fragments, width });
    widest = Math.max(widest, width);
    top -= height + paragraph.lineSpacing;
  }

  const width = paragraph.width || Math.ceil(widest);
  const height = rows.length > 0 ? -top - paragraph.lineSpacing : 0;
  for (const row of rows) {
    for (const fragment of row.fragments) {
      fragment.x += (width - row.width) * ALIGN_FACTORS[paragraph.align];
      fragment.y += height;
    }
  }
  return { width, height, fragments: rows.flatMap((row) => row.fragments) };
}
