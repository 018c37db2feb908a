import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import type { EffectNode } from '../../core/effects/effect-node.ts';
import type { Engine } from '../../core/engine.ts';
import { Texture } from '../../core/render/texture.ts';
import { withBlend } from '../members.ts';
import type { ClassDeclaration } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

export const texture = t.object(Texture);

export function frameOf(engine: Engine, source: string | Texture): SpriteFrame | undefined {
  return typeof source === 'string' ? engine.service(SpriteFrameCache).forFile(source) : new SpriteFrame(source);
}

/** Adds the methods that set an effect's texture and blend mode. */
export function withTexture<T extends EffectNode>(declaration: ClassDeclaration<T>): ClassDeclaration<T> {
  return withBlend(declaration).method('setTexture', 'Sets the texture.', [t.optional(texture)], (self, source) => {
    self.frame = source && new SpriteFrame(source);
  });
}
