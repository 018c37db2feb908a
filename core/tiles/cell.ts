/** The bits of a cell above its tile's number. The diagonal flip comes first. */
export const Flip = { Horizontal: 0x80000000, Vertical: 0x40000000, Diagonal: 0x20000000 } as const;

/** Tiled's fourth bit, which turns a hexagon by 120 degrees. Cocos has no name for it. */
export const HEX_TURN = 0x10000000;

export const gidOf = (cell: number): number => cell & 0x0fffffff;
export const flipsOf = (cell: number): number => (cell & 0xe0000000) >>> 0;
/** All four bits. */
export const flagsOf = (cell: number): number => (cell & 0xf0000000) >>> 0;
