import type { Color } from '../../math/color.ts';
import { clamp, lerp } from '../../math/geometry.ts';
import { Random } from '../../math/random.ts';
import type { ProgressShape, Placement } from './compositor.ts';
import type { TransitionStyle } from './transition-scene.ts';

/** Makes a style that turns one way for 1, and the other for -1. */
type Flip = (direction: number) => TransitionStyle;

const TILE_ROWS = 12;
const PAGE_STRIPS = 96;
/** The radius of a page's curl, as a fraction of its width. */
const CURL = 0.08;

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
function tiled(placementOf: (t: number, column: number, row: number, columns: number) => Placement): TransitionStyle {
  return (view, t) => {
    const columns = clamp(Math.trunc((TILE_ROWS * view.size.width) / view.size.height), 1, 100);
    view.show(view.destination);
    if (t < 1) view.showTiles(columns, TILE_ROWS, (column, row) => placementOf(t, column, row, columns));
  };
}

/** The size of a tile, which dwindles fast once `behind` is less than `ahead`. */
const dwindled = (behind: number, ahead: number): number => (behind < ahead ? (behind / ahead) ** 6 : 1);

/** Three strips go alternate ways, first off the screen and then back. */
function split(inRows: boolean): TransitionStyle {
  return (view, t) => {
    const eased = t < 0.5 ? (2 * t) ** 3 : (2 - 2 * t) ** 3;
    const shift = (strip: number): number => (strip % 2 ? eased : -eased);
    const scene = t < 0.5 ? view.origin : view.destination;
    view.showTiles(
      inRows ? 1 : 3,
      inRows ? 3 : 1,
      (column, row) => (inRows ? { x: shift(row) } : { y: shift(column) }),
      scene,
    );
  };
}

/** The origin's portion dwindles over the destination. */
function wipe(shape: Omit<ProgressShape, 'percent'>): TransitionStyle {
  return (view, t) => {
    view.show(view.destination);
    view.showProgress(view.origin, { ...shape, percent: 100 * (1 - t) });
  };
}

/** The origin rolls off to the left, as a page does. `backwards`, the destination rolls in from there. */
export function pageTurn(backwards: boolean): TransitionStyle {
  return (view, t) => {
    const fold = lerp(1, -CURL, backwards ? 1 - t : t);
    const angleAt = (x: number): number => clamp((x - fold) / CURL, 0, Math.PI);
    const rolled = (x: number): number =>
      Math.min(x, fold) + CURL * Math.sin(angleAt(x)) - Math.max(0, x - fold - CURL * Math.PI);
    const placementOf = (strip: number): Placement => {
      const [from, to] = [strip, strip + 1].map((edge) => PAGE_STRIPS * rolled(edge / PAGE_STRIPS));
      const light = 1 - 0.4 * Math.sin(0.75 * angleAt(strip / PAGE_STRIPS));
      return { x: (from + to) / 2 - strip - 0.5, scaleX: to - from, scaleY: 1, light };
    };
    const [page, under] = backwards ? [view.destination, view.origin] : [view.origin, view.destination];
    view.show(under);
    view.showTiles(PAGE_STRIPS, 1, placementOf, page);
  };
}

/** By Cocos's names. */
export const TRANSITION_STYLES = {
  CrossFade: (view, t) => {
    view.show(view.destination);
    view.showTiles(1, 1, () => ({ opacity: 1 - t }));
  },
  FadeTR: tiled((t, x, y, columns) => ({ scaleX: dwindled(x + y, t * (columns + TILE_ROWS)) })),
  FadeBL: tiled((t, x, y, columns) => ({ scaleX: dwindled((1 - t) * (columns + TILE_ROWS), x + y) })),
  FadeUp: tiled((t, _, y) => ({ scaleY: dwindled(y, t * TILE_ROWS) })),
  FadeDown: tiled((t, _, y) => ({ scaleY: dwindled((1 - t) * TILE_ROWS, y || 0.1) })),
  TurnOffTiles: tiled((t, x, y) => ({ scaleX: Number(new Random(1e3 * x + 1e6 * y).next() >= t) })),
  SplitRows: split(true),
  SplitCols: split(false),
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
