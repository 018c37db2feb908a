import { ProgressTimer } from '../../core/effects/progress-timer.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const sprite = t.object(Sprite);
const kind = t.enumeration('progress type', ['radial', 'bar']);

export const progressTimerClasses = [
  defineClass('cc.ProgressTimer', ProgressTimer, 'cc.Node', 'Shows a sector or a bar of a sprite.')
    .constructs(
      'create',
      'A radial timer at 0%; with nil, of an empty sprite.',
      [t.optional(sprite)],
      ({ engine }, shown) => new ProgressTimer(engine, shown ?? new Sprite(engine)),
    )
    .query('initWithSprite', 'Starts over as a radial timer of a sprite.', [sprite], t.boolean, (self, shown) => {
      self.sprite = shown;
      self.percent = 0;
      self.kind = 'radial';
      self.reversed = false;
      self.anchor = self.midpoint = { x: 0.5, y: 0.5 };
      self.barChangeRate = { x: 1, y: 1 };
      return true;
    })
    .mutates()
    .property('Percentage', 'How much shows, from 0 to 100.', t.number, 'percent')
    .property('Type', 'Radial or bar.', kind, 'kind')
    .property('Sprite', 'The sprite shown; setting it takes its size.', sprite, 'sprite')
    .property('Midpoint', 'The centre of the sector, or where the bar grows from.', t.point, 'midpoint')
    .property('BarChangeRate', 'How much of the width and height a bar grows by.', t.point, 'barChangeRate')
    .property('ReverseDirection', 'Sweeps anticlockwise, or shows what a bar leaves out.', t.boolean, 'reversed')
    .method('setReverseProgress', 'As setReverseDirection.', [t.boolean], (self, on) => (self.reversed = on)),

  defineNamespace('cc', 'The engine.').constants(numbered('RADIAL BAR', 'PROGRESS_TIMER_TYPE_')),
];
