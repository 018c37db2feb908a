import { Node } from '../../core/scene/node.ts';
import { DepthLayer } from '../../core/world/depth-layer.ts';
import { FollowPath } from '../../core/world/follow-path.ts';
import { NavGrid } from '../../core/world/nav-grid.ts';
import { Polyline } from '../../core/world/polyline.ts';
import { Projectile } from '../../core/world/projectile.ts';
import { type Declaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const node = t.object(Node);
const cell = [t.integer, t.integer] as const;
const ends = [t.point, t.point] as const;
const path = t.list(t.point);
const cellSize = t.optional(t.number, 1);

const gridClass = defineClass('cc.NavGrid', NavGrid, undefined, 'Open and blocked cells, from 0, 0 at the lower left.')
  .constructs(
    'create',
    'An open grid of so many columns and rows, with a cell size in points.',
    [...cell, cellSize],
    (_, columns, rows, size) => new NavGrid(columns, rows, size),
  )
  .constructs(
    'createWithLines',
    'A grid from lines of text (the top row first), the characters that block, and a cell size.',
    [t.list(t.string), t.string, cellSize],
    (_, lines, blocked, size) => NavGrid.fromLines(lines, blocked, size),
  )
  .getter('Columns', 'Its width in cells.', t.integer, 'columns')
  .getter('Rows', 'Its height in cells.', t.integer, 'rows')
  .getter('CellSize', 'In points.', t.number, 'cellSize')
  .query('isOpen', 'Whether a cell can be walked on.', cell, t.boolean, (self, column, row) => self.isOpen(column, row))
  .method('setOpen', 'Opens or blocks a cell.', [...cell, t.boolean], (self, column, row, open) =>
    self.setOpen(column, row, open),
  )
  .query('isOpenAt', 'Whether a point can be walked on.', [t.point], t.boolean, (self, point) => self.isOpenAt(point))
  .query('getCellAt', 'The column and row of a point.', [t.point], t.tuple(...cell), (self, point) =>
    self.cellAt(point),
  )
  .query('getCenter', "A cell's centre.", cell, t.point, (self, column, row) => self.centerOf(column, row))
  .query('isClear', 'Whether a line touches open cells only.', ends, t.boolean, (self, from, to) =>
    self.isClear(from, to),
  )
  .query(
    'getNearestOpen',
    'The point if it is open, or the centre of the nearest open cell within a distance, or nil.',
    [t.point, t.number],
    t.optional(t.point),
    (self, point, reach) => self.nearestOpen(point, reach),
  )
  .query(
    'findCells',
    'The centres of the cells on a shortest path, or nil.',
    ends,
    t.optional(path),
    (self, from, to) => self.findCells(from, to),
  )
  .query(
    'findPath',
    'The corners of a straightened path, both ends included, and its length; or nil.',
    ends,
    t.tuple(t.optional(path), t.optional(t.number)),
    (self, from, to) => {
      const points = self.findPath(from, to);
      return [points, points && new Polyline(points).length] as const;
    },
  );

const followClass = defineClass('cc.FollowPath', FollowPath, 'cc.ActionInterval', 'Walks a path.').constructs(
  'create',
  'Takes points, a speed, and functions to call at each leg (dx, dy) and on arrival, which a clone does not keep.',
  [path, t.number, t.optional(t.callback([t.number, t.number])), t.optional(t.callback([]))],
  (_, points, speed, onTurn, onArrive) => {
    const action = new FollowPath(new Polyline(points), speed);
    action.onTurn = onTurn?.ownedBy(action, 'turn');
    action.onArrive = onArrive?.ownedBy(action, 'arrive');
    return action;
  },
);

const projectileClass = defineClass(
  'cc.Projectile',
  Projectile,
  'cc.Action',
  'Flies its node at another, nose to the right, and removes it on landing.',
).constructs(
  'create',
  'Takes the node to hit, a speed, a function to call on landing, which a clone does not keep, and an offset to aim at.',
  [node, t.number, t.optional(t.callback([])), t.optional(t.point)],
  (_, aimNode, speed, onLand, offset) => {
    const action = new Projectile(aimNode, speed, offset);
    action.onLand = onLand?.ownedBy(action);
    return action;
  },
);

const depthClass = defineClass('cc.DepthLayer', DepthLayer, 'cc.Node', 'Draws its lower children in front.')
  .constructs('create', 'An empty one.', [], (lua) => new DepthLayer(lua.engine))
  .query(
    'hitTest',
    'The visible children at a point of its own space, front first; then those within a margin of it.',
    [t.point, t.optional(t.number, 0)],
    t.list(node),
    (self, point, slop) => self.hitTest(point, slop),
  )
  .pure();

export const worldBindings: Declaration[] = [gridClass, followClass, projectileClass, depthClass];
