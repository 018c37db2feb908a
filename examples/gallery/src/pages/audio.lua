local kit = require("kit")

local audio = cc.SimpleAudioEngine:getInstance()

local SEMITONES = { 0, 2, 4, 5, 7, 9, 11, 12 }

local function keys(page)
  for index, semitone in ipairs(SEMITONES) do
    local height = 320 - 12 * index
    local key = kit.box(90, height, kit.accents[(index - 1) % #kit.accents + 1])
    kit.onTap(kit.place(page, key, 106 * index - 42, 350 - height / 2), function()
      audio:playEffect("audio/chime.wav", false, 2 ^ (semitone / 12), (index - 4.5) / 4)
    end)
  end
  kit.place(page, kit.label("One effect, at eight pitches, panned from left to right", 15, kit.muted), 480, 166)
end

local function music(page)
  local button = kit.place(page, kit.box(240, 70), 360, 40)
  local caption = kit.place(button, kit.label("Play music", 22), 120, 35)
  kit.onTap(button, function()
    if audio:isMusicPlaying() then
      audio:stopMusic()
    else
      audio:playMusic("audio/tune.wav", true)
    end
    caption:setString(audio:isMusicPlaying() and "Stop music" or "Play music")
  end)
  button:registerScriptHandler(function(event)
    if event == "exit" then
      audio:stopMusic(true)
    end
  end)
end

local function build(page)
  audio:preloadEffect("audio/chime.wav")
  keys(page)
  music(page)
end

return { title = "Audio", build = build }
