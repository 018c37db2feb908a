import { expect } from 'vitest';
import { atlas } from '../../support/assets.js';
import { png } from '../../support/files.js';
import { FONTS } from '../../support/fonts.js';
import { play } from '../../support/game.js';
import { indicesOf } from '../../support/quads.js';
import { heroFiles } from '../armature/files.js';
import { filesOf, skeleton, slide } from '../spine/skeletons.js';
import { csv, layer, SHEET, tmx } from '../tiles/maps.js';

export const FILES = {
  ...FONTS,
  ...heroFiles(),
  ...filesOf(skeleton({ animations: { walk: slide(0, 30) } })),
  'res/a.png': png(9, 9),
  'res/b.png': png(18, 6),
  'res/sheet.png': png(32, 32),
  'res/sheet.plist': atlas('sheet.png', { one: { rect: [0, 0, 8, 8] }, two: { rect: [8, 0, 12, 20] } }),
  'res/level.tmx': tmx(layer(csv([1, 2, 3, 4, 0, 1]))),
  'res/set.png': SHEET,
};

/** A Lua expression for each kind of node. */
export const KINDS = [
  'cc.Node:create():addChild(sprite()):addChild(sprite("b.png"), -1)',
  'sprite()',
  'cc.Sprite:createWithSpriteFrameName("two"):addChild(sprite())',
  'sprite():setCenterRect(cc.rect(3, 3, 3, 3)):setContentSize(30, 20)',
  'cc.LayerColor:create(cc.c4b(9, 9, 9, 99), 20, 20)',
  'cc.LayerGradient:create(cc.c4b(9, 9, 9, 255), cc.c4b(99, 9, 9, 255), cc.p(1, 2)):setContentSize(20, 20)',
  'cc.DrawNode:create():drawLine(cc.p(0, 0), cc.p(9, 0), ink):drawDot(cc.p(3, 3), 5, ink)',
  'cc.ClippingNode:create(sprite()):addChild(sprite()):addChild(label())',
  'cc.ClippingRectangleNode:create(cc.rect(0, 0, 12, 12)):addChild(sprite()):addChild(label())',
  'cc.SpriteBatchNode:create("a.png"):addChild(sprite())',
  'cc.NodeGrid:create():addChild(sprite())',
  'cc.RenderTexture:create(16, 16):addChild(sprite())',
  'cc.ParallaxNode:create():addChild(sprite(), 0, cc.p(0.5, 0.5), cc.p(200, 200))',
  'cc.ProgressTimer:create(sprite()):setPercentage(70)',
  'cc.ParticleSun:createWithTotalParticles(3)',
  'cc.MotionStreak:create(1, 1, 4, cc.c3b(9, 9, 9), "a.png")',
  'cc.TMXTiledMap:create("level.tmx")',
  'loose(cc.TMXTiledMap:create("level.tmx"):getLayer("ground"))',
  'label()',
  'cc.Label:createWithBMFont("blocks.fnt", "AV")',
  'cc.Label:createWithSystemFont("ab", "Arial", 12)',
  'sp.SkeletonAnimation:create("hero.json", "hero.atlas")',
  'ccs.Armature:create("Hero")',
  'ccui.Scale9Sprite:create("a.png"):setContentSize(40, 40)',
  'ccui.ImageView:create("b.png")',
  'button()',
  'ccui.Text:create("ab", "blocks.ttf", 12)',
  'ccui.CheckBox:create("a.png", "b.png")',
  'ccui.Slider:create("b.png", "a.png"):loadProgressBarTexture("b.png"):setPercent(40)',
  'ccui.LoadingBar:create("a.png", 40)',
  'ccui.EditBox:create(cc.size(40, 20), "a.png"):setText("ab")',
  'ccui.RichText:create():pushBackElement(ccui.RichElementText:create(1, cc.c3b(9, 9, 9), 255, "ab", "blocks.ttf", 12))',
  'ccui.Layout:create():setContentSize(30, 30):setBackGroundColorType(2):setClippingEnabled(true):addChild(button())',
  'ccui.ListView:create():setContentSize(50, 30):pushBackCustomItem(button()):pushBackCustomItem(button()):pushBackCustomItem(button())',
  'ccui.PageView:create():setContentSize(50, 30):setIndicatorEnabled(true):addPage(button()):addPage(button())',
  'cc.ScrollView:create(cc.size(12, 12)):addChild(sprite())',
  'tableView()',
];

/** `make(kind)` gives a node of `KINDS`, `methods(node)` those that may change it, and `try` calls one. */
export const MAKERS = `
  local p = cc.p
  ink = cc.c4f(1, 0, 0, 1)
  cc.SpriteFrameCache:getInstance():addSpriteFrames("sheet.plist")
  ccs.ArmatureDataManager:getInstance():addArmatureFileInfo("hero/Hero.ExportJson")
  grey = cc.GLProgramState:getOrCreateWithGLProgramName("ShaderUIGrayScale")
  shader = cc.GLProgram:createWithByteArrays("", "void main() { gl_FragColor = vec4(1.0); }"):retain()
  function sprite(image) return cc.Sprite:create(image or "a.png") end
  function label() return cc.Label:createWithTTF("ab", "blocks.ttf", 12) end
  function button()
    return ccui.Button:create("a.png"):setScale9Enabled(true):setContentSize(40, 24):setTitleText("a")
  end
  function loose(node) return node:retain():removeFromParent():autorelease() end
  function tableView()
    local view = cc.TableView:create(cc.size(30, 30)):setDirection(cc.SCROLLVIEW_DIRECTION_VERTICAL)
    view:registerScriptHandler(function() return 9 end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
    view:registerScriptHandler(function() return 20, 20 end, cc.TABLECELL_SIZE_FOR_INDEX)
    view:registerScriptHandler(function(_, row)
      local cell = view:dequeueCell() or cc.TableViewCell:create():addChild(label(), 0, 1)
      if cell:getChildByTag(1) then cell:getChildByTag(1):setString(row) end
      return cell
    end, cc.TABLECELL_SIZE_AT_INDEX)
    return view
  end
  local makers = { ${KINDS.map((kind) => `function() return ${kind} end`).join(', ')} }
  function make(kind) return makers[kind]() end

  ARGUMENTS = {
    {}, { true }, { false }, { 0.5 }, { 2 }, { 3, 4 }, { "b.png" }, { p(0.25, 1) }, { cc.size(30, 20) },
    { cc.rect(1, 1, 4, 4) }, { cc.c4b(200, 9, 9, 99) }, { cc.blendFunc(gl.ONE, gl.ONE) }, { p(1, 1), p(9, 9), ink },
    { p(1, 1), 4, ink }, { 2, p(0, 0) }, { grey }, { shader }, { sprite }, { button },
  }
  local verbs = "set enable disable draw clear load ignore insert push add remove jump scroll update init reload"
  local known = {}
  function methods(node)
    local kind = tolua.type(node)
    if known[kind] then return known[kind] end
    local names, seen = {}, { draw = true, removeFromParent = true, removeFromParentAndCleanup = true }
    for _, namespace in ipairs({ cc, ccui, ccs, sp }) do
      for _, class in pairs(namespace) do
        for name in pairs(type(class) == "table" and class or {}) do
          local verb = type(name) == "string" and not seen[name] and node[name] and name:match("^%l+")
          if verb and (" " .. verbs .. " "):find(" " .. verb .. " ") then names[#names + 1], seen[name] = name, true end
        end
      end
    end
    table.sort(names)
    known[kind] = names
    return names
  end
  function try(node, name, index)
    local values = ARGUMENTS[index]
    return (pcall(node[name], node, unpack(type(values[1]) == "function" and { values[1]() } or values)))
  end`;

/** Less of a triangle than this shows nothing, and a rounding error decides whether it is culled. */
const SLIVER = 0.01;

const shows = (a, b, c, low, length) => Math.max(a, b, c) > low + SLIVER && Math.min(a, b, c) < low + length - SLIVER;

/** Gathers the look and the coordinates of each triangle that shows. A mask counts as the sum of its corners. */
function record({ runtime: { engine } }) {
  const { backend } = engine.renderer;
  const picture = { looks: [], places: [] };
  const masks = new Map();
  backend.clearStencil = (_, bit) => masks.delete(bit);
  backend.draw = (pass, batch) => {
    const { positions, attributeFloats, attributeWords } = batch.store;
    const { x, y, width, height } = pass.scissor ?? pass.world;
    const state = [x, y, width, height, ...(pass.distance ?? [])].map((length) => Math.round(length * 7) + 0);
    state.push(batch.blend, pass.tested, pass.expected, !pass.target, !batch.custom);
    const [shading, indices] = [state.join(), indicesOf(batch)];
    for (let at = 0; at < indices.length; at += 3) {
      const corners = indices.slice(at, at + 3);
      const xs = corners.map((corner) => positions[2 * corner]);
      const ys = corners.map((corner) => positions[2 * corner + 1]);
      if (!shows(xs[0], xs[1], xs[2], x, width) || !shows(ys[0], ys[1], ys[2], y, height)) continue;
      if (pass.written) {
        masks.set(pass.written, (masks.get(pass.written) ?? 0) + (xs[0] + xs[1] + ys[1] + ys[2]) / 100);
        continue;
      }
      const word = attributeWords[4 * corners[0] + 3];
      const texture = batch.textures[word & 15];
      picture.looks.push(shading, texture.path, texture.referenceCount > 0, word >> 4);
      for (const corner of corners) {
        // Where a glyph lies in its page depends on what was drawn before, but its page must be a present one.
        if (texture.path) picture.looks.push(attributeFloats[4 * corner] + 0, attributeFloats[4 * corner + 1] + 0);
        picture.looks.push(attributeWords[4 * corner + 2]);
      }
      picture.places.push(xs[0], xs[1], xs[2], ys[0], ys[1], ys[2], masks.get(1) ?? 0);
    }
  };
  return picture;
}

/** Two games that are given the same calls. The second draws without the cache, and each frame must show the same in both. */
export async function twins(main = '') {
  const games = [await play(MAKERS + ' ' + main, FILES), await play(MAKERS + ' ' + main, FILES)];
  games[1].runtime.engine.renderer.cacheEnabled = false;
  const [cached, walked] = games.map(record);
  return {
    games,
    lua: (source, ...args) => games.map((game) => game.lua(source, ...args))[0],
    /** Steps and compares some frames, and gives the last picture. */
    step(frames, doing) {
      let last = [];
      for (let frame = 0; frame < frames; frame++) {
        for (const game of games) game.step();
        const [looks, wantedLooks] = [cached.looks.splice(0), walked.looks.splice(0)];
        const [places, wanted] = [cached.places.splice(0), walked.places.splice(0)];
        if (looks.length !== wantedLooks.length || looks.some((part, i) => part !== wantedLooks[i])) {
          expect(looks, doing).toEqual(wantedLooks);
        }
        if (places.some((length, i) => Math.abs(length - wanted[i]) > 2e-3 + Math.abs(length) * 1e-6)) {
          expect(places, doing).toEqual(wanted);
        }
        last = [wantedLooks, wanted];
      }
      return last;
    },
  };
}
