import type { Binder } from '../bindings/tolua/binder.ts';
import type { Callback } from '../bindings/tolua/callbacks.ts';
import { Scene } from '../core/scene/layer.ts';
import { Node } from '../core/scene/node.ts';

/** What in an error shows that a scene was being made, though none had been yet: Cocos's MVC makes the view first. */
const MAKES_SCENE = [
  /scene\w*\.lua:\d+: in (main chunk|function '(\S*[.:])?(ctor|new|create|onCreate|init\w*)')/i,
  /in function '(\S*[.:])?(enter|push|replace|run|change|switch|show|goto)\w*scene'/i,
  /^\S*scene\w*\.lua:\d+: .* near '/i,
];
const ENTER_EVENTS: readonly unknown[] = ['enter', 'enterTransitionFinish'];

/** A call of Lua by the engine. */
interface Call {
  readonly callback: Callback<unknown[], unknown>;
  readonly values: unknown[];
  /** The node that is entering the stage, if it is told of that, and the children that it had. */
  readonly entering: { readonly node: Node; readonly children: ReadonlySet<Node> } | undefined;
  /** How many objects were waiting for an owner as it began. */
  readonly unowned: number;
}

/** Remembers the call in which the construction of a scene failed, to make it again once the code has changed. */
export class FailedScenes {
  private current: Call | undefined = undefined;
  private readonly repeating = new WeakSet<object>();
  private failed: (Call & { readonly scene: Node | undefined; readonly frame: number })[] = [];

  constructor(private readonly lua: Binder) {
    lua.handles.aroundOutermost = (callback, values, owner, run) => {
      this.watch(callback as Call['callback'], values, owner, run);
    };
  }

  /** Call it with each error of the game's. */
  noteError(message: string): void {
    const { current } = this;
    const { pool, director, frames } = this.lua.engine;
    if (!current) return;
    const madeScene = pool.objects.slice(current.unowned).some((each) => each instanceof Scene);
    if (!current.entering && !madeScene && !MAKES_SCENE.some((sign) => sign.test(message))) return;
    const earlier = this.failed.find(({ callback }) => callback === current.callback);
    // Of the scenes that were asked for, the last is the one that the scripter waits for.
    this.failed = this.failed.filter((each) => each !== earlier && each.entering !== undefined);
    // A call that comes in every frame will come again by itself.
    const isRepeating = earlier?.frame === frames - 1 || this.repeating.has(current.callback);
    if (isRepeating) this.repeating.add(current.callback);
    else this.failed.push({ ...current, scene: director.runningScene, frame: frames });
  }

  /** Makes the failed calls again, unless the game has moved on to another scene. */
  rebuild(): void {
    const { engine, handles } = this.lua;
    for (const { callback, values, entering, scene } of this.failed.splice(0)) {
      if (entering ? !entering.node.running : scene !== engine.director.runningScene) continue;
      const added = entering?.node.children.filter((child) => !entering.children.has(child));
      for (const child of added ?? []) child.removeFromParent();
      this.watch(callback, values, entering?.node, () => {
        try {
          callback.call(values, handles.errorHandler);
        } catch (error) {
          engine.report(error);
        }
      });
    }
  }

  private watch(callback: Call['callback'], values: unknown[], owner: object | undefined, run: () => void): void {
    const isEntering = owner instanceof Node && ENTER_EVENTS.includes(values[0]);
    const entering = isEntering ? { node: owner, children: new Set(owner.children) } : undefined;
    this.current = { callback, values, entering, unowned: this.lua.engine.pool.objects.length };
    try {
      run();
    } finally {
      this.current = undefined;
    }
  }
}
