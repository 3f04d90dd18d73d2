-- love clients/love [HOST[:PORT]]
-- Shows the whole match. A click sends all of your units there.

local muster = require("muster")

local GROUND = { floor = { 0.17, 0.22, 0.17 }, void = { 0, 0, 0 }, obstacle = { 0.5, 0.36, 0.2 } }
local WALL, FRIEND, ENEMY = { 0.42, 0.42, 0.45 }, { 0.35, 0.65, 1 }, { 1, 0.4, 0.3 }

local client, map, map_revision
local scale, notice = 1, "Click to attack there"

local function paint_map(match)
    local pixels = love.image.newImageData(match.width, match.height)
    pixels:mapPixel(function(x, y)
        local colour = GROUND[client:cell_at(x, y)] or WALL
        return colour[1], colour[2], colour[3], 1
    end)
    map, map_revision = love.graphics.newImage(pixels), match.map_revision
    map:setFilter("nearest")
end

function love.load(arguments)
    client = muster.connect({ address = arguments[1], name = "LÖVE" })
end

function love.update()
    client:update()
    for event in client:events() do
        if event.kind == "refused" then
            notice = event.data
        end
    end
end

function love.draw()
    local match = client.match
    if match then
        if match.map_revision ~= map_revision then
            paint_map(match)
        end
        local width, height = love.graphics.getDimensions()
        scale = math.min(width / match.width, height / match.height)
        love.graphics.draw(map, 0, 0, 0, scale)
        for _, unit in client:units() do
            if not unit:is_dead() then
                local radius = math.max(1, client.types[unit.type].radius * scale)
                love.graphics.setColor(client:is_friend(match.team, unit.team) and FRIEND or ENEMY)
                love.graphics.circle("fill", unit.x * scale, unit.y * scale, radius, 10)
            end
        end
    end
    love.graphics.setColor(1, 1, 1)
    local status = client.status
    love.graphics.print(status.state == "joined" and notice
        or status.state .. " " .. status.reason_text, 8, 8)
end

function love.mousepressed(x, y)
    local mine = {}
    for _, unit in client:units() do
        if unit:is_mine() then
            mine[#mine + 1] = unit.id
        end
    end
    client:order({ kind = "attack_move", units = mine, x = x / scale, y = y / scale })
end

function love.quit()
    client:close()
end
