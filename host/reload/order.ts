import { fromBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';
import type { LoadedModule } from './registry.ts';

/** The last part of the name in each `require` or `import` that has a literal one. */
const REQUIRED = /\b(?:require|import)\s*\(?[^\n"'()]*["'](?:[^"'\n]*[./])??([^"'\n./]+)(?:\.luac?)?["']/g;

const shortName = ({ path }: LoadedModule): ByteString =>
  fromBytes(new TextEncoder().encode(path.slice(path.lastIndexOf('/') + 1).replace(/\.lua$/, '')));

/** Which modules use which, as far as their text tells. A wrong guess only costs a dry run of a module that did not need it. */
export class Dependencies {
  private readonly texts = new Map<LoadedModule, ByteString>();
  private readonly byShortName = new Map<ByteString, LoadedModule[]>();

  constructor(
    private readonly modules: readonly LoadedModule[],
    private readonly sourceOf: (module: LoadedModule) => Uint8Array,
  ) {
    for (const module of modules) {
      const name = shortName(module);
      if (!this.byShortName.get(name)?.push(module)) this.byShortName.set(name, [module]);
    }
  }

  requiredBy(module: LoadedModule): LoadedModule[] {
    return [...this.textOf(module).matchAll(REQUIRED)].flatMap(([, name]) => this.byShortName.get(name) ?? []);
  }

  mentions(module: LoadedModule, words: ReadonlySet<ByteString>): boolean {
    return words.size > 0 && (this.textOf(module).match(/\w+/g) ?? []).some((word) => words.has(word));
  }

  /** Each module after those that it requires, and otherwise as they were loaded. */
  ordered(): LoadedModule[] {
    const [entered, order] = [new Set<LoadedModule>(), [] as LoadedModule[]];
    const enter = (module: LoadedModule): void => {
      if (entered.has(module)) return;
      entered.add(module);
      this.requiredBy(module).forEach(enter);
      order.push(module);
    };
    this.modules.forEach(enter);
    return order;
  }

  private textOf(module: LoadedModule): ByteString {
    if (!this.texts.has(module)) this.texts.set(module, fromBytes(this.sourceOf(module)));
    return this.texts.get(module) as ByteString;
  }
}
