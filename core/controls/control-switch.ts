import { ActionFloat } from '../actions/action-float.ts';
import { actionManagerOf } from '../actions/action-manager.ts';
import { ClippingNode } from '../drawing/clipping.ts';
import type { Touch } from '../events/events.ts';
import { WHITE } from '../math/color.ts';
import { clamp } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Sprite } from '../scene/sprite.ts';
import { Control, ControlEvent, middleOf, opacityFor, PRESSED_COLOR } from './control.ts';

const SLIDE_SECONDS = 0.2;
const MASK_THRESHOLD = 0.1;

/** Two sides and a thumb between them, which slide together behind a mask. */
export class ControlSwitch extends Control<
  Record<'face' | 'onSide' | 'offSide' | 'thumb' | 'onLabel' | 'offLabel', Node>
> {
  on = true;
  /** Whether the last finger on it moved. */
  moved = false;
  /** How far the sides are from where they are when it is on. */
  private offset = 0;
  private grip = 0;

  init(mask: Sprite, onSide: Sprite, offSide: Sprite, thumb: Sprite, onLabel?: Node, offLabel?: Node): this {
    const { engine } = this;
    const [face, stencil] = [new Sprite(engine, mask.frame), new Sprite(engine, mask.frame)];
    const clipper = Object.assign(new ClippingNode(engine), { ownedNode: stencil, alphaThreshold: MASK_THRESHOLD });
    this.addChild(face);
    face.addChild(clipper);
    for (const node of [onSide, offSide, onLabel, offLabel, thumb]) if (node) clipper.addChild(node);
    this.setParts({ face, onSide, offSide, thumb, onLabel, offLabel });
    face.flippedY = true;
    for (const sprite of [face, stencil]) sprite.setPosition(...middleOf(face));
    for (const label of [onLabel, offLabel]) label?.setAnchor(0.5, 0.5);
    Object.assign(this, { size: face.size, ignoresAnchor: false });
    this.layOut();
    return this;
  }

  /** As in Cocos, it sends `VALUE_CHANGED` even if it was so already. */
  setOn(on: boolean, animated: boolean): void {
    const { face } = this.parts;
    const goal = on ? 0 : this.offOffset;
    const actions = actionManagerOf(this);
    this.on = on;
    if (face) actions.stopAll(face);
    if (face && animated) actions.run(face, new ActionFloat(SLIDE_SECONDS, this.offset, goal, (to) => this.slide(to)));
    else this.slide(goal);
    this.send(ControlEvent.VALUE_CHANGED);
  }

  /** As in Cocos, its state stays normal. */
  override setEnabled(enabled: boolean): void {
    this.enabled = enabled;
    if (this.parts.face) this.parts.face.opacity = opacityFor(enabled);
  }

  override layOut(): void {
    const { face, onSide, offSide, thumb, onLabel, offLabel } = this.parts;
    if (!face || !onSide || !offSide || !thumb) return;
    const seam = onSide.width + this.offset;
    onSide.setPosition(seam - onSide.width / 2, onSide.height / 2);
    offSide.setPosition(seam + offSide.width / 2, offSide.height / 2);
    thumb.setPosition(seam, face.height / 2);
    onLabel?.setPosition(onSide.x - thumb.width / 6, onSide.y);
    offLabel?.setPosition(offSide.x + thumb.width / 6, offSide.y);
  }

  protected override touchBegan(touch: Touch): boolean {
    this.moved = false;
    this.grip = this.locationOf(touch).x - this.offset;
    if (this.parts.thumb) this.parts.thumb.color = PRESSED_COLOR;
    return true;
  }

  protected override touchMoved(touch: Touch): void {
    this.moved = true;
    this.slide(this.locationOf(touch).x - this.grip);
  }

  protected override touchEnded(touch: Touch): void {
    const { face = this, thumb } = this.parts;
    if (thumb) thumb.color = WHITE;
    this.setOn(this.moved ? this.locationOf(touch).x >= face.width / 2 : !this.on, true);
  }

  private get offOffset(): number {
    const { onSide, thumb } = this.parts;
    return onSide && thumb ? thumb.width / 2 - onSide.width : 0;
  }

  private slide(offset: number): void {
    this.offset = clamp(offset, this.offOffset, 0);
    this.layOut();
  }
}
