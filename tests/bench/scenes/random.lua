-- What the types of a generated scene may call.

function drain(event)
  local unit = muster.unit(event.self)
  if unit and not unit.dead and unit.hp < unit.max_hp then
    muster.heal{amount = event.amount / 4}
  end
end

function tend()
  for _, id in ipairs(muster.find{side = "ally", within = 3, health = {below = 0.5}}) do
    muster.heal{units = id, amount = 5}
  end
end
