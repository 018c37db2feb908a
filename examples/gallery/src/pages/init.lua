--- The modules of this folder, in the menu's order. Each returns `{ title = "...", build = function(page) end }`,
--- where `page` is an empty node of 960 by 560.
return {
  "assets",
  "widgets",
  "lists",
  "text",
  "text-widgets",
  "shapes",
  "layers",
  "clipping",
  "render-texture",
  "shaders",
  "actions",
  "particles",
  "scrolling",
  "transitions",
  "audio",
}
