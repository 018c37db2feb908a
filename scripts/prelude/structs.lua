-- Functions that make a table of their arguments, in the shape of one of Cocos's C++ structs.

local FIELDS = {
  ["vertex2F"] = { "x", "y" },
  ["Vertex3F"] = { "x", "y", "z" },
  ["tex2F"] = { "u", "v" },
  ["PointSprite"] = { "pos", "color", "size" },
  ["AnimationFrameData"] = { "texCoords", "delay", "size" },
  ["V2F_C4B_T2F V2F_C4F_T2F V3F_C4B_T2F"] = { "vertices", "colors", "texCoords" },
  ["Quad2 Quad3"] = { "tl", "tr", "bl", "br" },
  ["V2F_C4B_T2F_Quad V2F_C4F_T2F_Quad T2F_Quad"] = { "bl", "br", "tl", "tr" },
  ["V3F_C4B_T2F_Quad"] = { "tl", "bl", "tr", "br" },
}

for names, fields in pairs(FIELDS) do
  for name in names:gmatch("%S+") do
    cc[name] = function(...)
      local struct = {}
      for index, field in ipairs(fields) do
        struct[field] = select(index, ...)
      end
      return struct
    end
  end
end
