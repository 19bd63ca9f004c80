-- Meteor Night: keep a town standing for a minute, with fireworks. game.lua has the rules.
local Game = require("game")

local game, large, small
local best = 0

-- Fits the game's picture into the window.
local function camera()
  local width, height = love.graphics.getDimensions()
  local scale = math.min(width / Game.WIDTH, height / Game.HEIGHT)
  return love.math.newTransform(width / 2, height / 2, 0, scale, scale, Game.WIDTH / 2, Game.HEIGHT / 2)
end

function love.load()
  large, small = love.graphics.newFont(56), love.graphics.newFont(22)
  love.mouse.setCursor(love.mouse.isCursorSupported() and love.mouse.getSystemCursor("crosshair") or nil)
  game = Game.new()
end

function love.update(dt)
  game:update(math.min(dt, 0.1))
  best = math.max(best, game.score)
end

function love.mousepressed(x, y)
  if game.ended_at and game.time > game.ended_at + 1.5 then
    game:release()
    game = Game.new()
  end
  game:launch(camera():inverseTransformPoint(x, y))
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
end

local function announce(title, text)
  love.graphics.printf(title, large, 0, 220, Game.WIDTH, "center")
  love.graphics.printf(text, small, 0, 300, Game.WIDTH, "center")
end

function love.draw()
  local view = camera()
  local left, top = view:transformPoint(0, 0)
  love.graphics.setScissor(left, top, love.graphics.getWidth() - 2 * left, love.graphics.getHeight() - 2 * top)
  love.graphics.applyTransform(view)
  game:draw()

  love.graphics.setColor(1, 0.95, 0.85)
  love.graphics.print(game.score, large, 28, 14)
  if game.ended_at then
    announce(#game:standing() > 0 and "Dawn at last" or "The town is lost",
      ("%d houses stand. Best score: %d. Click to play again."):format(#game:standing(), best))
  elseif game.started_at then
    love.graphics.printf(("%d s to dawn"):format(math.ceil(game:secondsLeft())), small, 0, 30, Game.WIDTH - 28, "right")
  else
    announce("Meteor Night", "Click to send up a firework. A meteor that it catches bursts too, and chains score more.")
  end
  love.graphics.setScissor()
end
