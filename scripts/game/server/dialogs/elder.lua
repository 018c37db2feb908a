local function say(english, chinese)
  return args.language == "zh" and chinese or english
end

local function offer(ui, label)
  ui:clearButtons()
  ui:addButton(label, function()
    ui:send("accept")
  end)
end

function dlgMain(ui)
  ui:setTitle(say("Elder Rowan", "罗文长老"))
  if args.quest == "moonfall" then
    ui:setText(
      say(
        "A piece of the moon fell last night, and the islands have begun to drift.",
        "昨夜月亮落下了一角，群岛开始漂移。"
      )
    )
    ui:addButton(say("What can I do?", "我能做些什么？"), function()
      ui:setText(
        say(
          "Bring it home. It fell far to the east, so ask Pip for a lantern first.",
          "把它带回来。它落在遥远的东方，先去找皮普要一盏灯吧。"
        )
      )
      offer(ui, say("I will find it.", "我会找到它的。"))
    end)
  elseif args.quest == "golem" then
    ui:setText(
      say(
        "The shard! Feel that? The islands are holding still again.",
        "是月之碎片！感觉到了吗？群岛又安稳下来了。"
      )
    )
    offer(ui, say("Here it is.", "请收下。"))
  elseif args.finished >= 4 then
    ui:setText(
      say("The moon is whole, thanks to you. Rest a while.", "多亏了你，月亮又圆了。歇一歇吧。")
    )
  else
    ui:setText(say("Follow the road east, and mind the edges.", "沿着大路向东走，小心岛的边缘。"))
  end
end
