import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { STEPS, TutorialReader } from '../../tools/tutorial-steps.js';
import { startDebugger } from '../support/debugger.js';
import { folder } from '../support/files.js';
import { play } from '../support/game.js';

const SCENE = 'src/game/moon_scene.lua';

const PRELUDE = `local driver = require("moonstage.driver")
  local scene = cc.Director:getInstance():getRunningScene()
  local function tap(text) driver.tap(driver.waitForText(text)) end
  local function newStar()
    scene:dropStar()
    return table.remove(scene.stars:getChildren()):setPosition(480, 400)
  end
  local function speedOf(star)
    driver.wait(2)
    local y = star:getPositionY()
    driver.wait(6)
    return math.floor((y - star:getPositionY()) * 10 + 0.5)
  end
`;

test('a reader who follows the tutorial gets the game that it describes', async () => {
  const reader = new TutorialReader(folder());
  onTestFinished(() => reader.close());
  const read = (path) => readFileSync(join(reader.folder, path), 'utf8');
  let [step, game] = [0];
  const next = () => reader.follow(++step);
  const start = async (project, options) => (game = await play('', {}, { project, ...options }));
  async function check(lua) {
    await game.drive(PRELUDE + lua);
    expect(game.warnings).toEqual([]);
  }

  await next();
  await start(reader.servers.dev.url);
  await check('driver.waitForText("Tap the moon")');

  await next();
  await start(reader.folder);
  await check(`local star = newStar()
    assert(speedOf(star) == 70)
    driver.tap(star)
    driver.waitForText("Points: 1")
    driver.wait(40)
    assert(tolua.isnull(star) and scene.stars:getChildrenCount() > 0)`);

  await next();
  expect(game.runtime.reload('game.moon_scene', read(SCENE))).toMatchObject({ report: { needsRestart: [] } });
  await check('assert(speedOf(newStar()) == 110)');

  await next();
  await start(reader.folder);
  await check(`for _ = 1, 5 do
      assert(not scene.dots:isLit("gifts"))
      driver.tap(newStar())
    end
    driver.waitForText("1")
    tap("Gifts")
    tap("Claim")
    driver.waitForText("Claimed")
    assert(not scene.dots:isLit("gifts"))`);

  await next();
  await start(reader.folder);
  await check(`local before = scene.stars:getChildrenCount()
    driver.tap(scene.wheel:getIcon("shower"))
    assert(scene.stars:getChildrenCount() >= before + 8 and scene.wheel:getCooldown("shower") > 7)
    for _ = 1, 20 do driver.tap(newStar()) end
    tap("Gifts") tap("Claim") tap("Claim")
    driver.key(cc.KeyCode.KEY_ESCAPE)
    local star = newStar()
    driver.key(cc.KeyCode.KEY_2)
    assert(speedOf(star) == 0)
    driver.wait(240)
    assert(speedOf(star) == 110)
    driver.key(cc.KeyCode.KEY_3)
    driver.wait(40)
    assert(tolua.isnull(star) and require("game.progress").getPoints() > 28)`);

  await next();
  await start(reader.servers.dev.url);
  await check('tap("Keeper") tap("A well") driver.waitForText("No. Look up, and ask me again.")');

  // The page's own tests.
  await next();

  await next();
  const [, file, line] = /In `(.*?)`, click to the left of the line `(.*?)`/.exec(STEPS[step]);
  const debug = await startDebugger(reader.folder);
  const number = read(file).split(line)[0].split('\n').length;
  await debug.breakAt(file, number);
  await debug.launch('test', { args: ['--filter', 'five stars', '--dialogs'] });
  expect(await debug.stop()).toBe(`breakpoint ${file}:${number}`);
  await debug.assign(['Locals'], 'points', '100');
  await debug.go('next');
  expect(await debug.evaluate('Progress.getPoints()')).toBe('100');
  await debug.ask('disconnect');

  await next();
  const { url } = reader.servers.preview;
  const player = { data: folder(), update: { url, publicKey: read('keys/public.pem') } };
  await start(url, player);
  await check('driver.tap(newStar()) driver.waitForText("Keeper") assert(newStar():getColor().g == 226)');
  game.runtime.dispose();

  await next();
  await start(url, player);
  await check(`driver.waitForText("Points: 1")
    assert(require("moonstage.update").current().label == "1.1")
    while newStar():getColor().g ~= 140 do driver.wait() end`);
  expect(STEPS).toHaveLength(step + 1);
});
