import type { StandInKind } from '../check/stand-ins.ts';

/**
 * One statement of `port/natives.lua`. Two kinds are the real thing, and need no porting: a `constant` that the C++
 * gives, and a `library` of the engine's that the C++ opens.
 */
export interface StandIn {
  readonly kind: StandInKind | 'constant' | 'library';
  readonly name: string;
  /** In Lua: what it gives, the base of a class, or the call that sets up a library. */
  readonly argument?: string;
  /** Where scripts use it, as `path:line`. */
  readonly places: readonly string[];
  /** Where the C++ registers it. */
  readonly source?: string;
  /** Whether it is a part of Cocos that the engine lacks, and not the game's own. */
  readonly isEngine?: boolean;
  /** Whether the project has C++ of its own, which does not register it. */
  readonly isUnconfirmed?: boolean;
}
