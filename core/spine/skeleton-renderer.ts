import type { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import { type Blend, BLEND_NORMAL } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Texture } from '../render/texture.ts';
import { Node } from '../scene/node.ts';
import type { Task } from '../time/scheduler.ts';
import type { Attachment } from './attachments.ts';
import { type DebugParts, drawDebug } from './debug-drawing.ts';
import type { SkeletonAsset } from './skeleton-asset.ts';
import { SkeletonCache } from './skeleton-cache.ts';
import { NONE } from './skeleton-data.ts';
import { boundsOf } from './skeleton-geometry.ts';
import { type LoadedSkeleton, SkeletonPainter, type SkeletonStyle } from './skeleton-painter.ts';
import { SkeletonReloader } from './skeleton-reloader.ts';
import { Skeleton } from './skeleton.ts';

/** In a warning about a name that a skeleton lacks. */
const MAX_LISTED_NAMES = 20;

/** A node that draws a skeleton as it is posed. It is never cached, so no change needs to invalidate it. */
export class SkeletonRenderer extends Node implements SkeletonStyle, DebugParts {
  loaded: LoadedSkeleton | undefined = undefined;
  timeScale = 1;
  blend: Blend = BLEND_NORMAL;
  twoColorTint = false;
  firstSlot = NONE;
  lastSlot = NONE;
  debugBones = false;
  debugSlots = false;
  debugMeshes = false;
  debugBounds = false;
  readonly painter = this.engine.service(SkeletonPainter);
  private task: Task | undefined = undefined;

  /** Throws if no skeleton has been loaded. */
  get content(): LoadedSkeleton {
    if (!this.loaded) throw new Error('the node has no skeleton; create it from a skeleton file and an atlas');
    return this.loaded;
  }

  /** A bad file gives a warning and `undefined`, and leaves the node as it was. */
  load(skeleton: string, atlas: string, scale: number): this | undefined {
    const found = this.engine.service(SkeletonCache).load(skeleton, atlas);
    if (found) this.show(found.asset, found.textures, scale);
    return found && this;
  }

  /** Shows another version of its skeleton, in the same skin and with the attachments that it has now. */
  reload(asset: SkeletonAsset, textures: readonly Texture[]): void {
    const { skeleton: old, scale } = this.content;
    const skeleton = this.show(asset, textures, scale);
    if (old.skin) this.setSkin(old.skin.name);
    const slots = new Map(asset.data.slots.map(({ name }, slot) => [name, slot]));
    old.data.slots.forEach(({ name, placeholder }, oldSlot) => {
      const [slot, shown] = [slots.get(name), old.attachments[oldSlot]];
      if (slot === undefined || shown === old.attachmentFor(placeholder)) return;
      const same = shown ? asset.data.slots[slot].placeholders.get(shown.name) : NONE;
      if (same !== undefined) skeleton.show(slot, same);
    });
  }

  /** Without a name, only the default skin is used. */
  setSkin(name: string | undefined): boolean {
    if (name && !this.content.asset.data.skins.has(name)) this.catchUp();
    const { skeleton } = this.content;
    const skin = name ? skeleton.data.skins.get(name) : undefined;
    if (name && !skin) return this.warnOfMissing('skin', name, skeleton.data.skins.keys());
    skeleton.setSkin(skin);
    return true;
  }

  /** Without a name, the slot shows nothing. */
  setAttachment(slotName: string, name: string | undefined): boolean {
    const { skeleton } = this.content;
    const { slots } = skeleton.data;
    const slot = slots.findIndex((each) => each.name === slotName);
    if (slot < 0)
      return this.warnOfMissing(
        'slot',
        slotName,
        slots.map((each) => each.name),
      );
    const attachment = name ? this.findAttachment(slotName, name) : undefined;
    if (name && !attachment) return this.warnOfMissing(`attachment in the slot "${slotName}" named`, name, []);
    skeleton.show(slot, attachment?.placeholder ?? NONE);
    return true;
  }

  /** What the skin has for a slot under a name. */
  findAttachment(slotName: string, name: string): Attachment | undefined {
    const { skeleton } = this.content;
    const slot = skeleton.data.slots.find((each) => each.name === slotName);
    return skeleton.attachmentFor(slot?.placeholders.get(name) ?? NONE);
  }

  findBone(name: string): number | undefined {
    const bone = this.content.skeleton.data.bones.findIndex((each) => each.name === name);
    return bone < 0 ? undefined : bone;
  }

  /** Around what it shows now, in its parent's space. */
  override get boundingBox(): Rect {
    return this.loaded
      ? this.toParentTransform().bounds(boundsOf(this.loaded, this.painter.skinner))
      : super.boundingBox;
  }

  /** Has `update` called in each frame, as it is whenever the node enters. */
  startUpdates(): void {
    if (this.task?.cancelled ?? true)
      this.task = this.engine.scheduler.schedule(this.update.bind(this), { target: this });
  }

  stopUpdates(): void {
    this.task?.cancel();
  }

  update(_seconds: number): void {
    this.loaded?.skeleton.poseChanged();
  }

  override enter(): void {
    this.startUpdates();
    super.enter();
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { loaded, painter } = this;
    if (!loaded) return;
    painter.draw(renderer, world, loaded, this);
    if (this.debugBones || this.debugSlots || this.debugMeshes || this.debugBounds) {
      drawDebug(renderer, world, loaded, this, painter.skinner);
    }
  }

  /** Returns false, for a caller that says whether it found the name. */
  warnOfMissing(kind: string, name: string, known: Iterable<string>): false {
    const names = [...known];
    const choices = names.length > 0 && names.length <= MAX_LISTED_NAMES ? `; it has ${names.join(', ')}` : '';
    this.engine.warn(`${this.content.asset.files.skeleton.slice(1)} has no ${kind} "${name}"${choices}`);
    return false;
  }

  /** New code runs before an update's art has been read, and may ask for what only the new skeleton has. */
  protected catchUp(): void {
    const { asset } = this.content;
    const found = this.engine.service(SkeletonCache).load(asset.files.skeleton, asset.files.atlas);
    if (found && found.asset.data !== asset.data) this.reload(found.asset, found.textures);
  }

  protected show(asset: SkeletonAsset, textures: readonly Texture[], scale: number): Skeleton {
    for (const texture of textures) texture.retain();
    this.unload();
    this.loaded = { asset, textures, scale, skeleton: new Skeleton(asset.solver) };
    this.engine.service(SkeletonReloader).nodes.add(this);
    return this.loaded.skeleton;
  }

  protected override dispose(): void {
    this.unload();
    super.dispose();
  }

  private unload(): void {
    for (const texture of this.loaded?.textures ?? []) texture.release();
    this.loaded = undefined;
    this.engine.service(SkeletonReloader).nodes.delete(this);
  }
}
