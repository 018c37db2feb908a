import { expect, test } from 'vitest';
import { uiBindings } from '../../../bindings/ui/index.ts';
import { Random } from '../../../core/math/random.ts';
import { stage } from './stage.js';

const SEEDS = 8;
const classes = new Map(uiBindings.filter((each) => each.type).map((each) => [each.name, each]));
const membersOf = (name) =>
  classes.has(name) ? [...classes.get(name).members, ...membersOf(classes.get(name).base)] : [];

const SET_UP = `all = {}
  function any(kind, n)
    local fit = {}
    for _, each in ipairs(all) do
      if not tolua.isnull(each) and tolua.iskindof(each, kind) then fit[#fit + 1] = each end
    end
    return fit[n % math.max(1, #fit) + 1]
  end
  function keep(object)
    if type(object) == "userdata" then all[#all + 1] = object end
    return object
  end
  function try(call)
    local ok, result = pcall(call)
    if ok then keep(result) else note(result) end
  end
  function show(node)
    if node and tolua.iskindof(node, "cc.Node") then root:addChild(node:setPosition(100, 100)) end
    return node
  end`;

function script(random) {
  const below = (count) => Math.floor(random.next() * count);
  const pick = (choices) => random.pick(choices);
  const number = () => pick([0, 0, 1, 1, 2, 3, -1, 0.5, 40, 150, 600, '0/0', '1/0']);
  const argument = ({ type }) => {
    const bare = type.replace(/\?|\.\.\./, '');
    if (bare.startsWith('fun'))
      return `function() pcall(function() any("cc.Node", ${below(99)}):${pick(['removeFromParent', 'removeAllChildren', 'getTag', 'getTag'])}() end) return 30, 30 end`;
    if (bare === 'number' || bare === 'integer') return number();
    if (bare === 'boolean') return pick([true, false]);
    if (bare === 'string') return pick(['"wide.png"', '"square.png"', '""']);
    if (bare.includes('.')) return `{ x = ${number()}, y = ${number()}, width = ${number()}, height = ${number()} }`;
    const fresh = {
      Widget: 'button("")',
      Node: 'box(300, 300)',
      MenuItem: 'cc.MenuItemImage:create("wide.png")',
      RadioButton: 'ccui.RadioButton:create()',
    }[bare];
    return fresh && below(3) ? `keep(${fresh})` : `any("cc.Ref", ${below(99)})`;
  };
  const name = pick([...classes.keys()].filter((each) => !/Text|Rich|EditBox/.test(each)));
  const make = classes.get(name).members.filter(({ kind }) => kind === 'constructor');
  const methods = membersOf(name).filter(({ kind }) => kind === 'method');
  const call = ({ name: method, args }) => `${method}(${args.map(argument).join(', ')})`;
  const lines = make.length > 0 ? [`show(${name}:${call(pick(make))})`] : [];
  const self = () => `any("${name}", ${below(3)})`;
  lines.push(`${self()}:setContentSize(200, 200)`, `${self()}:addChild(keep(button("")))`);
  for (let i = 0; i < 12 && methods.length > 0; i++) lines.push(`${self()}:${call(pick(methods))}`);
  return lines.map((line) => `try(function() return ${line} end)`).join('\n');
}

test('any calls and touches, in any order, break nothing inside and leak nothing', { timeout: 60_000 }, async () => {
  const game = await stage(SET_UP);
  const counts = () => [game.runtime.stats(), game.runtime.engine.dispatcher.listeners().length];
  const before = counts();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = new Random(seed);
    game.lua('all, root = {}, put(cc.Node:create(), 0, 0)');
    for (let round = 0; round < 25; round++) {
      const [x, y] = [300 * random.next(), 300 * random.next()];
      game.move(110, 110, x, y, 2);
      game.lua(script(random));
      game.touch('ended', x, y);
      game.tap(105, 105);
    }
    game.lua('root:removeFromParent()');
    game.step();
    const messages = [...game.heard(), ...game.takeErrors()];
    expect
      .soft(
        messages.filter((message) =>
          /TypeError|Cannot (read|set|destructure)|is not (a function|iterable)|call stack|Invalid/.test(message),
        ),
        `seed ${seed}`,
      )
      .toEqual([]);
    expect(counts(), `seed ${seed}`).toEqual(before);
  }
});
