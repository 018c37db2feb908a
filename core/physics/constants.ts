/** Cocos's `PHYSICS_INFINITY`, the largest float. Unlike infinity, two bodies of this mass can still be solved. */
export const PHYSICS_INFINITY = 3.4028234663852886e38;
