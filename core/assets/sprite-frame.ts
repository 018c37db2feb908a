import { intersectRects, type Point, type Rect, type Size } from '../math/geometry.ts';
import { Resource, swapRef } from '../ref.ts';
import type { Texture } from '../render/texture.ts';

/** Where a picture lies in its texture. Lengths are in points. */
export interface FrameLayout {
  /** From the texture's upper left, with the width and height that it has upright. */
  readonly rect: Rect;
  /** Whether it is stored turned a quarter clockwise. */
  readonly rotated?: boolean;
  /** From the centre of the untrimmed picture to the centre of `rect`, with y up. */
  readonly offset?: Point;
  /** The size before transparent edges were trimmed. */
  readonly originalSize?: Size;
}

/** Something that shows a frame, and must follow when the frame changes. */
export interface FrameWatcher {
  /** Its index in the frame's list of watchers, so that removing it needs no search. It watches one frame at a time. */
  watchIndex: number;
  /** @param before The frame's untrimmed size until now. */
  frameChanged(before: Size): void;
}

/** Where a frame was read from, so that it can be read again after an update. */
export type FrameOrigin =
  | { readonly kind: 'atlas'; readonly atlas: LoadedAtlas; readonly name: string }
  | { readonly kind: 'packed'; readonly path: string };

/** An atlas plist whose frames have been added. */
export interface LoadedAtlas {
  readonly path: string;
  /** What the plist calls its image; `undefined` when the script chose the image. */
  textureName: string | undefined;
  /** The image's key in the texture cache. */
  texturePath: string;
  names: readonly string[];
}

/** A picture in a texture, which it retains while it is retained itself. */
export class SpriteFrame extends Resource {
  /** The anchor that a sprite takes on with this frame, if any. */
  anchor: Point | undefined = undefined;
  /** The part that stretches when it is nine-sliced, if it names one. */
  centerRect: Rect | undefined = undefined;
  /**
   * Of a frame that was packed as a polygon, whose rectangle may hold parts of its neighbours: three corners for each
   * triangle, as fractions of the stored part, with y up.
   */
  triangles: readonly Point[] | undefined = undefined;
  /** Four pairs, in the order of a quad's corners. A change replaces the array, so the same array is the same picture. */
  uv!: Float32Array;
  layout!: Required<FrameLayout>;
  // The untrimmed size, and the edges of the stored part within it.
  width = 0;
  height = 0;
  left = 0;
  bottom = 0;
  right = 0;
  top = 0;

  origin: FrameOrigin | undefined = undefined;
  /** Whether it serves all that show one image file. It must then not be edited, or reach a script. */
  isShared = false;
  watchIndex = 0;
  /** What it follows: its whole texture, or part of another frame, as that was at `revision`. */
  private source: 'texture' | { readonly frame: SpriteFrame; readonly part: Rect; revision: number } | undefined;
  private readonly watchers: FrameWatcher[] = [];
  private revision = 0;
  /** The texture's size in pixels when `uv` was worked out. */
  private pixelWidth = 0;
  private pixelHeight = 0;

  /** @param layout By default, the whole texture. */
  constructor(
    public texture: Texture,
    layout?: FrameLayout,
  ) {
    super();
    this.source = layout ? undefined : 'texture';
    this.setLayout(texture, layout ?? wholeOf(texture));
  }

  /** Changes the picture, also on the sprites that show it. Without a layout, it is the whole texture. */
  update(texture: Texture, layout?: FrameLayout): void {
    if (this.referenceCount > 0) this.releaseSource();
    this.source = layout ? undefined : 'texture';
    this.setLayout(texture, layout ?? wholeOf(texture));
  }

  /** What shows it, and the frames cropped from it. */
  get followers(): FrameWatcher[] {
    return [...this.watchers];
  }

  watch(watcher: FrameWatcher): void {
    watcher.watchIndex = this.watchers.push(watcher) - 1;
  }

  unwatch(watcher: FrameWatcher): void {
    const { watchers } = this;
    const index = watcher.watchIndex;
    if (watchers[index] !== watcher) return;
    const last = watchers.pop() as FrameWatcher;
    if (last === watcher) return;
    watchers[index] = last;
    last.watchIndex = index;
  }

  /** Follows a change in the size of its texture, or in the frame that it was cropped from. */
  frameChanged(): void {
    const { source, texture } = this;
    if (typeof source === 'object' && source.revision !== source.frame.revision) {
      source.revision = source.frame.revision;
      this.setLayout(source.frame.texture, source.frame.layoutOf(source.part));
    } else if (texture.pixelWidth !== this.pixelWidth || texture.pixelHeight !== this.pixelHeight) {
      this.setLayout(texture, source === 'texture' ? wholeOf(texture) : this.layout);
    }
  }

  clone(): SpriteFrame {
    const followsTexture = this.isShared && this.source === 'texture';
    const copy = new SpriteFrame(this.texture, followsTexture ? undefined : this.layout);
    copy.anchor = this.anchor;
    copy.centerRect = this.centerRect;
    copy.triangles = this.triangles;
    copy.origin = this.origin;
    return copy;
  }

  /** A frame of part of this one. `part` is measured from the upper left of the untrimmed picture. */
  cropped(part: Rect): SpriteFrame {
    const crop = new SpriteFrame(this.texture, this.layoutOf(part));
    crop.source = { frame: this, part, revision: this.revision };
    return crop;
  }

  get croppedFrom(): SpriteFrame | undefined {
    return typeof this.source === 'object' ? this.source.frame : undefined;
  }

  /** The frame that stands for a whole image file in an atlas, if this is one or is cropped from one. */
  get packedImage(): SpriteFrame | undefined {
    if (typeof this.source === 'object') return this.source.frame.packedImage;
    return this.origin?.kind === 'packed' ? this : undefined;
  }

  /** The layout as a script expects it: for a packed image, the one that it would have in the loose file. */
  get looseLayout(): Required<FrameLayout> {
    if (!this.packedImage) return this.layout;
    const { originalSize } = this.layout;
    const rect = typeof this.source === 'object' ? this.source.part : { x: 0, y: 0, ...originalSize };
    return { rect, rotated: false, offset: { x: 0, y: 0 }, originalSize };
  }

  private setLayout(
    texture: Texture,
    { rect, rotated = false, offset = { x: 0, y: 0 }, originalSize = rect }: FrameLayout,
  ): void {
    const before = this.layout as Required<FrameLayout> | undefined;
    if (this.referenceCount > 0 && texture !== this.texture) {
      this.texture.frames.delete(this);
      swapRef(this.texture, texture).frames.add(this);
    }
    this.texture = texture;
    this.pixelWidth = texture.pixelWidth;
    this.pixelHeight = texture.pixelHeight;
    this.revision++;
    this.width = originalSize.width;
    this.height = originalSize.height;
    this.layout = { rect, rotated, offset, originalSize: { width: this.width, height: this.height } };
    this.left = offset.x + (this.width - rect.width) / 2;
    this.bottom = offset.y + (this.height - rect.height) / 2;
    this.right = this.left + rect.width;
    this.top = this.bottom + rect.height;

    const { width, height } = texture.size;
    const [u0, v0] = [rect.x / width, rect.y / height];
    const u1 = u0 + (rotated ? rect.height : rect.width) / width;
    const v1 = v0 + (rotated ? rect.width : rect.height) / height;
    this.uv = new Float32Array(rotated ? [u0, v0, u0, v1, u1, v1, u1, v0] : [u0, v1, u1, v1, u1, v0, u0, v0]);
    if (before) for (const watcher of this.followers) watcher.frameChanged(before.originalSize);
  }

  private layoutOf(part: Rect): FrameLayout {
    const { rect, rotated } = this.layout;
    const stored = { x: this.left, y: this.height - this.top, width: rect.width, height: rect.height };
    // A whole texture may be sampled past its edges, to repeat it; a frame in an atlas has neighbours there.
    const { width, height } = this.texture.size;
    const whole =
      !rotated && rect.width === width && rect.height === height && this.width === width && this.height === height;
    const kept = whole ? part : intersectRects(part, stored);
    const [across, down] = [kept.x - stored.x, kept.y - stored.y];
    const x = rect.x + (rotated ? rect.height - down - kept.height : across);
    const y = rect.y + (rotated ? across : down);
    const offset = {
      x: kept.x - part.x + (kept.width - part.width) / 2,
      y: part.y - kept.y + (part.height - kept.height) / 2,
    };
    return { rect: { ...kept, x, y }, rotated, offset, originalSize: part };
  }

  protected override acquire(): void {
    if (typeof this.source === 'object') this.source.frame.retain().watch(this);
    this.frameChanged();
    this.texture.retain().frames.add(this);
  }

  protected override dispose(): void {
    this.releaseSource();
    this.texture.frames.delete(this);
    this.texture.release();
  }

  private releaseSource(): void {
    if (typeof this.source !== 'object') return;
    this.source.frame.unwatch(this);
    this.source.frame.release();
  }
}

function wholeOf(texture: Texture): FrameLayout {
  return { rect: { x: 0, y: 0, ...texture.size } };
}
