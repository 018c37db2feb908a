/** The colour picker and its two parts. Their lengths suit the sprite sheet that comes with Cocos, which a game supplies. */

import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import { SpriteBatchNode } from '../drawing/sprite-batch-node.ts';
import type { Touch } from '../events/events.ts';
import type { Color } from '../math/color.ts';
import { clamp, type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Sprite } from '../scene/sprite.ts';
import { Control, ControlEvent, opacityFor } from './control.ts';
import { fromHsv, type Hsv, toHsv } from './hsv.ts';

const SHEET = 'extensions/CCControlColourPickerSpriteSheet.plist';
/** From the panel's lower left corner to that of the ring, and to that of the disc. */
const RING_INSET = 8;
const DISC_INSET = 28;
/** From the edge of the ring's image to its dragger. */
const DRAGGER_INSET = 15;
/** Where the ring takes touches. */
const RING = { centreX: -10, inner: 59, outer: 80 };
/** From the disc's corner to the square in it over which the values change. */
const SQUARE_INSET = 35;

function addSprite(parent: Node, frameName: string, { x, y }: Point, anchor: number): Sprite {
  const frame = parent.engine.service(SpriteFrameCache).get(frameName);
  if (!frame) throw new Error(`a colour picker needs the sprite frame "${frameName}" of ${SHEET}`);
  const sprite = new Sprite(parent.engine, frame);
  sprite.setPosition(x, y);
  sprite.setAnchor(anchor, anchor);
  parent.addChild(sprite);
  return sprite;
}

/** A round area with a dragger. Its sprites are the children of another node. */
export abstract class RoundPicker extends Control<Record<'background' | 'overlay' | 'shadow' | 'slider', Sprite>> {
  /** The lower left corner of its background. */
  origin: Point = { x: 0, y: 0 };

  override setEnabled(enabled: boolean): void {
    super.setEnabled(enabled);
    if (this.parts.slider) this.parts.slider.opacity = opacityFor(enabled);
  }

  protected get centre(): Point & { radius: number } {
    const { width = 0, height = 0 } = this.parts.background?.boundingBox ?? {};
    return { x: this.origin.x + width / 2, y: this.origin.y + height / 2, radius: width / 2 };
  }

  /** Takes its value from a point of its own space. */
  protected abstract dragTo(location: Point): void;

  protected override touchBegan(touch: Touch): boolean {
    this.touchMoved(touch);
    return true;
  }

  protected override touchMoved(touch: Touch): void {
    if (!this.contains(touch)) return;
    this.dragTo(this.locationOf(touch));
    this.send(ControlEvent.VALUE_CHANGED);
  }
}

export class ControlHuePicker extends RoundPicker {
  private _hue = 0;

  init(parent: Node, origin: Point): this {
    this.origin = origin;
    this.setParts({ background: addSprite(parent, 'huePickerBackground.png', origin, 0) });
    this.setParts({ slider: addSprite(parent, 'colourPicker.png', { x: origin.x, y: this.centre.y }, 0.5) });
    return this;
  }

  /** In degrees. */
  get hue(): number {
    return this._hue;
  }
  set hue(hue: number) {
    const { x, y, radius } = this.centre;
    const [reach, angle] = [radius - DRAGGER_INSET, hue * RADIANS_PER_DEGREE];
    this._hue = hue;
    this.parts.slider?.setPosition(x - reach * Math.cos(angle), y - reach * Math.sin(angle));
  }

  override contains(touch: Touch): boolean {
    const { x, y } = this.locationOf(touch);
    const distance = Math.hypot(x - RING.centreX, y);
    return distance > RING.inner && distance < RING.outer;
  }

  protected dragTo({ x, y }: Point): void {
    const { centre } = this;
    this.hue = Math.atan2(y - centre.y, x - centre.x) / RADIANS_PER_DEGREE + 180;
  }
}

export class ControlSaturationBrightnessPicker extends RoundPicker {
  saturation = 0;
  brightness = 0;

  init(parent: Node, origin: Point): this {
    this.origin = origin;
    this.setParts({ background: addSprite(parent, 'colourPickerBackground.png', origin, 0) });
    this.setParts({ overlay: addSprite(parent, 'colourPickerOverlay.png', origin, 0) });
    this.setParts({ shadow: addSprite(parent, 'colourPickerShadow.png', origin, 0) });
    this.setParts({ slider: addSprite(parent, 'colourPicker.png', origin, 0.5) });
    return this;
  }

  showHue(hue: number): void {
    if (this.parts.background) this.parts.background.color = fromHsv({ hue, saturation: 1, brightness: 1 });
  }

  moveDragger({ saturation, brightness }: Hsv): void {
    const { x, y, side } = this.square;
    this.dragTo({ x: x + side * (1 - saturation), y: y + side * brightness });
  }

  override contains(touch: Touch): boolean {
    const [{ x, y }, { centre }] = [this.locationOf(touch), this];
    return Math.hypot(x - centre.x, y - centre.y) <= centre.radius;
  }

  protected dragTo(location: Point): void {
    const { centre, square } = this;
    const [across, up] = [location.x - centre.x, location.y - centre.y];
    const shrink = Math.min(1, centre.radius / Math.hypot(across, up));
    const [x, y] = [centre.x + across * shrink, centre.y + up * shrink];
    this.parts.slider?.setPosition(x, y);
    this.saturation = 1 - clamp(x - square.x, 0, square.side - 1) / square.side;
    this.brightness = clamp(y - square.y, 0, square.side) / square.side;
  }

  private get square(): Point & { side: number } {
    const side = Math.trunc((this.parts.background?.width ?? 0) / 2);
    return { x: this.origin.x + SQUARE_INSET, y: this.origin.y + SQUARE_INSET, side };
  }
}

/** A ring of hues around a disc of shades, centred on the control's origin. Its value is the node's colour. */
export class ControlColourPicker extends Control<{
  background: Sprite;
  ring: ControlHuePicker;
  disc: ControlSaturationBrightnessPicker;
}> {
  private hsv: Hsv = { hue: 0, saturation: 0, brightness: 0 };

  init(): this {
    const { engine } = this;
    const texture = engine.service(SpriteFrameCache).addAtlas(SHEET);
    if (!texture) throw new Error(`a colour picker needs ${SHEET} and its image`);
    const sheet = new SpriteBatchNode(engine, texture);
    this.addChild(sheet);
    const background = addSprite(sheet, 'menuColourPanelBackground.png', { x: 0, y: 0 }, 0.5);
    const inset = (by: number): Point => ({ x: by - background.width / 2, y: by - background.height / 2 });
    const [ring, disc] = [new ControlHuePicker(engine), new ControlSaturationBrightnessPicker(engine)];
    this.addChild(ring);
    this.addChild(disc);
    this.setParts({ background, ring, disc });
    ring.init(sheet, inset(RING_INSET)).onValueChanged = () => this.choose({ hue: ring.hue });
    disc.init(sheet, inset(DISC_INSET)).onValueChanged = () =>
      this.choose({ saturation: disc.saturation, brightness: disc.brightness });
    this.size = background.size;
    this.show(this.hsv);
    return this;
  }

  override get color(): Color {
    return super.color;
  }
  override set color(color: Color) {
    super.color = color;
    this.show(toHsv(color));
  }

  /** Changes the colour as a finger does. */
  choose(change: Partial<Hsv>): void {
    this.hsv = { ...this.hsv, ...change };
    super.color = fromHsv(this.hsv);
    this.parts.disc?.showHue(this.hsv.hue);
    this.send(ControlEvent.VALUE_CHANGED);
  }

  override setEnabled(enabled: boolean): void {
    super.setEnabled(enabled);
    this.parts.ring?.setEnabled(enabled);
    this.parts.disc?.setEnabled(enabled);
  }

  private show(hsv: Hsv): void {
    const { ring, disc } = this.parts;
    this.hsv = hsv;
    if (ring) ring.hue = hsv.hue;
    disc?.showHue(hsv.hue);
    disc?.moveDragger(hsv);
  }
}
