--- `text(key, ...)` gives words in the player's language, formatted with any further arguments.
local strings = require("game.strings")

local LANGUAGE_KEY = "language"

local text = {}
local added = {}

local function startingLanguage()
  local device = cc.Application:getInstance():getCurrentLanguageCode()
  return cc.UserDefault:getInstance():getStringForKey(LANGUAGE_KEY, device) == "zh" and "zh" or "en"
end

---@type "en"|"zh"
text.language = startingLanguage()

---@param language "en"|"zh"
function text.setLanguage(language)
  text.language = language
  cc.UserDefault:getInstance():setStringForKey(LANGUAGE_KEY, language)
end

---@param more table<string, { en: string, zh: string }>
function text.add(more)
  for key, words in pairs(more) do
    added[key] = words
  end
end

---@param key string
---@return boolean
function text.has(key)
  return (added[key] or strings[key]) ~= nil
end

--- A key that has no words stands for itself.
local function translate(_, key, ...)
  local entry = added[key] or strings[key]
  local words = entry and (entry[text.language] or entry.en) or key
  return select("#", ...) > 0 and words:format(...) or words
end

return setmetatable(text, { __call = translate })
