import * as bending from '../../core/grids/bending-actions.ts';
import { type GridAction, Grid3DAction, type TiledGrid3DAction } from '../../core/grids/grid-action.ts';
import { hideTile, shrinkTile } from '../../core/grids/shapes.ts';
import * as tiles from '../../core/grids/tile-actions.ts';
import type { Point, Size } from '../../core/math/geometry.ts';
import { seconds } from '../actions/codecs.ts';
import { delegateProperties } from '../members.ts';
import type { Codec } from '../tolua/codec.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { boolean, integer, number, point } = t;
const ONE_CELL: Size = { width: 1, height: 1 };

type Effect<T extends GridAction> = new (duration: number, gridSize: Size, settings: T['settings']) => T;

interface Signature<T extends GridAction> {
  /** The arguments after the grid's size, in order. */
  readonly settings?: { readonly [K in keyof T['settings']]: Codec<T['settings'][K]> };
  /** How the grid's size is given. Without an argument for it, the grid is one cell. */
  readonly size?: Codec<Size> | 'none';
  readonly base?: string;
}

/** Declares `create`, and `new` with the `initWithDuration` that takes the same arguments. */
function effect<T extends GridAction>(
  name: string,
  doc: string,
  type: Effect<T>,
  signature: NoInfer<Signature<T>> = {},
): ClassDeclaration<T> {
  const { size = t.size, base = type.prototype instanceof Grid3DAction ? 'Grid3DAction' : 'TiledGrid3DAction' } =
    signature;
  const fields = Object.entries<Codec<unknown>>(signature.settings ?? {});
  const args = [seconds, ...(size === 'none' ? [] : [size]), ...fields.map(([, codec]) => codec)];
  const make = ([duration, ...rest]: readonly unknown[]): T => {
    const gridSize = size === 'none' ? ONE_CELL : (rest.shift() as Size);
    return new type(duration as number, gridSize, Object.fromEntries(fields.map(([key], i) => [key, rest[i]])));
  };
  const blank = (codec: unknown): unknown => (codec === size ? ONE_CELL : codec === point ? { x: 0, y: 0 } : 0);
  const from = ['From seconds', ...(size === 'none' ? [] : ['the cells']), ...fields.map(([key]) => key)].join(', ');
  return defineClass(`cc.${name}`, type, `cc.${base}`, doc)
    .constructs('create', `${from}.`, args, (_, ...values) => make(values))
    .constructs('new', 'One for initWithDuration.', [], () => make(args.map(blank)))
    .query('initWithDuration', `${from}.`, args, boolean, (self, ...values) => {
      const { duration, gridSize, settings } = make(values);
      return Boolean(Object.assign(self, { duration, gridSize, settings }));
    })
    .mutates();
}

function withAmplitude<T extends GridAction<bending.Wave>>(declaration: ClassDeclaration<T>): ClassDeclaration<T> {
  const property = delegateProperties(declaration, (self): bending.Wave => self.settings);
  property('Amplitude', 'How far it moves the picture.', number, 'amplitude');
  return declaration;
}

function withPosition<T extends GridAction<{ position: Point }>>(
  declaration: ClassDeclaration<T>,
): ClassDeclaration<T> {
  const property = delegateProperties(declaration, (self): { position: Point } => self.settings);
  property('Position', 'Its centre on the screen.', point, 'position');
  return declaration;
}

const cell = t.record<Point>('cc.Point', { x: integer, y: integer });
const cellAsSize = t.record<Size>('cc.Size', { width: integer, height: integer });

function withTileSwitches<T extends TiledGrid3DAction>(declaration: ClassDeclaration<T>): ClassDeclaration<T> {
  return declaration
    .method('turnOnTile', 'Shows a tile whole.', [cell], (self, { x, y }) => self.tiles.moveTile(x, y, () => {}))
    .method('turnOffTile', 'Hides a tile.', [cell], (self, { x, y }) => self.tiles.moveTile(x, y, hideTile));
}

const wave = { waves: integer, amplitude: number };
const shake = { settings: { range: integer, shakesZ: boolean } };
const rows = t.mapped(
  integer,
  (height): Size => ({ width: 1, height }),
  ({ height }) => height,
);
const columns = t.mapped(
  integer,
  (width): Size => ({ width, height: 1 }),
  ({ width }) => width,
);

export const effectClasses = [
  effect('Shaky3D', 'Shakes the picture.', bending.Shaky3D, shake),
  withAmplitude(effect('Waves3D', 'Waves that stand out of the screen.', bending.Waves3D, { settings: wave })),
  withAmplitude(effect('Liquid', 'Waves within fixed edges.', bending.Liquid, { settings: wave })),
  withAmplitude(
    effect('Waves', 'Waves along one axis or both.', bending.Waves, {
      settings: { ...wave, horizontal: boolean, vertical: boolean },
    }),
  ),
  withPosition(
    withAmplitude(
      effect('Ripple3D', 'Rings around a point.', bending.Ripple3D, {
        settings: { position: point, radius: number, ...wave },
      }),
    ),
  ),
  withPosition(
    withAmplitude(effect('Twirl', 'Twists about a point.', bending.Twirl, { settings: { position: point, ...wave } })),
  ),
  withPosition(
    effect('Lens3D', 'A bulge around a point.', bending.Lens3D, { settings: { position: point, radius: number } }),
  )
    .property('LensEffect', 'How strong it is; 0.7 at first.', number, 'strength')
    .method('setConcave', 'Whether it is a hollow.', [boolean], (self, on) => (self.settings.concave = on)),
  effect('FlipX3D', 'Turns the picture over from left to right.', bending.FlipX3D, { size: 'none' })
    .query(
      'initWithSize',
      'From a size, which must be 1 by 1, and seconds.',
      [t.size, seconds],
      boolean,
      (self, size, duration) => {
        return size.width === 1 && size.height === 1 && Boolean(Object.assign(self, { duration }));
      },
    )
    .mutates(),
  effect('FlipY3D', 'Turns the picture over from bottom to top.', bending.FlipY3D, { size: 'none', base: 'FlipX3D' }),
  effect('PageTurn3D', 'Turns the picture as a page.', bending.PageTurn3D),

  effect('ShakyTiles3D', 'Shakes each tile.', tiles.ShakyTiles3D, shake),
  effect('ShatteredTiles3D', 'Shakes each tile once.', tiles.ShatteredTiles3D, shake),
  effect('ShuffleTiles', "Moves each tile to another's place.", tiles.ShuffleTiles, {
    settings: { seed: integer },
  }).query(
    'getDelta',
    'How many columns and rows a tile moves, once it has started.',
    [cellAsSize],
    t.size,
    (self, { width, height }) => {
      const { x, y } = self.moveOf(width, height);
      return { width: x, height: y };
    },
  ),
  withTileSwitches(
    effect('TurnOffTiles', 'Hides the tiles one by one.', tiles.TurnOffTiles, {
      settings: { seed: t.optional(integer, 0) },
    }),
  ),
  withTileSwitches(effect('FadeOutTRTiles', 'Shrinks tiles away, towards the top right.', tiles.FadeOutTRTiles))
    .query('testFunc', 'The size of a tile at a fraction of the time.', [t.size, number], number, (self, tile, time) =>
      self.fade.sizeOf(self.gridSize, tile.width, tile.height, time),
    )
    .method('transformTile', 'Shrinks a tile to a fraction of its size.', [cell, number], (self, { x, y }, size) =>
      self.tiles.moveTile(
        x,
        y,
        shrinkTile(self.tiles, self.fade, () => size),
      ),
    ),
  effect('FadeOutBLTiles', 'The same, towards the bottom left.', tiles.FadeOutBLTiles, { base: 'FadeOutTRTiles' }),
  effect('FadeOutUpTiles', 'Flattens tiles away, upwards.', tiles.FadeOutUpTiles, { base: 'FadeOutTRTiles' }),
  effect('FadeOutDownTiles', 'The same, downwards.', tiles.FadeOutDownTiles, { base: 'FadeOutUpTiles' }),
  withAmplitude(effect('WavesTiles3D', 'Lifts tiles in waves.', tiles.WavesTiles3D, { settings: wave })),
  withAmplitude(effect('JumpTiles3D', 'Lifts alternate tiles in turns.', tiles.JumpTiles3D, { settings: wave })),
  effect('SplitRows', 'Slides rows off the screen, alternate ways.', tiles.SplitRows, { size: rows }),
  effect('SplitCols', 'The same, for columns.', tiles.SplitCols, { size: columns }),
];
