import { textToLua } from '../../bindings/tolua/text.ts';
import type { ByteString } from '../../vm/vm.ts';
import type { LoadedModule } from './registry.ts';
import { shortName, type SourceNames } from './source-names.ts';

/** Which modules use which, as far as their source tells. A wrong match only costs a needless dry run. */
export class Dependencies {
  private readonly byShortName = new Map<ByteString, LoadedModule[]>();

  constructor(
    private readonly modules: readonly LoadedModule[],
    private readonly namesOf: (module: LoadedModule) => SourceNames,
  ) {
    for (const module of modules) {
      const name = shortName(textToLua(module.path));
      if (!this.byShortName.get(name)?.push(module)) this.byShortName.set(name, [module]);
    }
  }

  requiredBy(module: LoadedModule): LoadedModule[] {
    return this.namesOf(module).required.flatMap((name) => this.byShortName.get(name) ?? []);
  }

  mentions(module: LoadedModule, globals: ReadonlySet<ByteString>): boolean {
    return this.namesOf(module).mentions(globals);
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
}
