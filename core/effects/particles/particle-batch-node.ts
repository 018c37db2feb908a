import type { Engine } from '../../engine.ts';
import { swapRef } from '../../ref.ts';
import { type Blend, BLEND_NORMAL } from '../../render/blend.ts';
import type { Texture } from '../../render/texture.ts';
import { Node } from '../../scene/node.ts';
import { EffectNode } from '../effect-node.ts';

/** Particle systems batch without it. It is a parent whose blend its systems are drawn with. */
export class ParticleBatchNode extends Node {
  /** Its first child gives it this. */
  blend: Blend = BLEND_NORMAL;
  private _texture: Texture | undefined;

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

  override addChild(child: Node, localZ?: number): void {
    if (this.children.length === 0 && child instanceof EffectNode) this.blend = child.blend;
    super.addChild(child, localZ);
  }

  protected override dispose(): void {
    this.texture = undefined;
    super.dispose();
  }
}
