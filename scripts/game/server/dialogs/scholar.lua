local function say(english, chinese)
  return args.language == "zh" and chinese or english
end

function dlgMain(ui)
  ui:setTitle(say("Scholar Mei", "学者小梅"))
  if not args.quest then
    return ui:setText(
      say("By my sums, the moon is one part in nine hundred short.", "据我推算，月亮少了九百分之一。")
    )
  end
  ui:setText(
    say(
      "I know where it fell, but the chief keeps the way. Walk me to his camp? These books are heavy.",
      "我知道它落在哪里，但那条路由酋长看守。能送我去他的营地吗？这些书太重了。"
    )
  )
  ui:addButton(say("Stay close to me.", "跟紧我。"), function()
    ui:send("accept")
  end)
end
