import { ActionInterval } from '../../core/actions/action.ts';
import { AccelAmplitude, AccelDeccelAmplitude, DeccelAmplitude } from '../../core/grids/amplitude-actions.ts';
import { Grid3DAction, GridAction, ReuseGrid, StopGrid, TiledGrid3DAction } from '../../core/grids/grid-action.ts';
import { Grid } from '../../core/grids/grid.ts';
import { seconds } from '../actions/codecs.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const AMPLITUDE_ACTIONS = [
  ['AccelAmplitude', AccelAmplitude, 'grows from nothing'],
  ['DeccelAmplitude', DeccelAmplitude, 'dies away'],
  ['AccelDeccelAmplitude', AccelDeccelAmplitude, 'grows and dies away'],
] as const;

export const baseActionClasses = [
  defineClass<GridAction>('cc.GridAction', GridAction, 'cc.ActionInterval', 'An effect on a cc.NodeGrid.')
    .query('getGrid', 'A new grid like the one that it gave its target.', [], t.object(Grid), (self) => self.newGrid())
    .creates()
    .property('AmplitudeRate', 'Multiplies its amplitude, if it has one.', t.number, 'amplitudeRate'),
  defineClass<Grid3DAction>(
    'cc.Grid3DAction',
    Grid3DAction,
    'cc.GridAction',
    'An effect that bends the picture.',
  ).query(
    'getGridRect',
    'The part of the screen that it covers, once it has started.',
    [],
    t.optional(t.rect),
    (self) => self.grid?.rect,
  ),
  defineClass('cc.TiledGrid3DAction', TiledGrid3DAction, 'cc.GridAction', 'An effect that moves tiles of the picture.'),

  defineClass('cc.StopGrid', StopGrid, 'cc.ActionInstant', 'Shows a cc.NodeGrid without its grid again.')
    .constructs('create', 'The action.', [], () => new StopGrid())
    .constructs('new', 'The same.', [], () => new StopGrid()),
  defineClass('cc.ReuseGrid', ReuseGrid, 'cc.ActionInstant', 'Has the next effects go on from the shape of the last.')
    .constructs('create', 'For this many.', [t.integer], (_, times) => new ReuseGrid(times))
    .constructs('new', 'For none.', [], () => new ReuseGrid(0))
    .query('initWithTimes', 'Sets how many.', [t.integer], t.boolean, (self, times) =>
      Boolean(Object.assign(self, { times })),
    )
    .mutates(),

  ...AMPLITUDE_ACTIONS.map(([name, type, how]) =>
    defineClass<InstanceType<typeof type>>(
      `cc.${name}`,
      type,
      'cc.ActionInterval',
      `Plays an effect whose amplitude ${how}.`,
    )
      .constructs(
        'create',
        'From the effect and seconds.',
        [t.object(ActionInterval), seconds],
        (_, inner, time) => new type(inner, time),
      )
      .property('Rate', "The power of the amplitude's curve; 1 at first.", t.number, 'rate'),
  ),
];
