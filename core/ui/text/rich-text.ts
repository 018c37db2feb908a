import { SpriteFrameCache } from '../../assets/sprite-frame-cache.ts';
import { TouchListener } from '../../events/listeners.ts';
import type { Point, Size } from '../../math/geometry.ts';
import { Dirty } from '../../scene/dirty.ts';
import type { Node } from '../../scene/node.ts';
import { Sprite } from '../../scene/sprite.ts';
import { Label } from '../../text/label.ts';
import { containsPoint, isClippedAt } from '../hit-test.ts';
import { Widget } from '../widget.ts';
import { type RichElement, RichElementCustomNode, RichElementImage, RichElementText } from './rich-elements.ts';
import { layOutRuns, type Paragraph, type Run } from './rich-layout.ts';
import { MARKUP_DEFAULTS, type MarkupDefaults } from './rich-markup.ts';

/** A touch that moves further than this, in points, is a drag and opens no link. */
const LINK_TAP_SLOP = 10;

/**
 * Text of many styles, images and nodes, laid out in lines. With a size that is set, it wraps and finds its own height.
 */
export class RichText extends Widget {
  /** Without it, a link opens in the browser. */
  onOpenUrl: ((url: string) => void) | undefined = undefined;
  /** The style of markup that specifies none. */
  defaults: MarkupDefaults = MARKUP_DEFAULTS;
  private readonly elements: RichElement[] = [];
  private _paragraph: Omit<Paragraph, 'width'> = { align: 'left', lineSpacing: 0, breaksWords: false };
  /** The labels and sprites of the last layout, and the custom nodes in it. */
  private renderers = new Set<Node>();
  private measured: Size = { width: 0, height: 0 };

  get paragraph(): Omit<Paragraph, 'width'> {
    return this._paragraph;
  }

  reformat(changes: Partial<Omit<Paragraph, 'width'>> = {}): void {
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

  override get width(): number {
    this.layoutIfNeeded();
    return super.width;
  }

  override get height(): number {
    this.layoutIfNeeded();
    return super.height;
  }

  override get naturalSize(): Size {
    this.layoutIfNeeded();
    return this.measured;
  }

  /** Only the width counts: the height is that of the lines. */
  override setSize(width: number, height: number): void {
    if (width !== this.customSize.width) this.invalidate(Dirty.Layout);
    this.customSize = { width, height };
  }

  protected override fitSize(): void {
    this.invalidate(Dirty.Layout);
  }

  protected override updateLayout(): void {
    const { customSize } = this;
    const sources = this.elements.flatMap((element) => {
      const run = this.runOf(element);
      return run ? [{ element, run }] : [];
    });
    const limit = this.ignoresSize ? 0 : Math.max(0, customSize.width);
    const runs = sources.map(({ run }) => run);
    const { width, height, fragments } = layOutRuns(runs, { ...this._paragraph, width: limit });

    const renderers = new Set<Node>();
    for (const fragment of fragments) {
      const { element, run } = sources[fragment.run];
      const node =
        'label' in run ? this.createFragmentLabel(run.label, fragment.text) : 'node' in run ? run.node : undefined;
      if (!node) continue;
      node.setAnchor(0, 0);
      node.setPosition(fragment.x, fragment.y);
      if (!node.parent) this.addProtectedChild(node, -1);
      if (element.url !== '') this.link(node, element.url);
      renderers.add(node);
    }
    for (const run of runs) if ('label' in run) run.label.retain().release();
    const before = this.renderers;
    this.renderers = renderers;
    for (const node of before) if (!renderers.has(node)) this.removeChild(node);

    this.measured = { width, height };
    super.setSize(width, height);
    if (this.ignoresSize || limit === 0) this.customSize = customSize;
  }

  protected override copyFrom(model: this): void {
    const { _paragraph, defaults, onOpenUrl } = model;
    Object.assign(this, { _paragraph, defaults, onOpenUrl });
    // A node cannot be in two places.
    for (const element of model.elements) if (!(element instanceof RichElementCustomNode)) this.insert(element);
    super.copyFrom(model);
  }

  protected override copyGeometry(model: this): void {
    this.needsLayout = false;
    super.copyGeometry(model);
    this.invalidate(Dirty.Layout);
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

  private runOf(element: RichElement): Run | undefined {
    const { color, opacity } = element;
    if (element instanceof RichElementCustomNode) {
      const { node } = element;
      return node && (node.parent ?? this) === this ? { node } : undefined;
    }
    if (element instanceof RichElementText) {
      const label = Object.assign(new Label(this.engine, element.text), { fontName: element.fontName, opacity });
      label.textColor = { ...color, a: 255 };
      label.restyle(element.style);
      return { label };
    }
    if (!(element instanceof RichElementImage)) return { emptyHeight: this.defaults.fontSize };
    const frames = this.engine.service(SpriteFrameCache);
    const frame = element.source === 'file' ? frames.forFile(element.name) : frames.named(element.name);
    if (!frame) return undefined;
    const node = Object.assign(new Sprite(this.engine, frame), { color, opacity });
    node.setSize(element.width < 0 ? frame.width : element.width, element.height < 0 ? frame.height : element.height);
    return { node };
  }

  private createFragmentLabel(model: Label, text: string): Label {
    const label = new Label(this.engine);
    label.copyText(model);
    return Object.assign(label, { text, opacity: model.opacity });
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
