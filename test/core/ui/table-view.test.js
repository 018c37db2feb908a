import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stage } from './stage.js';

/** A table of 200 by 200 at the origin. Each of its `rows` has a name and a length. */
const table = (count, setUp = '') => `rows, made = {}, 0
  for i = 1, ${count} do rows[i] = { name = "r" .. i - 1, length = 50 } end
  view = put(cc.TableView:create(cc.size(200, 200)), 0, 0):setVerticalFillOrder(cc.TABLEVIEW_FILL_TOPDOWN):setDelegate()
  view:registerScriptHandler(function() return #rows end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
  view:registerScriptHandler(function(_, i) return rows[i + 1].length, rows[i + 1].length end, cc.TABLECELL_SIZE_FOR_INDEX)
  function newCell() made = made + 1 return cc.TableViewCell:new() end
  function cellFor(_, i) return (view:dequeueCell() or newCell()):setName(rows[i + 1].name) end
  view:registerScriptHandler(function(...) return cellFor(...) end, cc.TABLECELL_SIZE_AT_INDEX)
  function scrollBy(length) view:setContentOffset(cc.p(0, view:getContentOffset().y + length)) end
  function inView()
    local cells = view:getContainer():getChildren()
    table.sort(cells, function(a, b) return a:getIdx() < b:getIdx() end)
    for i, cell in ipairs(cells) do
      local corner = cell:convertToWorldSpace(cc.p(0, 0))
      cells[i] = cell:getName() .. "@" .. corner.x + corner.y
    end
    return table.concat(cells, " ")
  end
  ${setUp}
  view:reloadData()`;
const inView = (game, change = '') => game.lua(`${change} return inView()`);

describe('placing', () => {
  test.each([
    ['from the top', '', 'r0@150 r1@30 r2@-20'],
    ['from the bottom', 'view:setVerticalFillOrder(cc.TABLEVIEW_FILL_BOTTOMUP)', 'r1@-70 r2@50 r3@100 r4@150'],
    [
      'from the left',
      'view:setVerticalFillOrder(1):setDirection(cc.SCROLLVIEW_DIRECTION_HORIZONTAL)',
      'r0@0 r1@50 r2@170',
    ],
  ])('rows of different lengths fill %s', async (_, setUp, cells) => {
    expect(inView(await stage(table(5, `rows[2].length = 120 ${setUp}`)))).toBe(cells);
  });

  test('a short table sits at the top, and an empty one has no cells', async () => {
    const game = await stage(table(2));
    expect(inView(game)).toBe('r0@150 r1@100');
    expect(inView(game, 'rows = {} view:reloadData()')).toBe('');
  });

  test('the cell constant has both spellings', async () => {
    const game = await stage('');
    expect(game.get('{ cc.TABLECELL_SIZE_AT_INDEX, cc.TABLECELL_AT_INDEX, cc.NUMBER_OF_CELLS_IN_TABLEVIEW }')).toEqual([
      7, 7, 8,
    ]);
  });
});

describe('size', () => {
  test('100,000 rows hold only the cells in view and a small margin', { timeout: 30_000 }, async () => {
    const game = await stage(table(100_000));
    const { nodes } = game.runtime.stats();
    for (let flick = 0; flick < 5; flick++) {
      game.flick(100, 10, 100, 190);
      game.step(20);
    }
    expect(inView(game, 'view:setContentOffset(cc.p(0, 0))')).toBe('r99996@150 r99997@100 r99998@50 r99999@0');
    game.step();
    expect(game.get('made')).toBe(5);
    expect(game.runtime.stats().nodes).toBe(nodes + 1);
  });

  test('a source that never dequeues leaks no cells', async () => {
    const game = await stage(table(1000, 'function cellFor() return newCell() end'));
    const { nodes } = game.runtime.stats();
    game.lua('for _ = 1, 100 do scrollBy(200) end');
    game.step();
    expect(game.runtime.stats().nodes).toBeLessThanOrEqual(nodes + 6);
  });

  test('a bag of 200 cells, each with frame, icon and count, takes at most 4 draw calls', async () => {
    const game = await stage(`bag = put(cc.TableView:create(cc.size(940, 600)), 10, 10)
      bag:registerScriptHandler(function() return 10 end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
      bag:registerScriptHandler(function() return 940, 60 end, cc.TABLECELL_SIZE_FOR_INDEX)
      bag:registerScriptHandler(function(_, row)
        local cell = cc.TableViewCell:create()
        for column = 0, 19 do
          local frame = put(ccui.Button:create("square.png"), 23 + 47 * column, 30, cell):setScale9Enabled(true):setContentSize(44, 56)
          put(ccui.ImageView:create("square.png"), 22, 34, frame)
          put(cc.Label:createWithSystemFont(100 + 20 * row + column, "Arial", 14), 22, 10, frame)
          frame:setEnabled(column % 3 > 0)
        end
        return cell
      end, cc.TABLECELL_AT_INDEX):reloadData()`);
    const { drawCalls, quads } = game.runtime.stats();
    expect(quads).toBe(200 * (9 + 1 + 3));
    expect(drawCalls).toBeLessThanOrEqual(4);
  });
});

describe('changing', () => {
  test('a reload goes back to the top, and keeps its offset when asked or given it back', async () => {
    const game = await stage(`${table(50)} scrollBy(520)`);
    const before = inView(game);
    expect(inView(game, 'view:reloadData(true)')).toBe(before);
    expect(inView(game, 'local at = view:getContentOffset() view:reloadData():setContentOffset(at)')).toBe(before);
    expect(inView(game, 'rows[51] = { name = "new", length = 70 } view:reloadData(true)')).toBe(before);
    expect(inView(game, 'view:reloadData()')).toBe('r0@150 r1@100 r2@50 r3@0');
  });

  test.each([
    ['view:reloadData(true)', 'r2@150 r3@100 r4@50 r5@0'],
    ['scrollBy(1)', 'r2@150 r3@100 r4@50 r5@0'],
  ])('when rows shrink, the offset clamps after %s', async (refresh, cells) => {
    const game = await stage(`${table(50)} scrollBy(1000)`);
    expect(inView(game, `for i = 50, 7, -1 do rows[i] = nil end ${refresh}`)).toBe(cells);
  });

  test.each(['table.remove(rows, 2) view:removeCellAtIndex(1)', 'view:removeCellAtIndex(1) table.remove(rows, 2)'])(
    '%s leaves no gap',
    async (removal) => {
      const game = await stage(table(9));
      game.lua(removal);
      game.step();
      expect(inView(game)).toBe('r0@150 r2@100 r3@50 r4@0');
    },
  );

  test('rows that come and go above the view do not move it', async () => {
    const game = await stage(`${table(50)} scrollBy(520)`);
    const before = inView(game);
    expect(inView(game, 'table.insert(rows, 1, { name = "new", length = 33 }) view:insertCellAtIndex(0)')).toBe(before);
    expect(inView(game, 'table.remove(rows, 4) view:removeCellAtIndex(3)')).toBe(before);
  });

  test('updateCellAtIndex asks again for a row', async () => {
    const game = await stage(table(50));
    const change = 'rows[2].name = "new" view:updateCellAtIndex(1):updateCellAtIndex(-1)';
    expect(inView(game, change)).toBe('r0@150 new@100 r2@50 r3@0');
  });

  test('after any edits and scrolls, the cells are those that a reload gives', async () => {
    const game = await stage(table(12));
    const at = fc.nat(30);
    const edit = fc.oneof(
      fc.tuple(at, fc.nat(90)).map(
        ([i, length]) => `local i = ${i} % (#rows + 1) made = made + 1
          table.insert(rows, i + 1, { name = "n" .. made, length = ${length} }) view:insertCellAtIndex(i)`,
      ),
      at.map((i) => `if #rows > 0 then local i = ${i} % #rows table.remove(rows, i + 1) view:removeCellAtIndex(i) end`),
      fc.integer({ min: -300, max: 300 }).map((length) => `scrollBy(${length})`),
      fc.nat(1).map((order) => `view:setVerticalFillOrder(${order})`),
    );
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 5 }), (edits) => {
        expect(inView(game, `view:setBounceable(false) ${edits.join(' ')} scrollBy(0)`)).toBe(
          inView(game, 'view:reloadData(true)'),
        );
      }),
      { seed: 1 },
    );
  });
});

describe('touching', () => {
  const LISTEN = `for _, name in ipairs({ "TOUCHED", "HIGH_LIGHT", "UNHIGH_LIGHT", "WILL_RECYCLE" }) do
    view:registerScriptHandler(function(_, cell) note(name, cell:getIdx()) end, cc["TABLECELL_" .. name])
  end`;

  test('a tap touches a cell, and a drag does not', async () => {
    const game = await stage(table(50, LISTEN));
    game.tap(100, 120);
    game.tap(100, 220);
    expect(game.heard()).toEqual(['HIGH_LIGHT 1', 'UNHIGH_LIGHT 1', 'TOUCHED 1']);
    game.drag(100, 20, 100, 80);
    expect(game.heard()).toEqual(['HIGH_LIGHT 3', 'UNHIGH_LIGHT 3', 'WILL_RECYCLE 0']);
  });

  test('a drag from a button that does not swallow outlives its cell, and clicks nothing', async () => {
    const game = await stage(
      table(
        50,
        'function newCell() return cc.TableViewCell:create():addChild(button("click"):setSwallowTouches(false):setPosition(100, 25)) end',
      ),
    );
    game.drag(100, 175, 100, 575);
    expect([game.heard(), inView(game)]).toEqual([[], 'r7@160 r8@110 r9@60 r10@10 r11@-40']);
    game.tap(100, 175);
    expect(game.heard()).toEqual(['click']);
  });

  test.each(['view:reloadData()', 'view:removeFromParent()'])('a touched cell may call %s', async (call) => {
    const game = await stage(
      table(9, `view:registerScriptHandler(function() ${call} note("done") end, cc.TABLECELL_TOUCHED)`),
    );
    game.tap(100, 100);
    expect(game.heard()).toEqual(['done']);
  });
});

describe('a bad source', () => {
  test.each([
    ['rows[2].length = nil', 'bad result from a callback (number expected, got nil)', 'r0@150'],
    ['rows[2].length = -5', "a table's cell 1 cannot have a size of -5", 'r0@150'],
    ['rows[2].name = false', "bad argument #1 to 'setName'", 'r0@150 r2@50'],
    [
      'local usual = cellFor function cellFor(_, i) return i ~= 1 and usual(_, i) or nil end',
      'cc.TableViewCell expected, got nil',
      'r0@150 r2@50',
    ],
    [
      'local usual = cellFor function cellFor(_, i) return i == 1 and view:cellAtIndex(0) or usual(_, i) end',
      'row 1 is in use',
      'r0@150 r2@50',
    ],
    [
      'view:registerScriptHandler(function() return 1e12 end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)',
      'at most 10000000 cells',
      '',
    ],
  ])('%s is reported once, and the rest shows', async (fault, message, cells) => {
    const game = await stage(table(3, fault));
    game.step(5);
    expect(game.takeErrors()).toEqual([expect.stringContaining(message)]);
    expect(inView(game)).toBe(cells);
  });

  test('one that reloads from its own cell callback does not hang', async () => {
    const game = await stage(
      table(3, 'local usual = cellFor function cellFor(...) view:reloadData() return usual(...) end'),
    );
    game.step(30);
    expect(inView(game)).toBe('r0@150 r1@100 r2@50');
  });
});
