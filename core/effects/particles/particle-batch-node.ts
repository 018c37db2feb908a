import type { Engine } from '../../engine.ts';
import { swapRef } from '../../ref.ts';
import { type Blend, BLEND_NORMAL } from '../../render/blend.ts';
import type { Texture } from '../../render/texture.ts';
import { Node } from '../../scene/node.ts';
import { ParticleSystem } from './particle-system.ts';

/** Particle systems batch without it. It is a plain parent, with a texture that scripts give to its children. */
export class ParticleBatchNode extends Node {
  private _texture: Texture | undefined;
  private _blend = BLEND_NORMAL;

  constructor(engine: Engine, texture: Texture | undefined) {
    super(engine);
    this._texture = texture?.retain();
  }

  get texture(): Texture | undefined {
    return this._texture;
  }
  set texture(texture: Texture | undefined) {
    this._texture = swapRef(this._texture, texture);
  }

  /** Setting it changes the systems that are its children now. */
  get blend(): Blend {
    return this._blend;
  }
  set blend(blend: Blend) {
    this._blend = blend;
    for (const child of this.children) if (child instanceof ParticleSystem) child.blend = blend;
  }

  protected override dispose(): void {
    this.texture = undefined;
    super.dispose();
  }
}
