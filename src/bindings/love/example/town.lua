-- The houses and the sky, in LÖVE's own shapes. Each house is also a collider for the embers.
local town = { GROUND = 690, TOWER_X = 640, TOWER_Y = 560 }

local TOWER = { 618, 690, 624, 580, 614, 574, 614, 562, 666, 562, 666, 574, 656, 580, 662, 690 }

function town.build(world)
  local random, houses = love.math.newRandomGenerator(7), {}
  for place = -6, 6 do
    if place ~= 0 then
      local x, half = town.TOWER_X + 96 * place, random:random(30, 40)
      local eaves = town.GROUND - 26 * random:random(2, 3) - 6
      local top = eaves - random:random(24, 36)
      local outline = { x - half, town.GROUND, x - half, eaves, x, top, x + half, eaves, x + half, town.GROUND }
      world:addPolygon(outline)
      houses[#houses + 1] = { x = x, half = half, top = top, eaves = eaves, outline = outline }
    end
  end
  world:addPolygon(TOWER)
  world:addRectangle(-1000, town.GROUND, 3280, 100)
  return houses
end

local gradient = love.graphics.newMesh(4)

function town.drawSky(width, height, progress)
  local dawn = progress ^ 4
  local high = { 0.01 + 0.06 * dawn, 0.015 + 0.1 * dawn, 0.06 + 0.22 * dawn }
  local low = { 0.13 + 0.7 * dawn, 0.1 + 0.3 * dawn, 0.28 }
  gradient:setVertices({ { 0, 0, 0, 0, unpack(high) }, { width, 0, 0, 0, unpack(high) },
    { width, height, 0, 0, unpack(low) }, { 0, height, 0, 0, unpack(low) } })
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(gradient)
end

local function draw_house(house)
  local left, right = house.x - house.half, house.x + house.half
  love.graphics.setColor(house.is_burning and { 0.06, 0.04, 0.05 } or { 0.2, 0.19, 0.33 })
  love.graphics.polygon("fill", house.outline)
  love.graphics.setColor(house.is_burning and { 0.1, 0.05, 0.05 } or { 0.42, 0.2, 0.27 })
  love.graphics.polygon("fill", left - 5, house.eaves + 3, house.x, house.top, right + 5, house.eaves + 3)
  love.graphics.setColor(house.is_burning and { 0.35, 0.08, 0.03 } or { 1, 0.8, 0.42 })
  for y = house.eaves + 12, town.GROUND - 18, 26 do
    for column = -1, 1 do love.graphics.rectangle("fill", house.x + 19 * column - 5, y, 10, 13, 2) end
  end
end

function town.draw(houses, loaded)
  for _, house in ipairs(houses) do draw_house(house) end
  love.graphics.setColor(0.27, 0.27, 0.42)
  for _, triangle in ipairs(love.math.triangulate(TOWER)) do love.graphics.polygon("fill", triangle) end
  for lamp = 1, 4 do
    love.graphics.setColor(lamp <= loaded and { 0.5, 0.95, 1 } or { 0.1, 0.1, 0.2 })
    love.graphics.circle("fill", town.TOWER_X, town.GROUND - 22 * lamp, 6)
  end
  love.graphics.setColor(0.03, 0.03, 0.07)
  love.graphics.rectangle("fill", -100, town.GROUND, 1480, 100)
  love.graphics.setColor(1, 1, 1)
end

return town
