import { Animate, FRAME_DISPLAYED } from '../../core/actions/animate.ts';
import { Animation } from '../../core/assets/animation.ts';
import { defineClass, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const animation = t.object(Animation);

export const animateClasses = [
  defineClass('cc.Animate', Animate, 'cc.ActionInterval', "Shows an animation's frames on a sprite.")
    .constructs('create', 'Plays an animation with the timing that it has now.', [animation], (_, played) => {
      return new Animate(played);
    })
    .getter('Animation', 'That animation.', animation, 'animation')
    .method('setAnimation', "Shows another's frames, in the same time.", [animation], (self, other) => self.play(other))
    .getter('CurrentFrameIndex', 'The frame last shown, from 0.', t.integer, 'frameIndex'),

  defineNamespace('cc', 'The engine.').constants({ ANIMATION_FRAME_DISPLAYED_NOTIFICATION: FRAME_DISPLAYED }),
];
