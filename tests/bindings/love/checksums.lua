-- Follows the recipe of ../checksums.c for each name that is given, at 32 pixels a unit.
local bit = require("bit")
local ffi = require("ffi")
local sillage = require("sillage")

local WORLD_EFFECT = '{"preset": "fountain", "speed": [1, 2], "wind_share": 1, "collide": {"enabled": true},'
  .. ' "simulation_space": "world"}'

local function hash_words(hash, array, count)
  local words = ffi.cast("int32_t *", array)
  for i = 0, count - 1 do
    hash = bit.bxor(hash, words[i])
    -- The factor is 2^24 + 403. In one piece the product would not fit a double.
    hash = bit.tobit(bit.lshift(hash, 24) + 403 * hash)
  end
  return hash
end

for _, name in ipairs({ ... }) do
  local effect, world = name, nil
  if name == "world" then
    effect, world = love.filesystem.newFileData(WORLD_EFFECT, "world"), sillage.newWorld(2)
    world:addRectangle(-320, 32, 640, 32)
    world:addWind(64, 0)
    world:update(0)
  end
  local system = sillage.newSystem(effect, 0, 0, { seed = 7, world = world })
  for i = 1, 45 do
    local dt = i / 60 - system:tell()
    if world then world:update(dt) end
    system:moveTo(i, 0)
    system:update(dt)
  end
  system:setInterpolation(0.5)
  local quads, positions, uvs, colors = system:getVertices(320, 240)
  local hash = hash_words(hash_words(hash_words(2166136261, positions, 8 * quads), uvs, 8 * quads), colors, 4 * quads)
  print(("%s %s %s"):format(name, system:getChecksum(), bit.tohex(hash)))
end
