local P = require("harness")
local p, rect = cc.p, cc.rect
local a, b, c, d = p(3, 4), p(-1, 2), p(0, 7), p(5, -2)
local box, inside, apart = rect(0, 0, 10, 10), rect(2, 2, 3, 3), rect(20, 20, 5, 5)
local u, v = { x = 1, y = 2, z = 3 }, { x = -2, y = 0, z = 5 }

local CALLS = {
  { "p", 1, 2 },
  { "p", a },
  { "p", 1 },
  { "p" },
  { "size", 1 },
  { "rect", 1, 2 },
  { "c3b", 1, 2, 3, 4 },
  { "c4b", 1, 2, 3 },
  { "c4f", 1, 2, 3, 4 },
  { "clampf", 5, 3, 1 },
  { "clampf", 2, 1, 3 },
  { "pAdd", a, b },
  { "pSub", a, b },
  { "pMul", a, 2 },
  { "pMidpoint", a, b },
  { "pForAngle", 1 },
  { "pGetLength", a },
  { "pNormalize", a },
  { "pNormalize", p(0, 0) },
  { "pCross", a, b },
  { "pDot", a, b },
  { "pToAngleSelf", b },
  { "pGetAngle", a, b },
  { "pGetAngle", a, p(0, 0) },
  { "pGetDistance", a, b },
  { "pPerp", a },
  { "RPerp", a },
  { "pProject", a, b },
  { "pRotate", a, b },
  { "pUnrotate", a, b },
  { "pLengthSQ", a },
  { "pDistanceSQ", a, b },
  { "pGetClampPoint", d, a, b },
  { "pFromSize", cc.size(1, 2) },
  { "pLerp", a, b, 0.25 },
  { "pFuzzyEqual", a, b, 4 },
  { "pRotateByAngle", a, b, 1 },
  { "pIsLineIntersect", a, b, c, d },
  { "pIsLineIntersect", a, a, c, d },
  { "pIsLineIntersect", a, b, a, b },
  { "pIsSegmentIntersect", a, b, c, d },
  { "pIsSegmentIntersect", a, b, a, b },
  { "pGetIntersectPoint", a, b, c, d },
  { "pGetIntersectPoint", a, b, a, b },
  { "rectEqualToRect", box, box },
  { "rectEqualToRect", box, inside },
  { "rectGetMaxX", inside },
  { "rectGetMidY", inside },
  { "rectContainsPoint", box, p(10, 10) },
  { "rectContainsPoint", rect(0, 0, -5, -5), p(-1, -1) },
  { "rectIntersectsRect", box, rect(10, 10, 1, 1) },
  { "rectIntersectsRect", box, apart },
  { "rectUnion", box, apart },
  { "rectIntersection", box, inside },
  { "rectIntersection", box, apart },
  { "convertColor", cc.c3b(255, 0, 51), "4f" },
  { "convertColor", cc.c4f(0.5, 1, 0, 0.5), "4b" },
  { "convertColor", cc.c4b(1, 1, 0, 1), "4b" },
  { "convertColor", cc.c4b(10, 20, 30, 128), "4f" },
  { "convertColor", cc.c4f(0.2, 0.4, 1, 1), "3b" },
  { "convertColor", cc.c3b(1, 2, 3), "5b" },
  { "vec3", 1, 2, 3 },
  { "vec4", 1, 2, 3, 4 },
  { "vec3add", u, v },
  { "vec3sub", u, v },
  { "vec3mul", u, 2 },
  { "vec3dot", u, v },
  { "vec3normalize", u },
  { "vec3normalize", { x = 0, y = 0, z = 0 } },
  { "quaternion", 1, 2, 3, 4 },
  { "quaternion_createFromAxisAngle", u, 1 },
  { "blendFunc", 1, 2 },
  { "vertex2F", 1, 2 },
  { "Vertex3F", 1, 2, 3 },
  { "tex2F", 1, 2 },
  { "PointSprite", 1, 2, 3 },
  { "Quad2", 1, 2, 3, 4 },
  { "Quad3", 1, 2, 3, 4 },
  { "V2F_C4B_T2F", 1, 2, 3 },
  { "V2F_C4F_T2F", 1, 2, 3 },
  { "V3F_C4B_T2F", 1, 2, 3 },
  { "V2F_C4B_T2F_Quad", 1, 2, 3, 4 },
  { "V3F_C4B_T2F_Quad", 1, 2, 3, 4 },
  { "V2F_C4F_T2F_Quad", 1, 2, 3, 4 },
  { "T2F_Quad", 1, 2, 3, 4 },
  { "AnimationFrameData", 1, 2, 3 },
}

P.atOnce("functions", function()
  for index, call in ipairs(CALLS) do
    P.case(index .. " " .. call[1], cc[call[1]], unpack(call, 2))
  end
  P.case("random", function()
    return cc.random() >= 0 and cc.random() <= 1
  end)
end)

P.atOnce("matrices", function()
  local numbers = { 0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1 }
  local m = cc.mat4.new(numbers)
  P.say("new", m, cc.mat4.new({ 1, 2 }), cc.mat4.createIdentity())
  P.case("inverse", m.getInversed, m)
  P.case("product", m.multiply, m, m)
  P.case("vector", m.transformVector, m, cc.vec4(1, 2, 3, 1))
  P.case("numbers", m.transformVector, m, 1, 2, 3, 0)
  P.case("parts", m.decompose, m, u, cc.quaternion(0, 0, 0, 1), u)
  P.case("identity", m.setIdentity, m)
  P.case("turn", m.createRotationZ, m, 1)
  P.case("translation", cc.mat4.createTranslation, 1, 2, 3)
  P.case("translation by a vector", cc.mat4.createTranslation, u)
  P.case("rotation", cc.mat4.createRotation, cc.quaternion_createFromAxisAngle(u, 1))
  P.case("rotation about an axis", cc.mat4.createRotation, u, 1)
end)
