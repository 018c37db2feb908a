import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const GALLERY = fileURLToPath(new URL('../../examples/gallery', import.meta.url));

/** From the folder, so that a page that the menu leaves out fails. */
export const PAGES = readdirSync(`${GALLERY}/src/pages`)
  .filter((file) => file.endsWith('.lua') && file !== 'init.lua')
  .map((file) => file.slice(0, -'.lua'.length));

/** A Lua expression for the centre of a control: a card of the `page`, or `back` in the `bar`. */
export const centreOf = (area, name) => `(function()
  local control = cc.Director:getInstance():getRunningScene():getChildByName("${area}"):getChildByName("${name}")
  local size = assert(control, "there is no control named ${name}"):getContentSize()
  return control:convertToWorldSpace(cc.p(size.width / 2, size.height / 2))
end)()`;
