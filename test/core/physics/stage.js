import { play } from '../../support/game.js';

/** A running physics `scene` and its `world`, with no gravity, and helpers that put bodies in it. */
export const PHYSICS = `
  scene = cc.Scene:createWithPhysics()
  director:replaceScene(scene)
  world = scene:getPhysicsWorld():setGravity(cc.p(0, 0))
  O = cc.p(0, 0)
  function put(body, x, y, parent)
    local node = cc.Node:create():setPhysicsBody(body):setPosition(x or 0, y or 0)
    ;(parent or scene):addChild(node)
    return body
  end
  function ball(x, y, material) return put(cc.PhysicsBody:createCircle(10, material), x, y) end
  function box(x, y, material) return put(cc.PhysicsBody:createBox(cc.size(20, 20), material), x, y) end
  function floor(material) return put(cc.PhysicsBody:createEdgeSegment(cc.p(-1000, 0), cc.p(1000, 0), material)) end
  function at(body) return cc.p(body:getNode():getPosition()) end
  function listen(handlers, listener)
    listener = listener or cc.EventListenerPhysicsContact:create()
    for phase, handler in pairs(handlers) do
      listener:registerScriptHandler(handler, cc.Handler["EVENT_PHYSICS_CONTACT_" .. phase])
    end
    scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)
    return listener
  end
`.replaceAll('\n', ' ');

export async function simulate(lua, frames = 0) {
  const game = await play(PHYSICS);
  game.step(1, 0);
  game.lua(lua);
  game.step(frames);
  return game;
}
