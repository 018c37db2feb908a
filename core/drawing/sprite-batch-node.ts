import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { type Blend, BLEND_NORMAL } from '../render/blend.ts';
import type { Texture } from '../render/texture.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import { Sprite } from '../scene/sprite.ts';

/** Sprites batch without it. It remains for what else it does: its blend and its shader apply to the sprites in it. */
export class SpriteBatchNode extends Node {
  override isGroup = true;
  private _texture: Texture;
  private sharedBlend: Blend | undefined = undefined;

  constructor(engine: Engine, texture: Texture) {
    super(engine);
    this._texture = texture.retain();
  }

  /** What scripts make its sprites from. */
  get texture(): Texture {
    return this._texture;
  }
  set texture(texture: Texture) {
    this._texture = swapRef(this._texture, texture);
  }

  get blend(): Blend {
    return this.sharedBlend ?? BLEND_NORMAL;
  }
  set blend(blend: Blend) {
    this.sharedBlend = blend;
    this.invalidate(Dirty.Appearance);
    spreadBlend(this, blend);
  }

  override addChild(child: Node, localZ?: number): void {
    super.addChild(child, localZ);
    if (this.sharedBlend !== undefined) spreadBlend(child, this.sharedBlend);
  }

  override get drawBounds(): Rect | undefined {
    return super.drawBounds;
  }

  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    renderer.shade(this.programState?.shadingAt(world) ?? 'plain', () => renderer.drawContents(this, world));
  }

  protected override dispose(): void {
    this._texture.release();
    super.dispose();
  }
}

function spreadBlend(node: Node, blend: Blend): void {
  if (node instanceof Sprite) node.blend = blend;
  for (const child of node.children) spreadBlend(child, blend);
}

/** The batch node that a sprite is in, directly or through other sprites. */
export function batchOf({ parent }: Node): SpriteBatchNode | undefined {
  return parent instanceof Sprite ? batchOf(parent) : parent instanceof SpriteBatchNode ? parent : undefined;
}

/** The sprites under a node, in the order in which they are drawn. */
export function spritesIn(node: Node): Sprite[] {
  const under = (children: readonly Node[]): Sprite[] => children.flatMap(spritesIn);
  const { drawList } = node;
  const own = node instanceof Sprite ? [node] : [];
  return [
    ...under(drawList.filter(({ localZ }) => localZ < 0)),
    ...own,
    ...under(drawList.filter(({ localZ }) => localZ >= 0)),
  ];
}
