import { TextureCache } from '../../core/assets/texture-cache.ts';
import { ParticleBatchNode } from '../../core/effects/particles/particle-batch-node.ts';
import { ParticleSystem } from '../../core/effects/particles/particle-system.ts';
import { removeChildAt } from '../members.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { texture } from './texture-members.ts';

export const particleBatchClasses = [
  defineClass(
    'cc.ParticleBatchNode',
    ParticleBatchNode,
    'cc.Node',
    'A parent with one blend. Systems batch without it.',
  )
    .constructs('create', 'From an image file; nil when it cannot be read.', [t.string], ({ engine }, file) => {
      const source = engine.service(TextureCache).load(file);
      return source && new ParticleBatchNode(engine, source);
    })
    .constructs(
      'createWithTexture',
      'From a texture.',
      [t.optional(texture)],
      ({ engine }, source) => new ParticleBatchNode(engine, source),
    )
    .constructs('new', 'One with no texture.', [], ({ engine }) => new ParticleBatchNode(engine, undefined))
    .query('initWithTexture', 'Takes a texture.', [texture], t.boolean, (self, source) =>
      Boolean((self.texture = source)),
    )
    .mutates()
    .query('initWithFile', 'The same from a file, and tells whether it could.', [t.string], t.boolean, (self, file) =>
      Boolean((self.texture = self.engine.service(TextureCache).load(file))),
    )
    .mutates()
    .method(
      'removeChildAtIndex',
      'Removes a system, counted from 0 in the order of drawing.',
      [t.integer, t.optional(t.boolean, true)],
      (self, index, cleanup) => removeChildAt(self, self.drawList, index, cleanup),
    )
    .property('Texture', 'That texture. Each system draws with its own.', t.optional(texture), 'texture')
    .property('BlendFunc', 'What its systems are drawn with; at first, that of the first.', t.blend, 'blend'),
  extendClass('cc.ParticleSystem', ParticleSystem).query(
    'getBatchNode',
    'Its parent, if that is a cc.ParticleBatchNode.',
    [],
    t.optional(t.object(ParticleBatchNode)),
    ({ parent }) => (parent instanceof ParticleBatchNode ? parent : undefined),
  ),
];
