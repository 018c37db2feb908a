import { LineBreaker } from 'linebreak';

/** The clusters from `start` up to `end`. Those from `visibleEnd` on are spaces that hang past the edge, or the newline. */
export interface LineRange {
  readonly start: number;
  readonly visibleEnd: number;
  readonly end: number;
}

/** Sums of advances are not exact, and text must fit the width that it was measured to have. */
const EPSILON = 1e-3;

export function isNewline(cluster: string): boolean {
  const code = cluster.charCodeAt(0);
  return code === 10 || code === 13 || code === 0x2028 || code === 0x2029;
}

function isSpace(cluster: string): boolean {
  return cluster === ' ' || cluster === '\t' || cluster === '\u3000';
}

/** For each cluster, whether Unicode's line breaking algorithm lets a line start with it. */
function findOpportunities(clusters: readonly string[]): boolean[] {
  const breaker = new LineBreaker(clusters.join(''));
  let [offset, next] = [0, 0];
  return clusters.map((cluster) => {
    while (next < offset) next = breaker.nextBreak()?.position ?? Infinity;
    const allowed = next === offset;
    offset += cluster.length;
    return allowed;
  });
}

const NEVER_STARTS_LINE = /^[\p{Pe}\p{Pf},.!?:;、。，．！？：；…]/u;

/** Fills lines with clusters. There is always at least one line, and a newline at the end starts another. */
export class LineWrapper {
  private opportunities: boolean[] | undefined = undefined;

  /** @param anywhere Whether words are broken as readily as the gaps between them. */
  constructor(
    private readonly clusters: readonly string[],
    private readonly anywhere: boolean,
  ) {}

  /**
   * @param advances The width of each cluster.
   * @param kernings What is added before each cluster, unless it starts a line.
   */
  fill(advances: readonly number[], kernings: readonly number[], maxWidth: number): LineRange[] {
    const { clusters } = this;
    const lines: LineRange[] = [];
    let [start, width] = [0, 0];
    for (let i = 0; i < clusters.length; i++) {
      width += advances[i] + (i > start ? kernings[i] : 0);
      const forced = isNewline(clusters[i]);
      if (!forced && (width <= maxWidth + EPSILON || i === start || isSpace(clusters[i]))) continue;
      const end = forced ? i + 1 : this.breakBefore(start, i);
      let visibleEnd = forced ? i : end;
      while (visibleEnd > start && isSpace(clusters[visibleEnd - 1])) visibleEnd--;
      lines.push({ start, visibleEnd, end });
      [start, width, i] = [end, 0, end - 1];
    }
    lines.push({ start, visibleEnd: clusters.length, end: clusters.length });
    return lines;
  }

  /** Where the next line starts, when the cluster at `overflow` does not fit this one. */
  private breakBefore(start: number, overflow: number): number {
    if (!this.anywhere) {
      const allowed = (this.opportunities ??= findOpportunities(this.clusters));
      for (let i = overflow; i > start; i--) if (allowed[i]) return i;
    }
    for (let i = overflow; i > start; i--) {
      if (!NEVER_STARTS_LINE.test(this.clusters[i]) && !isSpace(this.clusters[i])) return i;
    }
    return overflow;
  }
}
