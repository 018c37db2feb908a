import { ActionManager } from '../actions/action-manager.ts';
import { sameBytes } from '../assets/bytes.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Node } from '../scene/node.ts';
import { Layout } from '../ui/layout/layout.ts';
import { ListView } from '../ui/scroll/list-view.ts';
import { PageView } from '../ui/scroll/page-view.ts';
import { Widget } from '../ui/widget.ts';
import type { ActionTimeline } from './action-timeline.ts';
import { CsbAssets } from './csb-assets.ts';
import { type Builders, applyNodeOptions, NODE_BUILDERS, plainNode } from './build-nodes.ts';
import { buildTimeline } from './build-timeline.ts';
import { WIDGET_BUILDERS } from './build-widgets.ts';
import type { NodeClass, Options } from './csb-options.ts';
import { type Csb, type NodeData, type NodeReader, parseCsb, type StandardNodeData, UnsupportedError } from './csb.ts';

/** Files that nest one another multiply. */
const MAX_NODES = 50_000;

interface CsbFile {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly csb: Csb;
  readonly assets: CsbAssets;
}

/** Puts `what` before the cause of any failure. */
function withContext<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const Failure = error instanceof UnsupportedError ? UnsupportedError : Error;
    throw new Failure(`${what}: ${messageOf(error)}`, { cause: error });
  }
}

/** As in Cocos, a page view takes only panels, and a list only widgets. */
function adopt(parent: Node, child: Node): void {
  if (!(parent instanceof ListView)) parent.addChild(child);
  else if (child instanceof (parent instanceof PageView ? Layout : Widget)) parent.insert(child);
}

/** One load of a file, with the files that it nests. */
class TreeBuilder {
  /** Every node but the root, each after its children. */
  readonly descendants: Node[] = [];
  private readonly openPaths = new Set<string>();
  private readonly builders: Builders<NodeClass> = {
    ...NODE_BUILDERS,
    ...WIDGET_BUILDERS,
    ProjectNode: (options, assets) => this.buildProjectNode(options, assets),
  };

  constructor(private readonly open: (name: string) => CsbFile) {}

  buildFile({ path, csb, assets }: CsbFile): Node {
    if (this.openPaths.has(path)) throw new Error('it contains itself');
    this.openPaths.add(path);
    for (const plist of csb.atlases) assets.loadAtlas(plist);
    const root = this.build(csb.root, assets);
    this.openPaths.delete(path);
    return root;
  }

  private build(data: NodeData, assets: CsbAssets): Node {
    const node = 'build' in data ? data.build(assets) : this.buildStandard(data, assets);
    if (data.children.length > 0) for (const child of this.buildAll(data.children, assets)) adopt(node, child);
    return node;
  }

  private buildStandard<K extends NodeClass>({ kind, options, panels }: StandardNodeData<K>, assets: CsbAssets): Node {
    return this.builders[kind](options, assets, panels.length > 0 ? this.buildAll(panels, assets) : []);
  }

  private buildAll(items: readonly NodeData[], assets: CsbAssets): Node[] {
    return items.map((data) => this.register(this.build(data, assets)));
  }

  private register(node: Node): Node {
    if (this.descendants.push(node) > MAX_NODES) throw new Error(`it makes more than ${MAX_NODES} nodes`);
    return node;
  }

  private buildProjectNode(options: Options['ProjectNode'], assets: CsbAssets): Node {
    if (!assets.file(options.file)) return plainNode(options, assets);
    return withContext(`in "${options.file}"`, () => {
      const inner = this.open(options.file);
      const node = applyNodeOptions(this.buildFile(inner), options.base);
      const action = buildTimeline(inner.csb, inner.assets);
      // Files from before Studio had this setting store 0.
      action.speed = options.speed || 1;
      assets.engine.service(ActionManager).run(node, action);
      action.pauseAt(0);
      return node;
    });
  }
}

/**
 * Makes nodes and animations from Cocos Studio's csb files. A file that is missing or damaged gives a warning and
 * `undefined`; one that needs a feature which the engine lacks gives an error.
 */
export class CSLoader {
  /** The node classes that extensions add, by their names in a file. */
  readonly nodeReaders = new Map<string, NodeReader>();
  /** By full path. */
  private readonly opened = new Map<string, CsbFile>();

  constructor(private readonly engine: Engine) {}

  /** @param visit Called, once all is built, for every node but the root, each after its children. */
  createNode(name: string, visit?: (node: Node) => unknown): Node | undefined {
    const builder = new TreeBuilder((inner) => this.open(inner));
    const root = this.attempt(name, (file) => builder.buildFile(file));
    if (root && visit) for (const node of builder.descendants) visit(node);
    return root;
  }

  createTimeline(name: string): ActionTimeline | undefined {
    return this.attempt(name, ({ csb, assets }) => buildTimeline(csb, assets));
  }

  /** Frees what was read of one file, or of all. */
  forget(name?: string): void {
    if (name === undefined) this.opened.clear();
    else this.opened.delete(this.engine.files.find(name) ?? name);
  }

  private attempt<T>(name: string, make: (file: CsbFile) => T): T | undefined {
    try {
      return withContext(`cannot load "${name}"`, () => make(this.open(name)));
    } catch (error) {
      if (error instanceof UnsupportedError) throw error;
      this.engine.warn(messageOf(error));
      return undefined;
    }
  }

  private open(name: string): CsbFile {
    if (/\.(?:export)?json$/i.test(name)) {
      throw new UnsupportedError("Cocos Studio's JSON exports are not supported; publish it as csb or Lua");
    }
    const { engine, opened } = this;
    const path = engine.files.locate(name);
    const bytes = engine.files.read(path);
    const known = opened.get(path);
    if (known && sameBytes(known.bytes, bytes)) return known;
    const file = { path, bytes, csb: parseCsb(bytes, this.nodeReaders), assets: new CsbAssets(engine, name) };
    opened.set(path, file);
    return file;
  }
}
