import type { SpriteFrame } from '../assets/sprite-frame.ts';
import { Affine } from '../math/affine.ts';
import { clamp, type Rect, type Size } from '../math/geometry.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Shading } from '../render/shading.ts';
import { Dirty } from '../scene/dirty.ts';
import { Sprite } from '../scene/sprite.ts';
import type { ProgramState } from '../shaders/program.ts';
import type { Margin } from './layout/layout-parameter.ts';
import { isNinePatch, markedCentre, withoutBorder } from './nine-patch.ts';
import { nineSlice, type Slice } from '../assets/nine-slice.ts';

/** As cap insets, it stands for what a `.9.png` marks, or else the middle third. */
export const NO_INSETS: Rect = Object.freeze({ x: 0, y: 0, width: 0, height: 0 });

type Fill = 'slice' | 'stretch' | 'centre';

/** The slices, and all that they were cut from. */
interface SliceCache extends Size {
  readonly slices: readonly Slice[];
  readonly layout: object;
  readonly textureVersion: number;
  readonly capInsets: Rect;
  readonly flippedX: boolean;
  readonly flippedY: boolean;
}

/** A sprite whose corners keep their size while its middle stretches. Without a frame it draws nothing. */
export class Scale9Sprite extends Sprite {
  private _capInsets = NO_INSETS;
  private _fill: Fill = 'slice';
  private _gray = false;
  private sliceCache: SliceCache | undefined = undefined;

  /** The part that stretches, from the upper left of the untrimmed image. Replace the object to change it. */
  get capInsets(): Rect {
    return this._capInsets;
  }
  set capInsets(capInsets: Rect) {
    const { width, height } = this.originalSize;
    const fits =
      !this.frame ||
      (capInsets.x <= width && capInsets.y <= height && capInsets.width <= width && capInsets.height <= height);
    // These are Cocos's replacements for lengths that are too large.
    this.exactInsets = fits
      ? capInsets
      : {
          x: capInsets.x > width ? 0 : capInsets.x,
          y: capInsets.y > height ? 0 : capInsets.y,
          width: capInsets.width > width ? 1 : capInsets.width,
          height: capInsets.height > height ? 1 : capInsets.height,
        };
  }

  /** The same, but setting it does not fit it to the image. */
  get exactInsets(): Rect {
    return this._capInsets;
  }
  set exactInsets(insets: Rect) {
    this._capInsets = insets;
    this.invalidate(Dirty.Appearance);
  }

  /** How the image fills the box: in nine slices, stretched whole, or in the middle at its own size. */
  get fill(): Fill {
    return this._fill;
  }
  set fill(fill: Fill) {
    this._fill = fill;
    this.invalidate(Dirty.Appearance);
  }

  /** Whether it is drawn in grayscale. */
  get gray(): boolean {
    return this._gray;
  }
  set gray(gray: boolean) {
    this._gray = gray;
    this.invalidate(Dirty.Appearance);
  }

  override get frame(): SpriteFrame | undefined {
    return super.frame;
  }
  override set frame(frame: SpriteFrame | undefined) {
    super.frame = frame && isNinePatch(frame) ? withoutBorder(frame) : frame;
  }

  /** Of the untrimmed image. */
  get originalSize(): Size {
    return { width: this.frame?.width ?? 0, height: this.frame?.height ?? 0 };
  }

  /** The cap insets in force. They may reach past the image. */
  get centre(): Rect {
    const { width, height } = this.originalSize;
    const given = this.capInsets;
    if (!given.x && !given.y && !given.width && !given.height) {
      const bordered = this.frame?.croppedFrom;
      const marked = bordered && isNinePatch(bordered) ? markedCentre(bordered) : undefined;
      return marked ?? { x: width / 3, y: height / 3, width: width / 3, height: height / 3 };
    }
    return given;
  }

  /** The lengths of the four sides that do not stretch. */
  get caps(): Margin {
    const { x: left, y: top, width, height } = this.centre;
    const { originalSize } = this;
    return { left, top, right: originalSize.width - left - width, bottom: originalSize.height - top - height };
  }
  set caps({ left, top, right, bottom }: Margin) {
    const { width, height } = this.originalSize;
    this.capInsets = { x: left, y: top, width: width - left - right, height: height - top - bottom };
  }

  override get drawBounds(): Rect | undefined {
    return this._fill === 'stretch' ? super.drawBounds : this._fill === 'slice' ? this.ownRect : undefined;
  }

  protected override get drawsAsSprite(): boolean {
    const { prototype } = Scale9Sprite;
    const isPlain = this._fill === 'stretch' && !this._gray && this.frame !== undefined && !this.inheritedShader;
    return isPlain && this.draw === prototype.draw && this.paint === prototype.paint;
  }

  /** A widget draws nothing itself, so a shader given to it is meant for its images. */
  private get inheritedShader(): ProgramState | undefined {
    return this.isProtected && !this.programState ? this.parent?.programState : undefined;
  }

  override draw(renderer: Renderer, world: Affine): void {
    const shading = this.gray ? 'grey' : this.inheritedShader?.shadingAt(world);
    if (shading) this.paintShaded(renderer, world, shading);
    else this.paint(renderer, world);
  }

  /** Apart from `draw`, where a closure would cost every image an allocation. */
  private paintShaded(renderer: Renderer, world: Affine, shading: Shading): void {
    renderer.shade(shading, () => this.paint(renderer, world));
  }

  protected paint(renderer: Renderer, world: Affine): void {
    const { frame, blend, tint } = this;
    if (!frame) return;
    if (this.fill === 'stretch') return super.draw(renderer, world);
    if (this.fill === 'centre') return this.drawCentred(renderer, world, frame);
    if (!this.sliceCache && !renderer.isInView(world, this.ownRect)) return;
    for (const slice of this.slicesOf(frame)) renderer.spriteRect(frame.texture, blend, world, slice, slice.uv, tint);
  }

  private drawCentred(renderer: Renderer, world: Affine, frame: SpriteFrame): void {
    const [x, y] = [frame.width / this.width, frame.height / this.height];
    const corner = world.apply({ x: (this.width - frame.width) / 2, y: (this.height - frame.height) / 2 });
    super.draw(renderer, new Affine().set(world.a * x, world.b * x, world.c * y, world.d * y, corner.x, corner.y));
  }

  private slicesOf(frame: SpriteFrame): readonly Slice[] {
    const { sliceCache, capInsets, width, height, flippedX, flippedY } = this;
    const { layout } = frame;
    const textureVersion = frame.texture.version;
    const sameImage =
      sliceCache?.layout === layout &&
      sliceCache.textureVersion === textureVersion &&
      sliceCache.capInsets === capInsets;
    const sameBox = sliceCache?.width === width && sliceCache.height === height;
    if (sameImage && sameBox && sliceCache.flippedX === flippedX && sliceCache.flippedY === flippedY)
      return sliceCache.slices;
    const { centre } = this;
    const [x, y] = [clamp(centre.x, 0, frame.width), clamp(centre.y, 0, frame.height)];
    const [right, bottom] = [
      clamp(centre.x + centre.width, x, frame.width),
      clamp(centre.y + centre.height, y, frame.height),
    ];
    const slices = nineSlice(frame, { x, y, width: right - x, height: bottom - y }, this);
    this.sliceCache = { slices, layout, textureVersion, capInsets, width, height, flippedX, flippedY };
    return slices;
  }
}
