import { Grid, TiledGrid } from '../../grids/grid.ts';
import { fadeTiles, shuffledTiles, splitTiles, TILE_FADES, turnOffTiles, turnPage } from '../../grids/shapes.ts';
import type { Color } from '../../math/color.ts';
import { clamp, lerp } from '../../math/geometry.ts';
import { Random } from '../../math/random.ts';
import type { ProgressShape, Placement } from './compositor.ts';
import type { TransitionStyle } from './transition-scene.ts';

/** Makes a style that turns one way for 1, and the other for -1. */
type Flip = (direction: number) => TransitionStyle;

const TILE_ROWS = 12;
/** The cells of a page along the longer side of the screen, and along the shorter. */
const [PAGE_LONG, PAGE_SHORT] = [16, 12];

/** How far `fraction` is through one of `parts` equal parts, counted from 0. */
const phaseOf = (fraction: number, part: number, parts: number): number => clamp(fraction * parts - part, 0, 1);

/** The origin goes in the first half, and the destination comes the opposite way in the second. */
function swap(placementOf: (progress: number) => Placement): TransitionStyle {
  return (view, t) => view.show(t < 0.5 ? view.origin : view.destination, placementOf(1 - Math.abs(2 * t - 1)));
}

export function fade(color: Color): TransitionStyle {
  return (view, t) => {
    view.show(t < 0.5 ? view.origin : view.destination);
    view.fillScreen(color, 1 - Math.abs(2 * t - 1));
  };
}

/** The destination comes in from the side (`x`, `y`). With `pushes`, the origin goes out before it. */
function slide(x: number, y: number, pushes: boolean): TransitionStyle {
  return (view, t) => {
    const progress = Math.sqrt(t);
    view.show(view.origin, pushes ? { x: -x * progress, y: -y * progress } : {});
    view.show(view.destination, { x: x * (1 - progress), y: y * (1 - progress) });
  };
}

/**
 * A card turning over, which shrinks to `minimum` as it turns. The origin is seen from the first azimuth, and the
 * destination from the second.
 */
function flip(azimuths: readonly [number, number], minimum: number): Flip {
  return (direction) => (view, t) => {
    const [scene, azimuth, turn] = t < 0.5 ? [view.origin, azimuths[0], t] : [view.destination, azimuths[1], t - 1];
    view.show(scene, {
      scaleX: lerp(1, minimum, 2 * Math.abs(turn)),
      orbit: { zenith: 180 * turn * direction, azimuth },
    });
  };
}

const jumpZoom: TransitionStyle = (view, t) => {
  const hop = (progress: number, from: number): Placement => {
    const phase = (2 * progress) % 1;
    return { x: from - progress, y: (phase * (1 - phase) * view.size.width) / view.size.height };
  };
  view.show(view.origin, { ...hop(phaseOf(t, 1, 4), 0), scaleX: 1 - phaseOf(t, 0, 4) / 2 });
  view.show(view.destination, { ...hop(phaseOf(t, 2, 4), 1), scaleX: 0.5 + phaseOf(t, 3, 4) / 2 });
};

/** The origin shrinks towards a third of the way across, and the destination grows from two thirds. */
const shrinkGrow: TransitionStyle = (view, t) => {
  const progress = Math.sqrt(t);
  view.show(view.origin, { scaleX: 1 - progress, x: -progress / 6 });
  view.show(view.destination, { scaleX: progress, x: (1 - progress) / 6 });
};

/** The origin, cut into near squares, lies over the destination. */
function tiled(shape: (grid: Grid, t: number) => void): TransitionStyle {
  return (view, t) => {
    const columns = clamp(Math.trunc((TILE_ROWS * view.size.width) / view.size.height), 1, 100);
    const grid = view.gridOf(TiledGrid, columns, TILE_ROWS);
    shape(grid, t);
    view.show(view.destination);
    if (t < 1) view.showOnGrid(view.origin, grid);
  };
}

/** Three strips go alternate ways, first off the screen and then back. */
function split(axis: 'x' | 'y'): TransitionStyle {
  return (view, t) => {
    const grid = axis === 'x' ? view.gridOf(TiledGrid, 1, 3) : view.gridOf(TiledGrid, 3, 1);
    splitTiles(grid, axis, view.size, (1 - Math.abs(2 * t - 1)) ** 3);
    view.showOnGrid(t < 0.5 ? view.origin : view.destination, grid);
  };
}

/** The origin's portion dwindles over the destination. */
function wipe(shape: Omit<ProgressShape, 'percent'>): TransitionStyle {
  return (view, t) => {
    view.show(view.destination);
    view.showProgress(view.origin, { ...shape, percent: 100 * (1 - t) });
  };
}

/** The origin turns over to the left, as a page does. `backwards`, the destination turns back from there. */
export function pageTurn(backwards: boolean): TransitionStyle {
  return (view, t) => {
    const isWide = view.size.width > view.size.height;
    const grid = isWide ? view.gridOf(Grid, PAGE_LONG, PAGE_SHORT) : view.gridOf(Grid, PAGE_SHORT, PAGE_LONG);
    grid.sortsByDepth = true;
    turnPage(grid, backwards ? 1 - t : t);
    view.show(backwards ? view.origin : view.destination);
    view.showOnGrid(backwards ? view.destination : view.origin, grid);
  };
}

/** By Cocos's names. */
export const TRANSITION_STYLES = {
  CrossFade: (view, t) => {
    view.show(view.destination);
    view.showOnGrid(view.origin, view.gridOf(Grid, 1, 1), 1 - t);
  },
  FadeTR: tiled((grid, t) => fadeTiles(grid, TILE_FADES.TR, t)),
  FadeBL: tiled((grid, t) => fadeTiles(grid, TILE_FADES.BL, t)),
  FadeUp: tiled((grid, t) => fadeTiles(grid, TILE_FADES.Up, t)),
  FadeDown: tiled((grid, t) => fadeTiles(grid, TILE_FADES.Down, t)),
  TurnOffTiles: tiled((grid, t) => turnOffTiles(grid, shuffledTiles(grid, new Random(0)), t)),
  SplitRows: split('x'),
  SplitCols: split('y'),
  ProgressRadialCCW: wipe({ kind: 'radial' }),
  ProgressRadialCW: wipe({ kind: 'radial', reversed: true }),
  ProgressHorizontal: wipe({ kind: 'bar', midpoint: { x: 1, y: 0 }, barChangeRate: { x: 1, y: 0 } }),
  ProgressVertical: wipe({ kind: 'bar', midpoint: { x: 0, y: 0 }, barChangeRate: { x: 0, y: 1 } }),
  ProgressOutIn: wipe({ kind: 'bar' }),
  ProgressInOut: (view, t) => {
    view.show(view.origin);
    view.showProgress(view.destination, { kind: 'bar', percent: 100 * t });
  },
  MoveInL: slide(-1, 0, false),
  MoveInR: slide(1, 0, false),
  MoveInT: slide(0, 1, false),
  MoveInB: slide(0, -1, false),
  SlideInL: slide(-1, 0, true),
  SlideInR: slide(1, 0, true),
  SlideInT: slide(0, 1, true),
  SlideInB: slide(0, -1, true),
  RotoZoom: swap((progress) => ({ scaleX: 1 - progress, rotation: 720 * progress })),
  JumpZoom: jumpZoom,
  ShrinkGrow: shrinkGrow,
} as const satisfies Record<string, TransitionStyle>;

export const FLIPS = {
  FlipX: flip([0, 0], 1),
  FlipY: flip([90, 90], 1),
  FlipAngular: flip([45, -45], 1),
  ZoomFlipX: flip([0, 0], 0.5),
  ZoomFlipY: flip([90, 90], 0.5),
  ZoomFlipAngular: flip([45, -45], 0.5),
} as const;
