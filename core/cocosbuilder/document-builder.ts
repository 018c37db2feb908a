import type { Size } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { type AnimationManager, CcbSequence, CcbSettings } from './animation-manager.ts';
import type { CcbAssets } from './ccb-assets.ts';
import { type CcbFile, keyedValues, type NodeData } from './ccb-file.ts';
import type { Target } from './ccb-values.ts';
import type { Connections } from './connections.ts';
import { baseClassOf, type LoadContext, NODE_LOADERS, type NodeLoader } from './node-loaders.ts';

/** The class of a node that stands for another document. */
const SUB_FILE = 'CCBFile';

/** What a document needs from the load that it is a part of. */
export interface DocumentHost {
  /** Where the variables and callbacks of the owner go, if anywhere. */
  readonly owner: Connections | undefined;
  /** Called for each new node. */
  register(node: Node, className: string): void;
  nest(source: string, container: Size): Node | undefined;
}

/** Makes the nodes of one file, and gives its timelines to a manager. */
export class DocumentBuilder {
  constructor(
    private readonly file: CcbFile,
    private readonly assets: CcbAssets,
    private readonly manager: AnimationManager,
    private readonly host: DocumentHost,
  ) {}

  build(): Node {
    const { file, manager } = this;
    manager.sequences = file.timelines.map((timeline) => new CcbSequence(timeline));
    manager.autoplayId = file.autoplayId;
    manager.controllerName = file.root.controller;
    if (file.isScripted)
      manager.keyframeCallbacks = file.timelines.flatMap((each) => each.callbacks.map(({ name }) => name));
    return this.buildNode(file.root, undefined);
  }

  private buildNode(data: NodeData, parent: Node | undefined): Node {
    const { assets, manager, host } = this;
    const container = manager.containerSize(parent);
    const context: LoadContext = {
      container,
      resolutionScale: manager.engine.service(CcbSettings).resolutionScale,
      frame: (name) => assets.frame(name),
      file: (name) => assets.file(name),
      document: (source) => host.nest(source, container),
    };
    const node =
      data.className === SUB_FILE ? this.subFile(data, context) : this.load(data, this.classOf(data), context);
    if (!parent) manager.root = node;
    this.connect(node, data);
    this.addAnimation(node, data);
    for (const child of data.children) node.addChild(this.buildNode(child, node));
    return node;
  }

  private classOf(data: NodeData): string {
    if (NODE_LOADERS.has(data.className)) return data.className;
    const base = baseClassOf(data);
    this.assets.warn(`the C++ class ${data.className}, which is loaded as a ${base}`);
    return base;
  }

  private load({ properties }: NodeData, className: string, context: LoadContext): Node {
    const { engine } = this.manager;
    const { create, setters } = NODE_LOADERS.get(className) as NodeLoader;
    // The pool ends a node that a failed load leaves behind.
    const node = engine.pool.hold(create(engine));
    this.host.register(node, className);
    for (const [name, value] of properties) setters.get(name)?.(node, value, context);
    return node;
  }

  /** As in Cocos, the other document's root takes the node's place, tag and transform, but for its skew and anchor. */
  private subFile(data: NodeData, context: LoadContext): Node {
    const placeholder = this.load(data, 'CCNode', context);
    const source = data.properties.get('ccbFile');
    const root = source?.kind === 'document' ? context.document(source.value) : undefined;
    const { x, y, rotation, scaleX, scaleY, tag } = placeholder;
    return root ? Object.assign(root, { x, y, rotation, scaleX, scaleY, tag, visible: true }) : placeholder;
  }

  private connectionsOf(target: Target): Connections | undefined {
    if (!this.file.isScripted || target === 'none') return undefined;
    return target === 'document' ? this.manager.connections : this.host.owner;
  }

  private connect(node: Node, { properties, outlet }: NodeData): void {
    for (const { kind, value } of properties.values()) {
      if (kind === 'callback') this.connectionsOf(value.target)?.addCallback(value.name, node, value.events);
    }
    this.connectionsOf(outlet.target)?.addOutlet(outlet.name, node);
  }

  private addAnimation(node: Node, data: NodeData): void {
    const { tracks, properties } = data;
    if (tracks.size === 0) return;
    const animated = new Set([...tracks.values()].flatMap((own) => [...own.keys()]));
    const baseValues = new Map([...properties].filter(([name]) => animated.has(name)));
    this.manager.animations.set(node, { tracks, baseValues });
    for (const { kind, value } of [...baseValues.values(), ...keyedValues(data)]) {
      if (kind !== 'frame') continue;
      const frame = this.assets.frame(value);
      if (frame) this.manager.keepFrame(value, frame);
    }
  }
}
