-- Rules that need loops or memory go here. A step of game.json runs a function by its name:
--
--   "on": [{"event": "kill", "steps": [{"do": "call", "function": "on_kill"}]}]
--
-- Only what is in `state` is kept from one call to the next, and saved with the match.

state.kills = 0

-- Every tenth kill heals the killer and its friends nearby.
function on_kill(event)
  state.kills = state.kills + 1
  if event.self and state.kills % 10 == 0 then
    muster.say{text = state.kills .. " kills: a second wind!"}
    muster.heal{units = {side = "ally", within = 6}, amount = 40}
  end
end
