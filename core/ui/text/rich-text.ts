import { SpriteFrameCache } from '../../assets/sprite-frame-cache.ts';
import { TouchListener } from '../../events/listeners.ts';
import type { Point } from '../../math/geometry.ts';
import { Dirty } from '../../scene/dirty.ts';
import type { Node } from '../../scene/node.ts';
import { Sprite } from '../../scene/sprite.ts';
import { Label } from '../../text/label.ts';
import { ALIGN_FACTORS, type Alignment } from '../../text/text-style.ts';
import { containsPoint, isClippedAt } from '../hit-test.ts';
import { Widget } from '../widget.ts';
import { type RichElement, RichElementCustomNode, RichElementImage, RichElementText } from './rich-elements.ts';
import { type Row, RowFiller } from './rich-layout.ts';
import { MARKUP_DEFAULTS, type MarkupDefaults } from './rich-markup.ts';

/** A touch that moves further than this, in points, is a drag and opens no link. */
const LINK_TAP_SLOP = 10;

const widthOf = ({ nodes }: Row): number => nodes.reduce((sum, node) => sum + node.width, 0);

export interface Paragraph {
  readonly align: Alignment;
  readonly lineSpacing: number;
  readonly breaksWords: boolean;
}

/**
 * Text of many styles, images and nodes, laid out in lines. With a size that is set, it wraps and finds its own height.
 * As in Cocos, that happens when it is next drawn or is told to, and a change of size alone does not bring it about.
 */
export class RichText extends Widget {
  /** Without it, a link opens in the browser. */
  onOpenUrl: ((url: string) => void) | undefined = undefined;
  /** The style of markup that specifies none. */
  defaults: MarkupDefaults = MARKUP_DEFAULTS;
  override needsLayout = true;
  private readonly elements: RichElement[] = [];
  private _paragraph: Paragraph = { align: 'left', lineSpacing: 0, breaksWords: false };
  /** The labels and sprites of the last layout, and the custom nodes in it. */
  private renderers = new Set<Node>();

  get paragraph(): Paragraph {
    return this._paragraph;
  }

  reformat(changes: Partial<Paragraph> = {}): void {
    this._paragraph = { ...this._paragraph, ...changes };
    this.invalidate(Dirty.Layout);
  }

  insert(element: RichElement, index = this.elements.length): void {
    this.checkIndex(index, this.elements.length);
    if (element instanceof RichElementCustomNode && (element.node?.parent ?? this) !== this) {
      throw new Error('the node of this element already has a parent; remove it from that one first');
    }
    this.elements.splice(index, 0, element.retain());
    this.invalidate(Dirty.Layout);
  }

  remove(which: RichElement | number): void {
    if (typeof which === 'number') this.checkIndex(which, this.elements.length - 1);
    const index = typeof which === 'number' ? which : this.elements.indexOf(which);
    if (index < 0) return;
    this.elements.splice(index, 1)[0].release('it was removed from its rich text');
    this.invalidate(Dirty.Layout);
  }

  openUrl(url: string): void {
    if (this.onOpenUrl) this.onOpenUrl(url);
    else this.engine.platform.openUrl(url);
  }

  protected override setIgnoresSize(ignores: boolean): void {
    if (ignores !== this.ignoresSize) this.invalidate(Dirty.Layout);
    super.setIgnoresSize(ignores);
  }

  protected override updateLayout(): void {
    const { ignoresSize: isFree, customSize, _paragraph: paragraph } = this;
    const filler = new RowFiller(isFree ? Infinity : customSize.width, paragraph.breaksWords);
    for (const element of this.elements) this.fill(filler, element);
    const { rows } = filler;
    const gap = isFree ? 0 : paragraph.lineSpacing;
    const heights = rows.map(({ nodes, emptyHeight }) =>
      nodes.reduce(
        (tallest, node) => Math.max(tallest, node.height),
        nodes.length > 0 || isFree ? 0 : emptyHeight || this.defaults.fontSize,
      ),
    );
    const height = heights.reduce((sum, each) => sum + gap + each, -gap);
    const width = isFree ? rows.reduce((sum, row) => sum + widthOf(row), 0) : customSize.width;

    const before = this.renderers;
    this.renderers = new Set(rows.flatMap((row) => row.nodes));
    // Without a size of its own, Cocos stands the first line on the bottom edge, and hangs the others below it.
    let y = isFree ? 0 : height + gap;
    rows.forEach((row, index) => {
      if (!isFree) y -= gap + heights[index];
      this.placeRow(row, width, y);
      if (isFree) y -= heights[index];
    });
    for (const node of before) if (!this.renderers.has(node)) this.removeChild(node);
    this.setSize(width, height);
  }

  private placeRow(row: Row, width: number, y: number): void {
    const { align } = this._paragraph;
    const last = row.nodes.at(-1);
    if (align !== 'left' && last instanceof Label) last.text = last.text.replace(/(?<!\s)[\t-\r ]+$|^[\t-\r ]+$/, '');
    let x = (width - widthOf(row)) * ALIGN_FACTORS[align];
    for (const node of row.nodes) {
      node.setAnchor(0, 0);
      node.setPosition(x, y);
      if (!node.parent) this.addProtectedChild(Object.assign(node, { tag: -1 }), 1);
      x += node.width;
    }
  }

  protected override copyFrom(model: this): void {
    const { _paragraph, defaults, onOpenUrl } = model;
    Object.assign(this, { _paragraph, defaults, onOpenUrl });
    // A node cannot be in two places.
    for (const element of model.elements) if (!(element instanceof RichElementCustomNode)) this.insert(element);
    super.copyFrom(model);
  }

  protected override dispose(): void {
    this.needsLayout = false;
    super.dispose();
    for (const element of this.elements.splice(0)) element.release('its rich text was destroyed');
  }

  private checkIndex(index: number, last: number): void {
    if (index < 0 || index > last) {
      throw new RangeError(`index ${index} is out of range for a rich text of ${this.elements.length} elements`);
    }
  }

  /** As in Cocos, an element's colour and opacity reach an image or a node only while the text has no size of its own. */
  private fill(filler: RowFiller, element: RichElement): void {
    const { color, opacity, url } = element;
    const { engine, ignoresSize: isFree } = this;
    const linked = <T extends Node>(node: T): T => {
      if (url !== '') this.link(node, url);
      return node;
    };
    if (element instanceof RichElementText) {
      const labelOf = (text: string): Label => {
        const label = Object.assign(engine.pool.hold(new Label(engine, text)), { fontName: element.fontName, opacity });
        if (label.fontKind === 'bmfont') label.color = color;
        else label.textColor = { ...color, a: 255 };
        label.restyle(element.style);
        return label;
      };
      if (isFree) filler.addNode(linked(labelOf(element.text)));
      else filler.addText(labelOf(element.text), (text) => linked(labelOf(text)));
    } else if (element instanceof RichElementCustomNode) {
      const { node } = element;
      if (node && (node.parent ?? this) === this)
        filler.addNode(isFree ? Object.assign(node, { color, opacity }) : node);
    } else if (element instanceof RichElementImage) {
      const frames = engine.service(SpriteFrameCache);
      const frame = element.source === 'file' ? frames.forFile(element.name) : frames.named(element.name);
      if (!frame) return;
      const [{ width, height }, sprite] = [element, new Sprite(engine, frame)];
      sprite.setSize(width < 0 ? frame.width : width, height < 0 ? frame.height : height);
      if (isFree) Object.assign(sprite, { opacity }, (width >= 0 || height >= 0) && { color });
      filler.addNode(linked(sprite));
    } else {
      filler.newRow();
    }
  }

  /** The listener lets touches through, so that a list around the text can still be dragged. */
  private link(node: Node, url: string): void {
    const hits = (point: Point): boolean => node.shown && containsPoint(node, point) && !isClippedAt(node, point);
    const listener = new TouchListener({
      began: ({ location }) => this.enabled && hits(location),
      ended: ({ location, start }) => {
        if (hits(location) && Math.hypot(location.x - start.x, location.y - start.y) <= LINK_TAP_SLOP)
          this.openUrl(url);
      },
    });
    this.engine.dispatcher.add(listener, node);
  }
}
