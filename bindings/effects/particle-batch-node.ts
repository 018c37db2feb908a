import { TextureCache } from '../../core/assets/texture-cache.ts';
import { ParticleBatchNode } from '../../core/effects/particles/particle-batch-node.ts';
import { ParticleSystem } from '../../core/effects/particles/particle-system.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { texture } from './texture-members.ts';

export const particleBatchClasses = [
  defineClass('cc.ParticleBatchNode', ParticleBatchNode, 'cc.Node', 'A plain parent: systems batch without one.')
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
    .property('Texture', 'That texture. Each system draws with its own.', t.optional(texture), 'texture')
    .property('BlendFunc', 'The blend mode. Setting it changes the systems that are in it now.', t.blend, 'blend'),
  extendClass('cc.ParticleSystem', ParticleSystem).query(
    'getBatchNode',
    'Its parent, if that is a cc.ParticleBatchNode.',
    [],
    t.optional(t.object(ParticleBatchNode)),
    ({ parent }) => (parent instanceof ParticleBatchNode ? parent : undefined),
  ),
];
