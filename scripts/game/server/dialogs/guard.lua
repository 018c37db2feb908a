local function say(english, chinese)
  return args.language == "zh" and chinese or english
end

function dlgMain(ui)
  ui:setTitle(say("Warden Bryn", "守卫布琳"))
  if not args.quest then
    return ui:setText(
      say("Greenvale ends here. Beyond that ring lies Sunreach.", "绿谷到此为止，穿过光环便是曜原。")
    )
  end
  ui:setText(
    say(
      "The road is quiet again. A scholar is stranded over the border; she saw the shard fall.",
      "路上总算太平了。有位学者困在边境那头，她亲眼见到碎片落下。"
    )
  )
  ui:addButton(say("I will look for her.", "我去找她。"), function()
    ui:send("accept")
  end)
end
