import type { Engine } from '../../engine.ts';
import type { Rect } from '../../math/geometry.ts';
import { Dirty } from '../../scene/dirty.ts';
import type { Node } from '../../scene/node.ts';
import type { ClippingContainer } from '../hit-test.ts';
import { Widget } from '../widget.ts';
import { LayoutBackground } from './layout-background.ts';
import { LinearLayoutParameter, RelativeLayoutParameter } from './layout-parameter.ts';
import { layOutLinear } from './linear-layout.ts';
import { layOutRelative } from './relative-layout.ts';

/** The order is that of `ccui.LayoutType`. */
export const LAYOUT_TYPES = ['absolute', 'vertical', 'horizontal', 'relative'] as const;
export type LayoutType = (typeof LAYOUT_TYPES)[number];

/** A panel. It can paint a background, clip, and place its widgets, which it does before it is next drawn. */
export class Layout extends Widget implements ClippingContainer {
  readonly background = new LayoutBackground(this);
  /** Only stored: an unrotated panel is clipped by scissor, and any other by stencil. */
  clippingType: 'stencil' | 'scissor' = 'stencil';
  /** Whether the focus goes round from its last child to its first. */
  loopsFocus = false;
  passesFocus = true;
  private _layoutType: LayoutType = 'absolute';

  constructor(engine: Engine) {
    super(engine);
    this.setAnchor(0, 0);
    this.ignoresSize = false;
  }

  get layoutType(): LayoutType {
    return this._layoutType;
  }
  set layoutType(layoutType: LayoutType) {
    this._layoutType = layoutType;
    for (const child of this.children) this.supplyParameter(child);
    this.invalidate(Dirty.Layout);
  }

  private supplyParameter(child: Node): void {
    if (this._layoutType === 'absolute' || !(child instanceof Widget)) return;
    const Parameter = this._layoutType === 'relative' ? RelativeLayoutParameter : LinearLayoutParameter;
    if (!(child.layoutParameter instanceof Parameter)) child.layoutParameter = new Parameter();
  }

  /** Unlike other widgets, a panel gives its global Z to all its children. */
  protected override passesGlobalZTo(): boolean {
    return true;
  }

  get clips(): boolean {
    return this.isGroup;
  }
  set clips(clips: boolean) {
    this.isGroup = clips;
    this.invalidate(Dirty.Appearance);
  }

  requestLayout(): void {
    this.invalidate(Dirty.Layout);
  }

  /** Does the layout that is due. */
  layOut(): void {
    this.layoutIfNeeded();
  }

  override addChild(child: Node, localZ?: number): void {
    if (!child.parent && !child.dead && child.globalZ !== this.globalZ) child.globalZ = this.globalZ;
    this.supplyParameter(child);
    super.addChild(child, localZ);
    this.invalidate(Dirty.Layout);
  }

  override removeChild(child: Node, cleanup?: boolean): void {
    super.removeChild(child, cleanup);
    this.invalidate(Dirty.Layout);
  }

  override enter(): void {
    super.enter();
    this.invalidate(Dirty.Layout);
  }

  protected override sizeChanged(): void {
    this.background.update();
    this.invalidate(Dirty.Layout);
  }

  protected override updateLayout(): void {
    const layoutType = this._layoutType;
    if (layoutType === 'absolute') return;
    const widgets = this.drawList.filter((child): child is Widget => child instanceof Widget && !child.isProtected);
    if (layoutType === 'relative') layOutRelative(widgets, this);
    else layOutLinear(widgets, this, layoutType);
  }

  override get groupClip(): Rect {
    return this.ownRect;
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    this.background.copyFrom(model.background);
    this.layoutType = model.layoutType;
    this.clips = model.clips;
    this.clippingType = model.clippingType;
    this.loopsFocus = model.loopsFocus;
    this.passesFocus = model.passesFocus;
  }
}
