-- One night: its rules, and the particles that show them.
local sillage = require("sillage")
local town = require("town")

local Game = { WIDTH = 1280, HEIGHT = 720 }
Game.__index = Game

local NIGHT_SECONDS, ROCKET_SPEED, MOST_ROCKETS, RELOAD_SECONDS = 60, 1100, 4, 0.6
local BLAST_RADIUS, BLAST_SECONDS = 105, 0.9
local COLORS = { { 0.2, 0.8, 1 }, { 1, 0.3, 0.8 }, { 0.4, 1, 0.4 }, { 0.7, 0.4, 1 }, { 1, 0.8, 0.2 } }
local UNTIL_STOPPED = { duration = math.huge }
local random = love.math.random

local effects = { detonation = sillage.newEffect("detonation"), fire = sillage.newEffect("campfire") }
for _, name in ipairs({ "sky", "meteor", "rocket", "burst", "embers" }) do
  effects[name] = sillage.newEffect("effects/" .. name .. ".json")
end
local font = love.graphics.newFont(20)

function Game.new()
  local world = sillage.newWorld()
  return setmetatable({
    world = world,
    houses = town.build(world),
    sky = sillage.newSystem(effects.sky, Game.WIDTH / 2, Game.HEIGHT / 2),
    pool = sillage.newPool(256, { world = world }),
    meteors = {}, rockets = {}, blasts = {},
    time = 0, score = 0, shake = 0, next_meteor = 0, loaded = MOST_ROCKETS, launched = 0,
  }, Game)
end

function Game:release()
  self.pool:release()
  self.sky:release()
  self.world:release()
end

function Game:standing()
  local standing = {}
  for _, house in ipairs(self.houses) do
    if not house.is_burning then standing[#standing + 1] = house end
  end
  return standing
end

function Game:secondsLeft()
  return NIGHT_SECONDS - ((self.ended_at or self.time) - (self.started_at or self.time))
end

function Game:play(effect, x, y, size, color, options)
  local shot = self.pool:play(effect, x, y, options)
  if shot then
    shot:setSize(size)
    shot:setPropsVisible(false)
    if color then shot:setRecolor(color) end
  end
  return shot
end

-- A meteor or a rocket: it flies straight, and carries a shot along.
function Game:newFlight(effect, x, y, to_x, to_y, speed, color)
  local seconds = math.max(math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2) / speed, 0.01)
  return { x = x, y = y, vx = (to_x - x) / seconds, vy = (to_y - y) / seconds, seconds = seconds, color = color,
    shot = self:play(effect, x, y, 1, color, UNTIL_STOPPED) }
end

function Game:launch(x, y)
  if self.ended_at or self.loaded < 1 then return end
  self.started_at = self.started_at or self.time
  self.loaded, self.launched = self.loaded - 1, self.launched + 1
  table.insert(self.rockets, self:newFlight(effects.rocket, town.TOWER_X, town.TOWER_Y, x,
    math.min(y, town.GROUND - 60), ROCKET_SPEED, COLORS[self.launched % #COLORS + 1]))
end

function Game:burst(x, y, color, chain)
  self:play(effects.burst, x, y, 1, color)
  table.insert(self.blasts, { x = x, y = y, age = 0, color = color, chain = chain })
end

function Game:dropMeteor()
  local progress = 1 - self:secondsLeft() / NIGHT_SECONDS
  local from = random(100, Game.WIDTH - 100)
  -- Later they come in clusters, which make chains.
  for _ = 1, random(1, 2 + math.floor(3 * progress)) do
    local house = self.houses[random(#self.houses)]
    local meteor = self:newFlight(effects.meteor, from + random(-130, 130), random(-120, -20), house.x, house.top,
      random(85, 115) + 70 * progress)
    meteor.house = house
    table.insert(self.meteors, meteor)
  end
  self.next_meteor = self.time + 1.7 - 0.8 * progress
end

function Game:strike(meteor)
  self:play(effects.detonation, meteor.x, meteor.y, 0.5)
  self:play(effects.embers, meteor.x, meteor.y - 10, 1)
  self.shake = 9
  if not meteor.house.is_burning and not self.ended_at then
    meteor.house.is_burning = true
    self:play(effects.fire, meteor.x, meteor.y - 14, 0.45, nil, UNTIL_STOPPED)
  end
end

function Game:catch(meteor)
  for _, blast in ipairs(self.blasts) do
    local radius = BLAST_RADIUS * math.min(1, 0.3 + 3 * blast.age)
    if (meteor.x - blast.x) ^ 2 + (meteor.y - blast.y) ^ 2 < radius ^ 2 then
      self:burst(meteor.x, meteor.y, COLORS[random(#COLORS)], blast.chain + 1)
      self:play(effects.embers, meteor.x, meteor.y, 1)
      self.score = self.score + 10 * (blast.chain + 1)
      return true
    end
  end
  return false
end

-- Moves the flights on, and takes out those for which `ends` is true.
local function fly(flights, dt, ends)
  for i = #flights, 1, -1 do
    local flight = flights[i]
    local step = math.min(dt, flight.seconds)
    flight.x, flight.y, flight.seconds = flight.x + flight.vx * step, flight.y + flight.vy * step, flight.seconds - step
    if flight.shot then flight.shot:moveTo(flight.x, flight.y) end
    if ends(flight) then
      if flight.shot then flight.shot:stop() end
      table.remove(flights, i)
    end
  end
end

function Game:update(dt)
  self.time, self.shake = self.time + dt, self.shake * 0.002 ^ dt
  self.loaded = math.min(self.loaded + dt / RELOAD_SECONDS, MOST_ROCKETS)
  if self.started_at and not self.ended_at then
    if self.time >= self.next_meteor then self:dropMeteor() end
    if self:secondsLeft() <= 0 or #self:standing() == 0 then
      self.ended_at, self.score = self.time, self.score + 100 * #self:standing()
    end
  end

  fly(self.rockets, dt, function(rocket)
    if rocket.seconds == 0 then self:burst(rocket.x, rocket.y, rocket.color, 0) end
    return rocket.seconds == 0
  end)
  fly(self.meteors, dt, function(meteor)
    if meteor.seconds == 0 then self:strike(meteor) end
    return meteor.seconds == 0 or self:catch(meteor)
  end)
  for i = #self.blasts, 1, -1 do
    self.blasts[i].age = self.blasts[i].age + dt
    if self.blasts[i].age > BLAST_SECONDS then table.remove(self.blasts, i) end
  end

  self.world:update(dt)
  self.pool:update(dt)
  self.sky:update(dt)
end

function Game:draw()
  love.graphics.push("all")
  town.drawSky(Game.WIDTH, Game.HEIGHT, 1 - self:secondsLeft() / NIGHT_SECONDS)
  love.graphics.translate(self.shake * math.sin(90 * self.time), self.shake * math.cos(70 * self.time))
  self.sky:draw()
  town.draw(self.houses, self.loaded)
  self.pool:draw()
  for _, blast in ipairs(self.blasts) do
    if blast.chain > 0 then
      love.graphics.setColor(1, 1, 1, 1 - (blast.age / BLAST_SECONDS) ^ 3)
      love.graphics.printf("+" .. 10 * blast.chain, font, blast.x - 50, blast.y - 30 - 40 * blast.age, 100, "center")
    end
  end
  love.graphics.pop()
end

return Game
