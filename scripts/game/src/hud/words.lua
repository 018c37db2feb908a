--- The HUD's own words. It returns `game.text`, which then knows them.
local text = require("game.text")

text.add({
  ["hud.level"] = { en = "Level %d", zh = "%d 级" },
  ["hud.bag"] = { en = "Bag", zh = "背包" },
  ["hud.shop"] = { en = "Shop", zh = "商店" },
  ["hud.rewards"] = { en = "Rewards", zh = "奖励" },
  ["hud.settings"] = { en = "Settings", zh = "设置" },
  ["hud.general"] = { en = "General", zh = "通用" },
  ["hud.account"] = { en = "Account", zh = "账号" },
  ["hud.bind"] = { en = "Bind", zh = "绑定" },
  ["hud.unbound"] = {
    en = "This hero lives only in this browser. Bind it to get a key that opens it anywhere.",
    zh = "该角色只保存在此浏览器中。绑定后可获得密钥，在任何设备上登录。",
  },
  ["hud.bound"] = { en = "Keep this key secret:\n%s", zh = "请妥善保管密钥：\n%s" },
  ["hud.enterKey"] = { en = "Enter a key to play its hero", zh = "输入密钥以登录该角色" },
  ["hud.waiting"] = { en = "Wait…", zh = "请稍候…" },
  ["hud.use"] = { en = "Use", zh = "使用" },
  ["hud.buy"] = { en = "Buy", zh = "购买" },
  ["hud.funds"] = { en = "You have %s gold", zh = "持有 %s 金币" },
  ["hud.claim"] = { en = "Claim", zh = "领取" },
  ["hud.claimed"] = { en = "Claimed", zh = "已领取" },
  ["hud.locked"] = { en = "Locked", zh = "未达成" },
  ["hud.progress"] = { en = "Progress: %d / %d", zh = "进度：%d / %d" },
  ["hud.emptyBag"] = { en = "Your bag is empty.", zh = "背包是空的。" },
  ["hud.chooseItem"] = { en = "Choose an item.", zh = "请选择一件物品。" },
  ["hud.help"] = {
    en = "Tap the ground to walk, or a task to follow it.\nDrag the wheel for more skills.\n"
      .. "The keys 1 to 9 cast, and Esc goes back.",
    zh = "点击地面移动，点击任务自动寻路。\n拖动轮盘切换技能。\n按 1 至 9 施放技能，按 Esc 返回。",
  },
})

return text
