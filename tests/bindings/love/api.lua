-- The module as a game uses it. Expected places come from the formulas of motion, at 32 pixels a unit.
local sillage = require("sillage")

local cases = {}

local function near(actual, expected, tolerance)
  if math.abs(actual - expected) > (tolerance or 0.01) or actual ~= actual then
    error(("%s is not %s"):format(actual, expected), 2)
  end
end

local function equal(actual, expected)
  if actual ~= expected then error(("%s is not %s"):format(tostring(actual), tostring(expected)), 2) end
end

-- The error must name the cause, and blame the line that `action` is written on.
local function fails(cause, action)
  local succeeded, message = pcall(action)
  local place = ("api.lua:%d: sillage: "):format(debug.getinfo(action, "S").linedefined)
  if succeeded or message:sub(1, #place) ~= place or not message:find(cause, 1, true) then
    error(('expected "%s" and "%s", got: %s'):format(place, cause, tostring(message)), 2)
  end
end

local function file(json) return love.filesystem.newFileData(json, "inline.json") end

-- One white square, a unit wide, that lives for two seconds.
local function square(keys)
  local effect = sillage.newEffect(file([[{"emission": {"burst": 1}, "lifetime": 2, "size_over_lifetime": 1,
    "sprite": "art/white.png"}]]))
  if keys and keys.simulation_space then effect:set("simulation_space", keys.simulation_space) end
  for key, value in pairs(keys or {}) do effect:set(key, value) end
  return effect
end

local function centre(object)
  local quads, positions = object:getVertices()
  equal(quads, 1)
  return (positions[0] + positions[4]) / 2, (positions[1] + positions[5]) / 2
end

local function is_at(object, x, y, tolerance)
  local actual_x, actual_y = centre(object)
  near(actual_x, x, tolerance)
  near(actual_y, y, tolerance)
end

local function picture(draw)
  local canvas = love.graphics.newCanvas(128, 128)
  love.graphics.push("all")
  love.graphics.setCanvas(canvas)
  love.graphics.clear(0.4, 0.4, 0.4)
  draw()
  love.graphics.pop()
  return canvas:newImageData()
end

local function has_color(image, x, y, ...)
  local actual = { image:getPixel(x, y) }
  for i, expected in ipairs({ ... }) do near(actual[i], expected) end
end

function cases.pixels_count_down_and_radians_turn_clockwise()
  local system = sillage.newSystem(square({ speed = 2 }), 100, 200)
  system:update(0.5)
  is_at(system, 100, 168)
  system:setInterpolation(0.5)
  is_at(system, 100, 184)
  local x, y, width, height = system:getBounds()
  assert(x <= 84 and x + width >= 116 and y <= 152 and y + height >= 184)

  system = sillage.newSystem(square({ speed = 2, direction = { 1, 0 }, ["inherit.rotation"] = true }))
  system:setRotation(math.pi / 2)
  system:setPosition(10, 20)
  system:start()
  system:update(1)
  is_at(system, 10, 84)
  near(system:getRotation(), math.pi / 2)
  near(select(2, system:getPosition()), 20)
end

function cases.time_can_be_scaled_paused_and_sought()
  local system = sillage.newSystem(square({ speed = 1 }))
  system:setTimeScale(0.5)
  system:update(1)
  system:setPaused(true)
  system:update(1)
  near(system:getElapsed(), 0.5)
  equal(system:isPaused(), true)

  system = sillage.newSystem(square({ speed = 1 }))
  system:seek(3)
  equal(system:getCount(), 0)
  system:seek(1, { { 0, 0, 0 }, { 2, 200, 100 } })
  is_at(system, 100, 50 - 32)
  system:set("speed", 2)
  is_at(system, 100, 50 - 64)
  system:setEffect(square({ speed = 3 }))
  is_at(system, 100, 50 - 96)
end

function cases.a_snapshot_brings_back_the_clock_and_the_next_seed()
  local effect = sillage.newEffect("detonation")
  for _, state_only in ipairs({ false, true }) do
    local pool = sillage.newPool()
    pool:play(effect, 0, 0)
    pool:update(0.25)
    local snapshot = pool:save(state_only)
    local function play_on()
      pool:play(effect, 5, 5)
      pool:update(0.25)
      return pool:getChecksum()
    end
    local first = play_on()
    pool:restore(snapshot)
    equal(pool:tell(), 0.25)
    equal(play_on(), first)
    fails("snapshot", function() pool:restore(snapshot:sub(1, -9)) end)
    fails("not a snapshot", function() pool:restore("junk") end)
  end
end

function cases.shots_are_steered_and_end()
  local pool, effect = sillage.newPool(1), square()
  local shot = pool:play(effect, 10, 20)
  equal(pool:play(effect, 0, 0), nil)
  equal(shot:moveTo(50, 60), true)
  pool:update(1)
  is_at(pool, 50, 60)
  equal(pool:getShotCount(), 1)
  pool:update(2)
  equal(shot:moveTo(0, 0), false)
  equal(pool:getShotCount(), 0)
end

function cases.a_particle_hits_each_kind_of_collider_where_it_lies()
  local effect = square({ simulation_space = "world", speed = 10, direction = { 0, -1 }, ["collide.enabled"] = true })
  for _, add in ipairs({
    function(world) return world:addRectangle(0, 160, 100, 50) end,
    function(world) return world:addCircle(50, 200, 40) end,
    function(world) return world:addLine(0, 160, 100, 160, { oneWay = true }) end,
    function(world) return world:addPolygon({ 0, 160, 100, 160, 50, 300 }) end,
  }) do
    local world = sillage.newWorld()
    local thing = add(world)
    world:update(3)
    local system = sillage.newSystem(effect, 50, 0, { world = world })
    system:setEventsEnabled(true)
    world:update(1)
    system:update(1)
    local events = system:getEvents()
    equal(#events, 1)
    equal(events[1].type, "hit")
    equal(events[1].collider, thing:getID())
    near(events[1].x, 50)
    near(events[1].y, 160, 0.1)
    near(events[1].ny, -1)
    is_at(system, 50, 160 - 80, 0.5)
  end
end

function cases.winds_forces_and_targets_act_in_pixels()
  local function after_a_second(keys, add)
    local world = sillage.newWorld()
    add(world)
    keys.simulation_space = "world"
    local pool = sillage.newPool(1, { world = world })
    pool:play(square(keys), 0, 0)
    world:update(1)
    pool:update(1)
    return pool
  end
  is_at(after_a_second({ wind_share = 1 }, function(world) world:addWind(10, 20) end), 10, 20)
  is_at(after_a_second({ ["home.target"] = "t" }, function(world) world:addTarget("t", 80, 40) end), 40, 20)
  local function pushed(kind)
    return after_a_second({ force_share = 1 }, function(world) world:addForce(kind, -1e4, 0, 1e7, 20) end)
  end
  is_at(pushed("radial"), 10, 0, 0.5)
  is_at(pushed("vortex"), 0, 10, 0.5)
end

function cases.the_field_is_painted_read_and_drawn_the_same_way_up()
  local scene = sillage.newScene(file('{"field": {"width": 4, "height": 4, "spacing": 1, "decay": 0}}'))
  scene:paint(-48, -48, 8, 4)
  equal(scene:getCells()[1][1], 4)
  equal(scene:getCells()[4][1], 0)
  local image = picture(function() scene:drawField(64, 64) end)
  assert(select(2, image:getPixel(8, 8)) > 0.7 and select(2, image:getPixel(8, 120)) < 0.1)
  local mass = scene:getMass()
  scene:update(1)
  near(scene:getMass(), mass)
  assert(scene:getCells()[1][2] > 0.1)
  fails("no system 1", function() scene:getSystem(1) end)
end

function cases.each_blend_follows_its_formula_in_the_current_colour()
  -- The particle is 0.5 at alpha 0.5, over 0.4, and the game fades it by a half.
  for blend, expected in pairs({ alpha = 0.425, additive = 0.525, multiply = 0.35, premultiplied = 0.55 }) do
    local system = sillage.newSystem(square({ blend = blend, color_over_lifetime = "#80808080" }), 64, 64)
    has_color(picture(function()
      love.graphics.setColor(1, 1, 1, 0.5)
      system:draw()
    end), 64, 64, expected, expected, expected, 1)
  end
end

function cases.drawing_follows_the_graphics_state_and_keeps_it()
  local system = sillage.newSystem(square(), 10, 0)
  system:setTint(1, 0.5, 1)
  local shader = love.graphics.newShader("vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c.bgra; }")
  local image = picture(function()
    love.graphics.translate(50, 0)
    love.graphics.setColor(1, 1, 0)
    love.graphics.setBlendMode("subtract")
    system:draw(0, 20)
    equal(love.graphics.getShader(), nil)
    love.graphics.setShader(shader)
    system:draw(love.math.newTransform(0, 90))
    fails("cannot draw", function() system:draw("left") end)
    equal(love.graphics.getShader(), shader)
    equal(table.concat({ love.graphics.getBlendMode() }, " "), "subtract alphamultiply")
  end)
  has_color(image, 75, 35, 1, 0.5, 0)
  has_color(image, 77, 35, 0.4, 0.4, 0.4)
  has_color(image, 60, 90, 0, 0.5, 1)
end

function cases.a_coloured_sprite_is_recoloured()
  local system = sillage.newSystem(square({ sprite = "art/red.png" }), 64, 64)
  for step = 0, 40 do
    system:setRecolor(0, step / 40, 1)
    has_color(picture(function() system:draw() end), 64, 64, 0, step / 40, 1)
  end
end

function cases.more_quads_than_a_mesh_holds_are_each_drawn_once()
  -- Only 60 of them show, and each adds 4 of 255.
  local emitter = '{"emission": {"burst": %d}, "spawn_offset": [%d, 0], "size_over_lifetime": 0.1,'
    .. ' "color_over_lifetime": "#%s", "sprite": "art/white.png", "blend": "additive"}'
  local system = sillage.newSystem(file(('{"emitters": [%s, %s, %s, %s]}'):format(emitter:format(16374, 99, "ffffff"),
    emitter:format(30, 0, "040000"), emitter:format(30000, 99, "ffffff"), emitter:format(30, 0, "000400"))))
  has_color(picture(function() system:draw(64, 64) end), 64, 64, 0.4 + 120 / 255, 0.4 + 120 / 255, 0.4)
end

function cases.errors_name_the_cause_at_the_callers_line()
  fails("absent.json", function() sillage.newEffect("absent.json") end)
  fails("campfir", function() sillage.newSystem("campfir") end)
  fails("inline.json", function() sillage.newEffect(file('{"speed": ')) end)
  fails("sped", function() sillage.newEffect(file('{"sped": 1}')) end)
  fails("art/absent.png", function() sillage.newEffect(file('{"sprite": "art/absent.png"}')) end)
  fails('decode the sprite "art/broken.png"', function() sillage.newEffect(file('{"sprite": "art/broken.png"}')) end)
  local system, effect, pool = sillage.newSystem("campfire"), square(), sillage.newPool()
  fails("y must be a number, not nil", function() system:setPosition(1) end)
  fails("dt must be finite", function() system:update(0 / 0) end)
  fails("colon", function() system.update(1) end)
  fails("opacity", function() system:setOpacity(-1) end)
  fails("lifetime", function() effect:set("lifetime", -1) end)
  fails('no option "sed"', function() sillage.newSystem(effect, 0, 0, { sed = 1 }) end)
  fails("whole number", function() sillage.newPool(2 ^ 32 + 1) end)
  fails("expected Effect, got System", function() pool:play(system, 0, 0) end)
  fails("setEventsEnabled", function() pool:getEvents() end)
  local shot = pool:play(effect, 0, 0)
  equal(pool:release(), true)
  equal(pool:release(), false)
  fails("Pool after it has been released", function() pool:draw() end)
  fails("Pool after it has been released", function() shot:stop() end)
end

function cases.a_failed_change_of_sprite_leaves_the_effect_usable()
  local effect = square()
  fails("art/absent.png", function() effect:set("sprite", "art/absent.png") end)
  is_at(sillage.newSystem(effect), 0, 0)
end

function cases.every_built_in_scene_plays_and_draws()
  for _, name in ipairs(sillage.getBuiltIn("scene")) do
    if name ~= "stress" then
      local scene = sillage.newScene(name)
      scene:update(0.05)
      assert(scene:getMass() > 0 or scene:getVertices() > 0, name)
      scene:drawField()
      scene:draw()
      scene:release()
    end
  end
end

function cases.the_collector_frees_what_is_dropped()
  local function stats()
    collectgarbage()
    collectgarbage()
    return sillage.getStats()
  end
  local world = sillage.newWorld()
  local system = sillage.newSystem(square({ simulation_space = "world", wind_share = 1 }), 0, 0, { world = world })
  local before, most = stats(), 0
  for _ = 1, 2000 do
    sillage.newSystem(file('{"sprite": "art/white.png"}'))
    most = math.max(most, sillage.getStats().objects)
  end
  assert(most < 500, most)
  equal(stats().objects, before.objects)
  equal(stats().bytes, before.bytes)
  world:release()
  is_at(system, 0, 0)
end

local failed = false
for name, case in pairs(cases) do
  local passed, why = xpcall(case, debug.traceback)
  if not passed then io.stderr:write(name, ": ", why, "\n") end
  failed = failed or not passed
end
assert(not failed, "some cases have failed")
