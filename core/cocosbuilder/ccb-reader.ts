import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Size } from '../math/geometry.ts';
import { Ref, swapRef } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import { AnimationManager } from './animation-manager.ts';
import { CcbAssets } from './ccb-assets.ts';
import { type CcbFile, MAX_NODES, parseCcbi, publishedName } from './ccb-file.ts';
import { Connections } from './connections.ts';
import { DocumentBuilder } from './document-builder.ts';

const MAX_NESTING = 16;

export interface LoadOptions {
  /** What the root's relative position and size are relative to. */
  readonly container: Size;
  /** As in Cocos, the variables and callbacks that nested documents have for their owner are then left out. */
  readonly hasNativeOwner: boolean;
  /** Called for each new node, with the editor's name for its class. */
  readonly onNode: (node: Node, className: string) => void;
  /** Called for each document's root, which must take on the ownership of its manager. */
  readonly onDocument: (root: Node, manager: AnimationManager) => void;
}

/** One load of a file, with the files that it nests. */
interface Load extends LoadOptions {
  readonly parsed: Map<string, CcbFile>;
  /** The files that are being built, from the outermost. */
  readonly open: string[];
  nodeCount: number;
}

/** Loads ccbi files, and keeps what their owner needs to connect to them. */
export class CcbReader extends Ref {
  /** Goes before the name of each file that a document uses. */
  rootPath = '';
  readonly owner = new Connections();
  /** The managers of the documents that are meant for scripts, each after those that it nests. */
  readonly managers: AnimationManager[] = [];
  private _manager: AnimationManager;

  constructor(readonly engine: Engine) {
    super();
    this._manager = new AnimationManager(engine).retain();
  }

  /** That of the outermost document. */
  get manager(): AnimationManager {
    return this._manager;
  }
  set manager(manager: AnimationManager) {
    this._manager = swapRef(this._manager, manager);
  }

  /** Gives the root, which plays its autoplay timeline once it is on stage. A bad file gives a warning and `undefined`. */
  load(name: string, options: LoadOptions): Node | undefined {
    const fileName = name.endsWith('.ccbi') ? name : `${name}.ccbi`;
    if (this._manager.root) this.manager = new AnimationManager(this.engine);
    const load: Load = { ...options, parsed: new Map(), open: [], nodeCount: 0 };
    try {
      return this.loadDocument(fileName, options.container, this._manager, load);
    } catch (error) {
      this.engine.warn(`cannot load "${[...new Set([fileName, ...load.open])].join('" > "')}": ${messageOf(error)}`);
      return undefined;
    }
  }

  protected override dispose(): void {
    for (const manager of [this._manager, ...this.managers]) manager.release('its document was destroyed');
    this.owner.dispose();
  }

  /** If it throws, `load.open` ends with the file at fault. */
  private loadDocument(fileName: string, container: Size, manager: AnimationManager, load: Load): Node {
    const { engine, rootPath } = this;
    const { open, parsed } = load;
    if (open.includes(fileName)) throw new Error(`it contains "${fileName}", which contains it`);
    if (open.push(fileName) > MAX_NESTING) throw new Error(`documents are nested more than ${MAX_NESTING} deep`);
    const file = parsed.get(fileName) ?? parseCcbi(engine.files.read(engine.files.locate(fileName)));
    parsed.set(fileName, file);
    const assets = new CcbAssets(engine, fileName, rootPath);
    Object.assign(manager, { fileName, rootContainerSize: container });
    const root = new DocumentBuilder(file, assets, manager, {
      owner: open.length > 1 && load.hasNativeOwner ? undefined : this.owner,
      register: (node, className) => {
        if (++load.nodeCount > MAX_NODES) throw new Error(`it makes more than ${MAX_NODES} nodes`);
        load.onNode(node, className);
      },
      nest: (source, size) => {
        const nested = source === '' ? undefined : assets.file(publishedName(source));
        if (nested === undefined) return undefined;
        return this.loadDocument(nested, size, engine.pool.hold(new AnimationManager(engine)), load);
      },
    }).build();
    load.onDocument(root, manager);
    if (parsed.get(open[0])?.isScripted) this.managers.push(manager.retain());
    manager.play(manager.timelineWithId(manager.autoplayId));
    open.pop();
    return root;
  }
}
