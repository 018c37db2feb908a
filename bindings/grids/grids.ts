import { areaOf, checkGridSize, Grid, Grid3D, TiledGrid } from '../../core/grids/grid.ts';
import { NodeGrid } from '../../core/grids/node-grid.ts';
import type { Rect, Size } from '../../core/math/geometry.ts';
import { Texture } from '../../core/render/texture.ts';
import { Node } from '../../core/scene/node.ts';
import type { Binder } from '../tolua/binder.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const maybeRect = t.optional(t.rect);
const withTexture = [t.size, t.object(Texture), t.boolean, maybeRect] as const;
const FROM_SIZE = 'From its columns and rows, and the part of the screen that it covers.';
const FROM_TEXTURE = 'The same, upside down or not. It captures the screen in a texture of its own.';

function setFlipped(grid: Grid, flipped: boolean): void {
  if (flipped !== grid.flipped) Object.assign(grid, { flipped }).build();
}

function init(grid: Grid, { engine }: Binder, cells: Size, rect: Rect | undefined, flipped = false): true {
  const { size, rect: area, step } = new Grid(cells, areaOf(engine, rect));
  Object.assign(grid, { size, rect: area, step, flipped, active: false, reuseCount: 0 }).build();
  return true;
}

function defineGrid<T extends Grid>(
  name: string,
  type: new (size: Size, rect: Rect) => T,
  base: string,
  doc: string,
): ClassDeclaration<T> {
  const create = ({ engine }: Binder, size: Size, rect?: Rect): T => new type(size, areaOf(engine, rect));
  return defineClass(name, type, base, doc)
    .constructs('new', 'One of one cell.', [], (lua) => create(lua, { width: 1, height: 1 }))
    .constructs('create', FROM_SIZE, [t.size, maybeRect], create)
    .constructs('create', FROM_TEXTURE, withTexture, (lua, size, _, flipped, rect) =>
      Object.assign(create(lua, size, rect), { flipped }),
    );
}

export const gridClasses = [
  defineGrid('cc.GridBase', Grid, 'cc.Ref', 'The cells through which a cc.NodeGrid is shown.')
    .query('initWithSize', FROM_SIZE, [t.size, maybeRect], t.boolean, (self, size, rect, lua) =>
      init(self, lua, size, rect),
    )
    .mutates()
    .query('initWithSize', FROM_TEXTURE, withTexture, t.boolean, (self, size, _, flipped, rect, lua) =>
      init(self, lua, size, rect, flipped),
    )
    .mutates()
    .property('Active', 'Whether its node is shown through it.', t.boolean, 'active')
    .property('ReuseGrid', 'How many more grid actions go on from its shape.', t.integer, 'reuseCount')
    .method('reuse', 'Makes its present shape the one that effects start from.', [], (self) => self.reuse())
    .getter('GridSize', 'Its columns and rows.', t.size, 'size')
    .method(
      'setGridSize',
      'Sets them, for calculateVertexPoints.',
      [t.size],
      (self, to) => (self.size = checkGridSize(to)),
    )
    .property('GridRect', 'The part of the screen that it covers.', t.rect, 'rect')
    .property('Step', 'The size of a cell.', t.point, 'step')
    .getter('TextureFlipped', 'Whether it shows the screen upside down.', t.boolean, 'flipped')
    .method('setTextureFlipped', 'Sets that, and makes it flat.', [t.boolean], setFlipped)
    .method('calculateVertexPoints', 'Makes it flat, from its size, corner and step.', [], (self) => self.build()),

  defineGrid('cc.Grid3D', Grid3D, 'cc.GridBase', 'A grid whose cells stay joined.')
    .query(
      'getNeedDepthTestForBlit',
      'Whether nearer cells hide the others.',
      [],
      t.boolean,
      (self) => self.sortsByDepth,
    )
    .method('setNeedDepthTestForBlit', 'Sets that.', [t.boolean], (self, on) => (self.sortsByDepth = on)),

  defineGrid('cc.TiledGrid3D', TiledGrid, 'cc.GridBase', 'A grid of separate tiles.'),

  defineClass('cc.NodeGrid', NodeGrid, 'cc.Node', 'Runs grid actions on the picture of its descendants.')
    .constructs('create', 'For the whole screen, or a part of it.', [maybeRect], ({ engine }, gridRect) =>
      Object.assign(new NodeGrid(engine), gridRect && { gridRect }),
    )
    .property(
      'GridRect',
      'The part of the screen that its next grid covers; all zero is the whole.',
      t.rect,
      'gridRect',
    )
    .property('Grid', 'The grid of its last grid action, if any.', t.optional(t.object(Grid)), 'grid')
    .method('setTarget', 'Draws a node that is not its child too.', [t.optional(t.object(Node))], (self, target) => {
      self.ownedNode = target;
    }),
];
