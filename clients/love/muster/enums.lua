-- The library's enumerations. Each table maps a name to its number, and a number to its name.

local function both_ways(numbers)
    local enum = {}
    for name, number in pairs(numbers) do
        enum[name], enum[number] = number, name
    end
    return enum
end

-- The names count up from zero, and `others` have numbers of their own.
local function counted(names, others)
    local numbers, number = others or {}, 0
    for name in names:gmatch("%S+") do
        numbers[name], number = number, number + 1
    end
    return both_ways(numbers)
end

return {
    Role = counted("player spectator director"),
    State = counted("connecting joined rejoining closed"),
    Phase = counted("waiting running paused over"),
    CellKind = counted("floor wall void obstacle building"),
    Fog = counted("unexplored explored in_sight"),
    Stance = counted("aggressive defensive hold_ground hold_fire"),
    EventKind = counted([[spawn swing shot cancel miss hit heal death goal remove cell gold lives
        wave result refused defeat]], { message = 255 }),
    OrderKind = counted([[move attack_move patrol attack attack_cell follow hold stop stance steer
        build sell train rally cancel spawn damage heal gold set_cell end]]),
    Refusal = counted([[accepted invalid forbidden no_units no_target unable queue_full no_gold
        blocked on_route seals_way unit_limit match_over unseen juggling]], {
        malformed = 48, too_fast = 49, too_large = 50, not_started = 51, no_such_name = 52,
        no_listener = 53,
    }),

    OptionFlags = both_ways({ manual_ready = 1, no_rejoin = 2, raw = 4 }),
    MatchFlags = both_ways({ fog = 1, debug = 2, loaded = 4 }),
    TypeFlags = both_ways({ steered = 1, armed = 2 }),
    UnitFlags = both_ways({ dead = 1, mine = 2, coarse = 4, predicted = 8 }),
    ReplayFlags = both_ways({ paused = 1, at_end = 2, cut = 4 }),

    Limits = both_ways({ no_team = 255, max_order_units = 100000, max_message = 1024 }),
}
