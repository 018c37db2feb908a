local function say(english, chinese)
  return args.language == "zh" and chinese or english
end

function dlgMain(ui)
  ui:setTitle(say("Chief Amun", "阿蒙酋长"))
  if not args.quest then
    return ui:setText(
      say("Shade and water are free to any guest of Sunreach.", "曜原的客人，阴凉和清水随意享用。")
    )
  end
  ui:setText(
    say(
      "So Mei was right. The shard lies in the cavern south of here, and the stone has woken around it.",
      "小梅说得没错。碎片就在南边的洞窟里，周围的石头都醒了过来。"
    )
  )
  ui:addButton(say("I will face it.", "我去会会它。"), function()
    ui:send("accept")
  end)
end
