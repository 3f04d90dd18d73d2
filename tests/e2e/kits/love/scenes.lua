-- Each scene is one test, on arena.json.

local muster = require("muster")

local clients = {}

local function equal(actual, expected)
    if type(expected) ~= "table" then
        return assert(actual == expected, ("%s is not %s"):format(actual, expected))
    end
    for key, value in pairs(expected) do
        equal(actual[key], value)
    end
end

local function fails(pattern, ...)
    local succeeded, message = pcall(...)
    assert(not succeeded and message:find(pattern), message)
end

local function wait(condition)
    local deadline = love.timer.getTime() + 60
    while not condition() do
        assert(love.timer.getTime() < deadline, "waited in vain")
        love.timer.sleep(0.005)
        for _, client in ipairs(clients) do
            client:update()
        end
    end
end

local function event_of(client, kind)
    local found
    wait(function()
        for event in client:events() do
            if event.kind == kind then
                found = event
                return true
            end
        end
    end)
    return found
end

local function id_of(client, type_name)
    for _, unit in client:units() do
        if client.types[unit.type].name == type_name then
            return unit.id
        end
    end
end

local function join(options)
    options.connect_timeout_ms = 60000
    local client = muster.connect(options)
    table.insert(clients, client)
    wait(function()
        return client.status.state == "closed"
            or client.match and client.match.loaded and id_of(client, "騎士")
    end)
    return client
end

local function check_definitions(client)
    equal(client.match, { name = "arena", description = "A drill.", width = 40, height = 18,
        tick_rate = 120, role = "player", team = 0, seat = 1, fog = false, debug = true })
    equal(client.teams[0], { name = "blue", seats = 2, gold = 500, lives = 7, defeated = false })
    equal(client.types[client.teams[0].builds[1]].name, "tower")
    assert(not client.teams[1].gold and client:is_friend(0, 0) and not client:is_friend(0, 1))
    equal(client.routes[0], { name = "beat", is_lane = false, points = { 20.5, 16.5, 30.5, 16.5 } })
    equal(client.players, { { name = "Zoë", team = 0, seat = 1, connected = true } })
    equal({ client:cell_at(39.5, 17.5) }, { "obstacle", "mushroom" })
    equal({ client:cell_at(34, 0), client:cell_at(-1, 0), client:fog_at(0, 0) },
        { "wall", "void", "in_sight" })

    local knight = client:unit(id_of(client, "騎士"))
    equal(knight, { x = 2.5, y = 2.5, hp = 80, team = 0 })
    assert(knight:is_mine() and not knight:is_dead() and not client:unit(999))
    equal(client.types[knight.type], { speed = 30, radius = 0.25, armed = true, steered = false,
        user = '{"sprite":4}', states = { [knight.state] = "idle" } })
end

local function check_orders(client)
    local knight, dummy = id_of(client, "騎士"), id_of(client, "dummy")
    client:inspect(knight)
    client:order({ kind = "follow", units = { knight }, target = id_of(client, "hero") })
    client:order({ kind = "move", units = { knight }, x = 5, y = 6, queue = true })
    wait(function() return client:inspection() and #client:inspection().orders == 2 end)
    equal(client:inspection(), { name = "champion", sight = 3,
        orders = { { kind = "follow" }, { kind = "move", x = 5, y = 6 } } })

    client:order({ kind = "stance", units = { knight }, stance = "defensive" })
    client:order({ kind = "attack", units = { knight }, target = dummy })
    equal(event_of(client, "death"), { unit = dummy, other = knight })
    equal(muster.enums.Stance[client:unit(knight).stance], "defensive")

    local tag = client:order({ kind = "stop", units = { dummy } })
    equal(event_of(client, "refused"), { tag = tag, refusal = "no_units" })
    fails("mvoe", client.order, client, { kind = "mvoe" })
    fails("traget", client.order, client, { kind = "attack", traget = 1 })
    fails("towr", client.order, client, { kind = "build", type = "towr" })

    local hero = id_of(client, "hero")
    client:steer(hero, 0, -1)
    wait(function() return client:unit(hero):is_predicted() and client:unit(hero).y < 12 end)
    client:steer(hero, 0, 0)
end

local function check_buildings(client)
    equal({ client:can_build("tower", 34.5, 0.5) }, { false, { refusal = "blocked", x = 34 } })
    assert(client:can_build("tower", 20.5, 14.5))
    client:order({ kind = "build", type = "tower", x = 20.5, y = 14.5 })
    wait(function() return client.teams[0].gold == 460 end)
    equal(client:cell_at(20, 14), "building")

    local barracks = id_of(client, "barracks")
    client:order({ kind = "train", units = { barracks }, type = "soldier", value = 2 })
    client:order({ kind = "rally", units = { barracks }, x = 8, y = 9 })
    wait(function() return client:training(barracks) and client:training(barracks).has_rally end)
    equal(client:training(barracks), { rally_x = 8, rally_y = 9 })
    equal(client.types[client:training(barracks).queue[2]].name, "soldier")
end

local function check_director(client, director)
    client:send(-3, "a\0b")
    equal(event_of(director, "message"), { team = 0, seat = 1, amount = -3, data = "a\0b" })
    director:order({ kind = "spawn", type = "dummy", team = "blue", seat = 2, name = "recruit",
        x = 16, y = 1, width = 10, height = 10, value = 50 })
    wait(function()
        local recruits = 0
        for _, unit in client:units() do
            recruits = recruits + (unit.owner == 2 and 1 or 0)
        end
        return recruits == 50
    end)
    director:order({ kind = "end", team = "red" })
    event_of(client, "result")
    equal(client.match.winners, 2)
end

local scenes = {}

function scenes.playing(address)
    local client = join({ address = address, name = "Zoë", team = "blue" })
    wait(function() return client.match.phase == "running" and #client.players == 1 end)
    check_definitions(client)
    check_orders(client)
    check_buildings(client)
    check_director(client, join({ address = address, role = "director" }))
    client:close()
    client:close()
    fails("closed", client.update, client)
    fails("closed", client.cell_at, client, 0, 0)
    -- The director stays open, for the collector to close at exit.
end

function scenes.fog(address, token)
    local client = join({ address = address, token = token, manual_ready = true })
    equal(client.match, { fog = true, phase = "waiting", players_needed = 1 })
    client:set_ready(true)
    client:set_view(0, 0, 20, 18)
    wait(function() return client.match.phase == "running" end)
    wait(function() return client:fog_at(2, 2) == "in_sight" end)
    equal(client:fog_at(36, 4), "unexplored")
    assert(not id_of(client, "dummy"))
end

function scenes.password(address, password)
    local refused = join({ address = address })
    equal(refused.status, { state = "closed", reason_name = "password" })
    assert(not refused.match and not refused:order({ kind = "stop", units = { 1 } }))
    equal({ refused:cell_at(0, 0), select(2, refused:unit_array()) }, { "void", 0 })
    equal(join({ address = address, password = password }).status.state, "joined")
    fails("adress", muster.connect, { adress = address })
end

function scenes.replay(path)
    equal(muster.open_replay(path .. ".missing").status.state, "closed")
    local client = muster.open_replay(path)
    table.insert(clients, client)
    client:pause_replay(true)
    client:set_replay_speed(4)
    client:seek_replay(100)
    wait(function() return id_of(client, "dummy") end)
    equal(client:replay(), { paused = true, speed = 4, tick = 100, last_tick = 240 })
    client:pause_replay(false)
    wait(function() return client:replay().at_end end)
end

local function read_file(path)
    local file = assert(io.open(path, "rb"))
    return file:read("*a"), file:close()
end

function scenes.offline(folder)
    local client = muster.connect({ address = "local:a.json", files = {
        ["a.json"] = read_file(folder .. "/spells.json"),
        ["spells.map"] = read_file(folder .. "/spells.map"),
    } })
    assert(client:step_match(0), client.status.reason_text)
    local mage, dummy = id_of(client, "mage"), id_of(client, "dummy")
    equal({ client:cell_at(7, 0), client:can_cast(mage, "frost"), client:can_afford("tower") },
        { "wall", true, false })
    client:order({ kind = "cast", units = { mage }, ability = "frost", target = dummy })
    client:step_match(30)
    equal({ client.match, client:local_match() }, { { tick = 30 }, { is_paused = true } })
    equal(event_of(client, "say").data, "Brr, зима")

    local resumed =
        muster.connect({ address = "local:b.save", files = { ["b.save"] = client:save_match() } })
    resumed:step_match(2)
    equal(resumed:details(dummy), { speed = 1, effects = { chill = 2 } })
    equal(resumed:details(mage).vars, { mana = 30 })
    equal(resumed:team_details().vars, { score = 7, wood = 3, gold = 10 })
    assert(resumed:details(mage).cooldowns.frost >= 300 and not resumed:can_cast(mage, "frost"))
    resumed:set_match_speed(8)
    resumed:pause_match(false)
    clients = { resumed }
    wait(function() return resumed:can_cast(mage, "frost") end)
end

function scenes.shore(path)
    local client = muster.connect({ address = "local:" .. path })
    assert(client:step_match(60), client.status.reason_text)
    equal({ client:terrain_at(0, 0), client:terrain_at(4, 0), client:terrain_at(9, 2) },
        { "floor", "swamp", "water" })
    local ship = client.types[client:unit(id_of(client, "ship")).type]
    equal(client:move_class(ship.moves), { name = "sea", speeds = { 0, 0, 2 } })
    equal({ #client:remembered(), client:remembered()[1] }, { 1, { team = 1, x = 1.5 } })
end

function scenes.village(path)
    local client = muster.connect({ address = "local:" .. path })
    assert(client:step_match(1), client.status.reason_text)
    local peon = id_of(client, "peon")
    equal(client:economy("peon").gathers, { wood = 7 })
    equal(client:lack("farm"), { refusal = "cannot_pay", index = 2 })
    local kind = client:work_order(peon, nil, 8.5, 0.5)
    client:order({ kind = kind, units = { peon }, x = 8.5, y = 0.5 })
    client:step_match(150)
    client:order({ kind = "build", type = "farm", units = { peon }, x = 4.5, y = 2.5 })
    client:step_match(180)
    equal(client:team_details().supplies, { food = 4 })
end

return scenes
