/** Fills the lines of a rich text as Cocos does: one element after another, each standing on the bottom of its line. */

import type { Node } from '../../scene/node.ts';
import type { Label } from '../../text/label.ts';
import { measureText } from '../../text/text-layout.ts';

/** A label with the text that it shows, or any other node. */
export interface Row {
  readonly nodes: Node[];
  /** Its height if it stays empty; 0 for the default. */
  readonly emptyHeight: number;
}

/** Anything but an ASCII letter or digit separates words. */
const IN_WORD = /^[A-Za-z\d]/;

/** One line of an element's text, any part of which can be measured at once. */
class Run {
  readonly clusters: readonly string[];
  /** Where each cluster starts, and where the last ends. */
  private readonly starts = [0];
  private readonly kernings: readonly number[];
  private readonly roundsUp: boolean;
  /** For each index, the first separator from there on. */
  private readonly separators: number[] = [];

  constructor({ typeface, style, engine }: Label, text: string) {
    const { clusters, metrics, kernings, letterSpacing } = measureText(text, typeface, style, engine.view.contentScale);
    [this.clusters, this.kernings, this.roundsUp] = [clusters, kernings, typeface.kind === 'system'];
    metrics.forEach((glyph, i) =>
      this.starts.push(this.starts[i] + (glyph ? glyph.advance + kernings[i] + letterSpacing : 0)),
    );
    for (let [i, next] = [clusters.length, clusters.length]; i >= 0; i--) {
      if (i < clusters.length && !IN_WORD.test(clusters[i])) next = i;
      this.separators.push(next);
    }
    this.separators.reverse();
  }

  width(from: number, to: number): number {
    const width = to > from ? this.starts[to] - this.starts[from] - this.kernings[to - 1] : 0;
    return this.roundsUp ? Math.ceil(width - 1e-4) : width;
  }

  /** Where to cut so that the most clusters fit. A line that is still empty takes at least one. */
  splitAnywhere(from: number, room: number, isEmpty: boolean): number {
    let to = from;
    while (to < this.clusters.length && this.width(from, to + 1) <= room) to++;
    return Math.max(to, from + Number(isEmpty));
  }

  /** Where to cut beside a separator, searching from an estimate. A word that is longer than a line is not cut. */
  splitAtWord(from: number, room: number, isEmpty: boolean): number {
    const { length } = this.clusters;
    const nextEnd = (at: number): number => this.separators[Math.min(at + 1, length)];
    if (this.separators[from] === length) return isEmpty ? length : from;
    const share = Math.fround(Math.max(0, room) / this.width(from, length)) || 0;
    let to = nextEnd(from + Math.trunc(Math.fround(share * (length - from))));
    while (this.width(from, to) < room && to < length && this.width(from, nextEnd(to)) <= room) to = nextEnd(to);
    while (this.width(from, to) > room) {
      let before = to - 2;
      while (before >= from && IN_WORD.test(this.clusters[before])) before--;
      if (before < from) return isEmpty ? to : from;
      to = before + 1;
    }
    return to;
  }
}

/** Collects nodes into rows of at most a width. */
export class RowFiller {
  readonly rows: Row[] = [];
  private room = 0;

  /** @param anywhere Whether words are cut. */
  constructor(
    private readonly width: number,
    private readonly anywhere: boolean,
  ) {
    this.newRow();
  }

  newRow(emptyHeight = 0): void {
    this.rows.push({ nodes: [], emptyHeight });
    this.room = this.width;
  }

  addNode(node: Node): void {
    if (node.width > this.room) this.newRow();
    this.push(node);
  }

  /** @param labelOf Makes a label like `model` for a part of its text. */
  addText(model: Label, labelOf: (text: string) => Label): void {
    const lines = model.text.split('\n');
    if (lines.at(-1) === '') lines.pop();
    lines.forEach((line, index) => {
      if (index > 0) this.newRow(model.fontSize);
      const run = new Run(model, line);
      const { length } = run.clusters;
      for (let from = 0; from < length;) {
        const { room } = this;
        const fits = run.width(from, length) <= room;
        const to = fits
          ? length
          : run[this.anywhere ? 'splitAnywhere' : 'splitAtWord'](from, room, room === this.width);
        if (to > from) this.push(labelOf(run.clusters.slice(from, to).join('')));
        if (to < length) this.newRow(model.fontSize);
        // Cocos does not count the last part of a text that had to be cut.
        else if (!fits) this.room = room;
        from = to;
      }
    });
  }

  private push(node: Node): void {
    this.rows[this.rows.length - 1].nodes.push(node);
    this.room -= node.width;
  }
}
