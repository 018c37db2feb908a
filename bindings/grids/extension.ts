import { type Extension, prefixed } from '../extension.ts';

export const grids: Extension = {
  name: 'grids',
  title: 'the grid effects',
  classes: prefixed(
    'cc.',
    `NodeGrid AccelAmplitude AccelDeccelAmplitude DeccelAmplitude FadeOutBLTiles FadeOutDownTiles FadeOutTRTiles
    FadeOutUpTiles FlipX3D FlipY3D Grid3D Grid3DAction GridAction GridBase JumpTiles3D Lens3D Liquid PageTurn3D ReuseGrid
    Ripple3D Shaky3D ShakyTiles3D ShatteredTiles3D ShuffleTiles SplitCols SplitRows StopGrid TiledGrid3D TiledGrid3DAction
    TurnOffTiles Twirl Waves Waves3D WavesTiles3D`,
  ),
  load: async () => ({ globals: (await import('./index.ts')).gridBindings }),
};
