import type { Engine } from '../../engine.ts';
import type { Affine } from '../../math/affine.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { Node } from '../../scene/node.ts';
import { type Clipper, drawClipped } from '../hit-test.ts';
import { Widget } from '../widget.ts';
import { arrangeInLine, arrangeRelatively } from './arrange.ts';
import { Backdrop } from './backdrop.ts';

/** The order is that of `ccui.LayoutType`. */
export const ARRANGEMENTS = ['absolute', 'vertical', 'horizontal', 'relative'] as const;
export type Arrangement = (typeof ARRANGEMENTS)[number];

/** A panel. It can paint a background, clip, and place its widgets, which it does before it is next drawn or touched. */
export class Layout extends Widget implements Clipper {
  readonly backdrop = new Backdrop(this);
  private kind: Arrangement = 'absolute';

  constructor(engine: Engine) {
    super(engine);
    this.setAnchor(0, 0);
    this.ignoresSize = false;
  }

  get arrangement(): Arrangement {
    return this.kind;
  }
  set arrangement(arrangement: Arrangement) {
    this.kind = arrangement;
    this.requestLayout();
  }

  get clips(): boolean {
    return this.isGroup;
  }
  set clips(clips: boolean) {
    this.isGroup = clips;
  }

  requestLayout(): void {
    this.stale = true;
  }

  /** Does the layout that is due. */
  layOut(): void {
    this.refreshIfStale();
  }

  override addChild(child: Node, localZ?: number): void {
    super.addChild(child, localZ);
    this.requestLayout();
  }

  override removeChild(child: Node, cleanup?: boolean): void {
    super.removeChild(child, cleanup);
    this.requestLayout();
  }

  protected override childResized(): void {
    this.requestLayout();
  }

  protected override sizeChanged(): void {
    this.backdrop.update();
    this.requestLayout();
  }

  protected override refresh(): void {
    const { kind } = this;
    if (kind === 'absolute') return;
    const widgets = this.drawList.filter((member): member is Widget => member instanceof Widget && !member.isPart);
    if (kind === 'relative') arrangeRelatively(widgets, this);
    else arrangeInLine(widgets, this, kind);
  }

  override drawGroup(renderer: Renderer, world: Affine): void {
    drawClipped(this, renderer, world);
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    this.backdrop.copyFrom(model.backdrop);
    this.arrangement = model.arrangement;
    this.clips = model.clips;
  }
}
