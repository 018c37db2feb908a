local function say(english, chinese)
  return args.language == "zh" and chinese or english
end

function dlgMain(ui)
  ui:setTitle(say("Pip the Pedlar", "货郎皮普"))
  if args.quest then
    ui:setText(
      say(
        "A lantern? Take it, and clear the slimes off my road through the woods.",
        "要灯？拿去吧，顺便帮我清掉林间路上的史莱姆。"
      )
    )
    ui:addButton(say("It's a deal.", "一言为定。"), function()
      ui:send("accept")
    end)
  else
    ui:setText(
      say("Potions, bread and curios, all barely used!", "药水、面包、小玩意儿，样样九成新！")
    )
  end
  ui:addButton(say("Show me your wares.", "看看你的货。"), function()
    ui:send("shop")
  end)
end
