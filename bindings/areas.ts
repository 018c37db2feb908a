import type { Declaration } from './tolua/declare.ts';

/**
 * Bindings that are downloaded apart from the engine. An area adds only whole names, and no member to a class outside
 * it, so a script cannot tell that one is missing unless it asks for one of its names.
 */
export interface Area {
  /** Matches, at the least, each global that it adds and each key that it adds to a table such as `cc`. */
  readonly names: RegExp;
  load(): Promise<readonly Declaration[]>;
}

/** By the names of their folders, which their chunks have too. */
export const AREAS = {
  ui: {
    names:
      /\b(?:ccui|Menu|ScrollView|TableView|Scale9Sprite|SCROLLVIEW|TABLEVIEW|TABLECELL|NUMBER_OF_CELLS|EDITBOX|KEYBOARD_RETURNTYPE)/,
    load: async () => (await import('./ui/index.ts')).uiBindings,
  },
  effects: {
    names:
      /\b(?:Particle|Transition|ProgressTimer|MotionStreak|Parallax|PARTICLE_|TRANSITION_|PROGRESS_|POSITION_TYPE_)/,
    load: async () => (await import('./effects/index.ts')).effectBindings,
  },
  tiles: {
    names: /\b(?:TMX|TileMapAtlas)/,
    load: async () => (await import('./tiles/index.ts')).tileBindings,
  },
  world: {
    names: /\b(?:NavGrid|FollowPath|Projectile|DepthLayer)/,
    load: async () => (await import('./world/index.ts')).worldBindings,
  },
} satisfies Record<string, Area>;
