import { actionManagerOf } from '../actions/action-manager.ts';
import { ScaleTo } from '../actions/scale.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import type { Touch } from '../events/events.ts';
import { type Color, WHITE } from '../math/color.ts';
import type { Point, Size } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Label } from '../text/label.ts';
import { Scale9Sprite } from '../ui/scale9-sprite.ts';
import { Control, ControlEvent, ControlState, middleOf, sizeAround } from './control.ts';
import { ByState } from './by-state.ts';

const ZOOM_TAG = 0xcccb0001 | 0;
const ZOOM_SECONDS = 0.05;
const CENTRE: Point = Object.freeze({ x: 0.5, y: 0.5 });

/** A title on a background, each of which may differ by state. Its `parts` are the two that it shows now. */
export class ControlButton extends Control<{ label: Node; background: Scale9Sprite }> {
  readonly titles = new ByState<string>();
  readonly titleColors = new ByState<Color>();
  readonly labels = new ByState<Node>();
  readonly backgrounds = new ByState<Scale9Sprite>();
  /** Whether a finger that came down on it is still down. */
  pushed = false;
  zoomsOnTouch = true;
  zoomScale = 1.1;
  /** Whether the background is the size of the title and the margins. */
  fitsBackground = true;
  margins: Point = { x: 8, y: 2 };
  preferredSize: Size = { width: 0, height: 0 };
  private _labelAnchor = CENTRE;

  constructor(engine: Engine) {
    super(engine);
    this.ignoresAnchor = false;
  }

  /** Gives it the title and the background of the normal state. */
  init(label: Node, background = new Scale9Sprite(this.engine), fitsBackground = true): this {
    this.fitsBackground = fitsBackground;
    this.titleColors.set(ControlState.NORMAL, label.color);
    if (label instanceof Label && label.text !== '') this.titles.set(ControlState.NORMAL, label.text);
    this.replace(this.labels, ControlState.NORMAL, label, 1);
    this.replace(this.backgrounds, ControlState.NORMAL, background, background.localZ);
    this.layOut();
    return this;
  }

  initWithTitle(text: string, fontName: string, fontSize: number, background?: Scale9Sprite): this {
    const label = Object.assign(this.engine.pool.hold(new Label(this.engine, text)), { fontName, fontSize });
    return this.init(label, background, !background);
  }

  get title(): string {
    return this.titles.for(this.state) ?? '';
  }

  get titleColor(): Color {
    return this.titleColors.for(this.state) ?? WHITE;
  }

  get labelAnchor(): Point {
    return this._labelAnchor;
  }
  set labelAnchor(anchor: Point) {
    this._labelAnchor = anchor;
    if (this.parts.label) this.parts.label.anchor = anchor;
  }

  override get color(): Color {
    return super.color;
  }
  override set color(color: Color) {
    for (const node of this.stateNodes) node.color = color;
    super.color = color;
  }

  override get opacity(): number {
    return super.opacity;
  }
  override set opacity(opacity: number) {
    for (const node of this.stateNodes) node.opacity = opacity;
    super.opacity = opacity;
  }

  /** An empty title leaves the state without one of its own. */
  setTitle(title: string, state: number): void {
    if (title === '') this.titles.delete(state);
    else this.titles.set(state, title);
    this.stateChanged(state);
  }

  setTitleColor(color: Color, state: number): void {
    this.titleColors.set(state, color);
    this.stateChanged(state);
  }

  setLabel(label: Node, state: number): void {
    this.replace(this.labels, state, label, 1);
    this.stateChanged(state);
  }

  /** Gives a state a label of its own, in this font at size 12. */
  setTitleFont(fontName: string, state: number): void {
    this.setLabel(Object.assign(new Label(this.engine, this.titles.for(state)), { fontName }), state);
  }

  /** As in Cocos, the button is not laid out again for it. */
  setTitleSize(fontSize: number, state: number): void {
    const label = this.labels.for(state);
    if (label instanceof Label) label.fontSize = fontSize;
  }

  setBackground(background: Scale9Sprite, state: number): void {
    this.replace(this.backgrounds, state, background, background.localZ);
    if (this.preferredSize.width !== 0 || this.preferredSize.height !== 0) background.size = this.preferredSize;
    this.stateChanged(state);
  }

  setBackgroundFrame(frame: SpriteFrame, state: number): void {
    this.setBackground(new Scale9Sprite(this.engine, frame), state);
  }

  /** With no size at all, the background fits the title. */
  setPreferredSize(size: Size): void {
    this.preferredSize = size;
    this.fitsBackground = size.width === 0 && size.height === 0;
    if (!this.fitsBackground) for (const background of this.backgrounds.values()) background.size = size;
    this.layOut();
  }

  override setHighlighted(highlighted: boolean): void {
    const resting = this.enabled ? ControlState.NORMAL : ControlState.DISABLED;
    this.state = highlighted ? ControlState.HIGH_LIGHTED : resting;
    super.setHighlighted(highlighted);
    const actions = actionManagerOf(this);
    actions.stopAll(this, ({ tag }) => tag === ZOOM_TAG);
    if (!this.zoomsOnTouch) return;
    const scale = highlighted && this.enabled && !this.selected ? this.zoomScale : 1;
    actions.run(this, Object.assign(new ScaleTo(ZOOM_SECONDS, scale), { tag: ZOOM_TAG }));
  }

  override layOut(): void {
    const [label, background] = [this.labels.for(this.state), this.backgrounds.for(this.state)];
    if (!label || !background) return;
    for (const shown of [this.parts.label, this.parts.background]) if (shown) shown.visible = false;
    this.setParts({ label, background });
    if (label instanceof Label && this.title !== '') label.text = this.title;
    Object.assign(label, { anchor: this._labelAnchor, color: this.titleColor });
    const centre = (): void => [label, background].forEach((node) => node.setPosition(...middleOf(this)));
    centre();
    const box = label.boundingBox;
    const { margins, fitsBackground } = this;
    const { width, height } = background;
    if (fitsBackground) background.setSize(box.width + 2 * margins.x, box.height + 2 * margins.y);
    else background.setSize(width > 0 ? width : box.width, height > 0 ? height : box.height);
    this.size = sizeAround(box, background.boundingBox);
    centre();
    label.visible = background.visible = true;
    this.updateTint();
  }

  /** What the button inherits reaches its title and background, though it does not cascade. */
  protected override updateTint(): void {
    super.updateTint();
    const { parent } = this;
    const color = parent?.cascadesColor ? parent.displayedColor : WHITE;
    const opacity = parent?.cascadesOpacity ? parent.displayedOpacity : 255;
    for (const node of this.stateNodes) {
      node.inherit(this.cascadesColor ? undefined : color, this.cascadesOpacity ? undefined : opacity);
    }
  }

  protected override touchBegan(): boolean {
    this.pushed = true;
    this.setHighlighted(true);
    this.send(ControlEvent.TOUCH_DOWN);
    return true;
  }

  protected override touchMoved(touch: Touch): void {
    const { highlighted } = this;
    const isActive = this.enabled && this.pushed && !this.selected;
    const isInside = isActive && this.contains(touch);
    if (isInside !== highlighted) this.setHighlighted(isInside);
    if (isInside) this.send(highlighted ? ControlEvent.DRAG_INSIDE : ControlEvent.DRAG_ENTER);
    else if (isActive) this.send(highlighted ? ControlEvent.DRAG_EXIT : ControlEvent.DRAG_OUTSIDE);
  }

  protected override touchEnded(touch: Touch): void {
    this.letGo();
    this.send(this.contains(touch) ? ControlEvent.TOUCH_UP_INSIDE : ControlEvent.TOUCH_UP_OUTSIDE);
  }

  protected override touchCancelled(): void {
    this.letGo();
    this.send(ControlEvent.TOUCH_CANCEL);
  }

  protected override dispose(): void {
    const owned = this.stateNodes;
    this.labels.clear();
    this.backgrounds.clear();
    super.dispose();
    for (const node of owned) node.release('its button was destroyed');
  }

  private get stateNodes(): Node[] {
    return [...this.labels.values(), ...this.backgrounds.values()];
  }

  private letGo(): void {
    this.pushed = false;
    this.setHighlighted(false);
  }

  private stateChanged(state: number): void {
    if (state === this.state) this.layOut();
  }

  /** One node may serve several states. */
  private replace<T extends Node>(nodes: ByState<T>, state: number, node: T, localZ: number): void {
    const previous = nodes.get(state);
    if (node.parent !== this) {
      this.addChild(node, localZ);
      Object.assign(node, { visible: false, anchor: CENTRE });
    }
    nodes.set(state, node.retain());
    if (previous && !this.stateNodes.includes(previous)) this.removeChild(previous);
    previous?.release('its button replaced it');
  }
}
