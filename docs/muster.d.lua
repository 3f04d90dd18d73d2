---@meta
-- What a scenario's Lua can use, for the Lua language server. lua.md is the manual.

---Plain data that outlives a tick. Nothing else does.
---@type table
state = {}

---@class muster
muster = {}

---@alias muster.Id integer
---@alias muster.Point number[] {x, y}
---@alias muster.Place muster.Point|"$self"|"$other"|"$point"
---@alias muster.Units muster.Id|muster.Id[]|muster.Filter|string|"$self"|"$other"
---@alias muster.Amount number|"$amount"|{var: string, of: string?, times: number?, plus: number?}

---@class muster.Comparison
---@field above? number
---@field at_least? number
---@field below? number
---@field at_most? number

---What a function is passed.
---@class muster.Event
---@field self? muster.Id The unit whose rule runs.
---@field other? muster.Id The other party.
---@field point? muster.Point
---@field amount integer The damage, the wave, or the number that a message begins with.
---@field team? string That of `self`, or of the player.
---@field seat? integer Likewise.
---@field topic? integer Of a message.
---@field text? string Of a message.

---@class muster.Unit
---@field id muster.Id
---@field type string
---@field team string
---@field owner? integer Its seat.
---@field name? string
---@field hp integer
---@field max_hp integer
---@field dead boolean
---@field x number
---@field y number
---@field at muster.Point
---@field speed number Its top speed, in cells a second.
---@field state string Of its brain.
---@field target? muster.Id
---@field order? string The verb of the order that it is carrying out.
---@field vars table<string, integer>
---@field statuses table<string, integer> The stacks of each.
---@field tags table<string, true>
---@field cooldowns table<string, number> The seconds until each of its abilities is ready, or 0.
---@field training string[] The types in its queue.

---@class muster.Team
---@field name string
---@field units integer Those that are alive, but for the untargetable.
---@field losses integer
---@field defeated boolean
---@field seats integer
---@field players integer[] The seats that are taken.
---@field enemies string[]
---@field vars table<string, integer>
---@field statuses table<string, integer> The stacks of each.

---@class muster.Type
---@field name string
---@field hp integer
---@field footprint integer Zero unless it is a building.
---@field cost table<string, integer>
---@field trains string[]

---A unit, or nil if it is gone. A name gives the first living unit that has it.
---@param unit muster.Id|string|nil
---@return muster.Unit
function muster.unit(unit) end

---The living units that meet a filter.
---@param filter? muster.Filter
---@return muster.Id[]
function muster.find(filter) end

---How many living units meet a filter.
---@param filter? muster.Filter
---@return integer
function muster.count(filter) end

---The unit that a client knows by this id, or nil. The two ids differ only under fog.
---@param id integer
---@return muster.Id?
function muster.from_client(id) end

---A var's value, or nil if the holder does not have it.
---@param name string
---@param of? muster.Id|string A unit or a team; by default the event's.
---@param seat? integer With a team, for a var of seats.
---@return integer?
function muster.var(name, of, seat) end

---@param name string
---@return muster.Team
function muster.team(name) end

---@return string[]
function muster.teams() end

---@param name string
---@return muster.Type
function muster.type(name) end

---@param x number
---@param y number
---@return "floor"|"wall"|"void"|"obstacle"|"building" kind
---@return string? name Of its terrain or its obstacle.
---@overload fun(at: muster.Point): string, string?
function muster.cell(x, y) end

---Whether a building could stand there now.
---@param type string
---@param at muster.Point
---@return boolean
function muster.fits(type, at) end

---Why the team could not build or train one now, or nil.
---@param type string
---@param team string
---@return string? reason Such as "no_gold".
---@return string? sentence For a player.
function muster.lacks(type, team) end

---@return integer width
---@return integer height
function muster.map_size() end

---Seconds since the match began.
---@return number
function muster.time() end

---@return integer
function muster.tick() end

---@return integer begun
---@return integer in_all
---@return integer cleared
function muster.waves() end

---As math.random, which draws from the match's seed too.
---@param least integer
---@param most integer
---@return integer
---@overload fun(): number
---@overload fun(most: integer): integer
function muster.random(least, most) end

---Calls a global function later, with the same event.
---@param seconds number
---@param name string
function muster.after(seconds, name) end

---The parts of a string.
---@param text string
---@param separator? string By default a space.
---@return string[]
function string.split(text, separator) end

-- The rest is written by lua_annotations.py, from the table of commands and the schema.

---@class muster.Filter
---@field team? string|string[] It is of this team, or of one in this list. Also takes `$self`, `$other` and `$seat`.
---@field owner? integer|any[]|string The same for its seat.
---@field type? string|string[] It is of this type, or of one in this list. Derived types do not match.
---@field name? string|string[] It has this name, or one in this list.
---@field tags? string|string[] It has all of these tags.
---@field without? string|string[] It has none of these tags.
---@field side? "any"|"enemy"|"ally"|string `enemy`, `ally` or `any`, as seen from `$self`, which is its own ally.
---@field within? number It is at most this far from `around`.
---@field around? muster.Place A place.
---@field area? number[]|string It is in this `[x, y, width, height]`.
---@field in_view? boolean No wall is between it and `around`.
---@field health? muster.Comparison A comparison, from 0 to 1.
---@field most? number It finds only this many. A filter that tests one unit, such as a weapon's `targets`, ignores this.
---@field order? "nearest"|"weakest"|"random"|string Which those are: the `nearest`, the `weakest`, or `random` ones.

---@class muster.Step
---@field ["if"]? table
---@field delay? number Seconds to wait first.

---@class muster.Step.move: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.
---@field to? muster.Point|string A point, a stance or a kind of cell.

---The step `move`.
---@param step? muster.Step.move
function muster.move(step) end

---@class muster.Step.attack_move: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.
---@field to? muster.Point|string A point, a stance or a kind of cell.

---The step `attack_move`.
---@param step? muster.Step.attack_move
function muster.attack_move(step) end

---@class muster.Step.patrol: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.
---@field to? muster.Point|string A point, a stance or a kind of cell.

---The step `patrol`.
---@param step? muster.Step.patrol
function muster.patrol(step) end

---@class muster.Step.attack: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.
---@field target? muster.Units A name, "$self", "$other" or a filter.
---@field cell? muster.Place [x, y], "$self", "$other" or "$point".

---The step `attack`.
---@param step? muster.Step.attack
function muster.attack(step) end

---@class muster.Step.follow: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.
---@field target? muster.Units A name, "$self", "$other" or a filter.

---The step `follow`.
---@param step? muster.Step.follow
function muster.follow(step) end

---@class muster.Step.hold: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.

---The step `hold`.
---@param step? muster.Step.hold
function muster.hold(step) end

---@class muster.Step.stop: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.

---The step `stop`.
---@param step? muster.Step.stop
function muster.stop(step) end

---@class muster.Step.stance: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.
---@field to? muster.Point|string A point, a stance or a kind of cell.

---The step `stance`.
---@param step? muster.Step.stance
function muster.stance(step) end

---@class muster.Step.steer: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field direction? muster.Point For steer.
---@field attack? boolean For steer: the button is down.

---The step `steer`.
---@param step? muster.Step.steer
function muster.steer(step) end

---@class muster.Step.build: muster.Step
---@field type? string A built-in type, or one of `types`.
---@field team? string|false A team, "$self", "$other" or "$seat". For say, null is everyone.
---@field owner? integer|string A seat, "$self", "$other" or "$seat".
---@field at? muster.Place [x, y], "$self", "$other" or "$point".
---@field name? string Of the new units, or of a signal.
---@field route? string The name of one of `routes`.
---@field against? string The team that loses a life when one of these creeps reaches its goal.
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.

---The step `build`.
---@param step? muster.Step.build
function muster.build(step) end

---@class muster.Step.sell: muster.Step
---@field units? muster.Units Whom it is for; by default $self.

---The step `sell`.
---@param step? muster.Step.sell
function muster.sell(step) end

---@class muster.Step.train: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field type? string A built-in type, or one of `types`.
---@field count? muster.Amount For spawn and train.

---The step `train`.
---@param step? muster.Step.train
function muster.train(step) end

---@class muster.Step.rally: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field to? muster.Point|string A point, a stance or a kind of cell.

---The step `rally`.
---@param step? muster.Step.rally
function muster.rally(step) end

---@class muster.Step.cancel: muster.Step
---@field units? muster.Units Whom it is for; by default $self.

---The step `cancel`.
---@param step? muster.Step.cancel
function muster.cancel(step) end

---@class muster.Step.spawn: muster.Step
---@field type? string A built-in type, or one of `types`.
---@field team? string|false A team, "$self", "$other" or "$seat". For say, null is everyone.
---@field owner? integer|string A seat, "$self", "$other" or "$seat".
---@field at? muster.Place [x, y], "$self", "$other" or "$point".
---@field name? string Of the new units, or of a signal.
---@field route? string The name of one of `routes`.
---@field against? string The team that loses a life when one of these creeps reaches its goal.
---@field area? number[] In place of `at`: the units are spread over the floor here.
---@field count? muster.Amount For spawn and train.
---@field radius? number For spawn: a ring round the place.
---@field facing? muster.Point|number A direction as `[x, y]`, or degrees from +x toward +y.
---@field statuses? string[] The statuses that they start with.
---@field goal? muster.Point In place of `route`: a creep finds its own way to this point.

---The step `spawn`.
---@param step? muster.Step.spawn
function muster.spawn(step) end

---@class muster.Step.damage: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field amount? muster.Amount For damage, heal, gold, add and set.
---@field kind? string For damage; by default physical.

---The step `damage`.
---@param step? muster.Step.damage
function muster.damage(step) end

---@class muster.Step.heal: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field amount? muster.Amount For damage, heal, gold, add and set.

---The step `heal`.
---@param step? muster.Step.heal
function muster.heal(step) end

---@class muster.Step.gold: muster.Step
---@field amount? muster.Amount For damage, heal, gold, add and set.
---@field team? string|false A team, "$self", "$other" or "$seat". For say, null is everyone.
---@field owner? integer|string A seat, "$self", "$other" or "$seat".

---The step `gold`.
---@param step? muster.Step.gold
function muster.gold(step) end

---@class muster.Step.set_cell: muster.Step
---@field area? number[] In place of `at`: the units are spread over the floor here.
---@field cell? muster.Place [x, y], "$self", "$other" or "$point".
---@field to? muster.Point|string A point, a stance or a kind of cell.

---The step `set_cell`.
---@param step? muster.Step.set_cell
function muster.set_cell(step) end

---@class muster.Step.finish: muster.Step
---@field winner? string For end; without one, a draw.

---The step `end`.
---@param step? muster.Step.finish
function muster.finish(step) end

---@class muster.Step.cast: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.
---@field ability? string For cast.
---@field target? muster.Units A name, "$self", "$other" or a filter.
---@field to? muster.Point|string A point, a stance or a kind of cell.

---The step `cast`.
---@param step? muster.Step.cast
function muster.cast(step) end

---@class muster.Step.add: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field amount? muster.Amount For damage, heal, gold, add and set.
---@field var? string For add and set.
---@field team? string|false A team, "$self", "$other" or "$seat". For say, null is everyone.
---@field owner? integer|string A seat, "$self", "$other" or "$seat".

---The step `add`.
---@param step? muster.Step.add
function muster.add(step) end

---@class muster.Step.set: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field amount? muster.Amount For damage, heal, gold, add and set.
---@field var? string For add and set.
---@field team? string|false A team, "$self", "$other" or "$seat". For say, null is everyone.
---@field owner? integer|string A seat, "$self", "$other" or "$seat".

---The step `set`.
---@param step? muster.Step.set
function muster.set(step) end

---@class muster.Step.apply: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field stacks? muster.Amount By default one to apply, and all to clear.
---@field status? string For apply and clear.
---@field team? string|false A team, "$self", "$other" or "$seat". For say, null is everyone.

---The step `apply`.
---@param step? muster.Step.apply
function muster.apply(step) end

---@class muster.Step.clear: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field stacks? muster.Amount By default one to apply, and all to clear.
---@field status? string For apply and clear.
---@field team? string|false A team, "$self", "$other" or "$seat". For say, null is everyone.

---The step `clear`.
---@param step? muster.Step.clear
function muster.clear(step) end

---@class muster.Step.morph: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field type? string A built-in type, or one of `types`.

---The step `morph`.
---@param step? muster.Step.morph
function muster.morph(step) end

---@class muster.Step.remove: muster.Step
---@field units? muster.Units Whom it is for; by default $self.

---The step `remove`.
---@param step? muster.Step.remove
function muster.remove(step) end

---@class muster.Step.teleport: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field to? muster.Point|string A point, a stance or a kind of cell.

---The step `teleport`.
---@param step? muster.Step.teleport
function muster.teleport(step) end

---@class muster.Step.push: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field from? muster.Place For push.
---@field distance? number|string For push. Below zero it pulls.

---The step `push`.
---@param step? muster.Step.push
function muster.push(step) end

---@class muster.Step.convert: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field team? string|false A team, "$self", "$other" or "$seat". For say, null is everyone.
---@field owner? integer|string A seat, "$self", "$other" or "$seat".

---The step `convert`.
---@param step? muster.Step.convert
function muster.convert(step) end

---@class muster.Step.signal: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field name? string Of the new units, or of a signal.
---@field at? muster.Place [x, y], "$self", "$other" or "$point".

---The step `signal`.
---@param step? muster.Step.signal
function muster.signal(step) end

---@class muster.Step.wave: muster.Step

---The step `wave`.
---@param step? muster.Step.wave
function muster.wave(step) end

---@class muster.Step.say: muster.Step
---@field text? string For say.
---@field team? string|false A team, "$self", "$other" or "$seat". For say, null is everyone.
---@field owner? integer|string A seat, "$self", "$other" or "$seat".

---The step `say`.
---@param step? muster.Step.say
function muster.say(step) end

---@class muster.Step.gather: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.
---@field target? muster.Units A name, "$self", "$other" or a filter.
---@field cell? muster.Place [x, y], "$self", "$other" or "$point".

---The step `gather`.
---@param step? muster.Step.gather
function muster.gather(step) end

---@class muster.Step.repair: muster.Step
---@field units? muster.Units Whom it is for; by default $self.
---@field queue? boolean After the units' other orders.
---@field target? muster.Units A name, "$self", "$other" or a filter.
---@field cell? muster.Place [x, y], "$self", "$other" or "$point".

---The step `repair`.
---@param step? muster.Step.repair
function muster.repair(step) end

---@class muster.Step.call: muster.Step
---@field ["function"]? string

---The step `call`.
---@param step? muster.Step.call
function muster.call(step) end

muster["end"] = muster.finish
