import { ControlSwitch } from '../../core/controls/control-switch.ts';
import { Node } from '../../core/scene/node.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import * as t from '../tolua/types.ts';
import { defineControl, touch, withInit } from './control.ts';

const sprite = t.object(Sprite);
const label = t.optional(t.object(Node));

export const switchClass = defineControl('cc.ControlSwitch', ControlSwitch, 'On or off, with a thumb that slides.')
  .getter('On', 'Whether it is on, as it is at first.', t.boolean, 'on')
  .method(
    'setOn',
    'Sets that, at once or animated, and sends VALUE_CHANGED.',
    [t.boolean, t.optional(t.boolean, false)],
    (self, on, animated) => self.setOn(on, animated),
  )
  .query('hasMoved', 'Whether the last finger on it moved.', [], t.boolean, (self) => self.moved)
  .query('locationFromTouch', 'Where a touch is in its own space.', [touch], t.point, (self, at) =>
    self.locationOf(at),
  );

withInit(
  switchClass,
  'initWithMaskSprite',
  'From the mask, the on side, the off side and the thumb, and the labels of the two sides.',
  [sprite, sprite, sprite, sprite, label, label],
  (self, ...parts) => self.init(...parts),
);
