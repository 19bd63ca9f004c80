-- Sillage for LÖVE 11.4, over the shared library's ABI. docs/love.md is the manual.
--
-- Everything here is in pixels with y down, in radians clockwise, and in seconds. The library
-- counts in units with y up and in degrees, and so do effect files.
local ffi = require("ffi")

ffi.cdef([[
typedef struct sillage_context sillage_context;
int32_t sillage_abi_version(void);
sillage_context *sillage_open(void);
void sillage_close(sillage_context *context);
const char *sillage_error(const sillage_context *context);
int32_t sillage_free(sillage_context *context, int32_t object);
const char *sillage_built_in(sillage_context *context, const char *kind, int32_t index);
int32_t sillage_effect(sillage_context *context, const char *path, const char *text, int32_t size);
int32_t sillage_system(sillage_context *context, int32_t effect, double seed, double now, double x,
                       double y);
int32_t sillage_pool(sillage_context *context, int32_t capacity, int32_t replaces_oldest,
                     double max_particles);
int32_t sillage_world(sillage_context *context, double history_seconds);
int32_t sillage_scene(sillage_context *context, const char *path, const char *text, int32_t size);
const char *sillage_needs(sillage_context *context, int32_t object, int32_t index);
int32_t sillage_supply_atlas(sillage_context *context, const char *path, const char *text,
                             int32_t size);
int32_t sillage_supply_image(sillage_context *context, const char *path, int32_t width,
                             int32_t height, const uint8_t *pixels);
int32_t sillage_read_image(sillage_context *context, int32_t image, const double *recolor,
                           uint8_t *pixels, int32_t capacity);
int32_t sillage_set(sillage_context *context, int32_t object, const char *key, const double *values,
                    int32_t count);
int32_t sillage_get(sillage_context *context, int32_t object, const char *key, double *values,
                    int32_t capacity);
int32_t sillage_set_text(sillage_context *context, int32_t object, const char *key,
                         const char *value);
const char *sillage_get_text(sillage_context *context, int32_t object, const char *key);
int32_t sillage_update(sillage_context *context, int32_t object, double now);
int32_t sillage_seek(sillage_context *context, int32_t object, double now, const double *path,
                     int32_t count);
enum { SILLAGE_EVENT_NUMBERS = 12 };
int32_t sillage_events(sillage_context *context, int32_t object, double *events, int32_t capacity);
int32_t sillage_save(sillage_context *context, int32_t object, int32_t state_only, uint8_t *bytes,
                     int32_t capacity);
int32_t sillage_restore(sillage_context *context, int32_t object, int32_t state_only,
                        const uint8_t *bytes, int32_t size);
double sillage_fire(sillage_context *context, int32_t pool, int32_t effect, double now, double x,
                    double y, double seed, double emit_seconds, int32_t priority);
double sillage_add_thing(sillage_context *context, int32_t world, const char *list,
                         const char *json);
int32_t sillage_set_member(sillage_context *context, int32_t object, double member, const char *key,
                           const double *values, int32_t count);
int32_t sillage_paint(sillage_context *context, int32_t scene, double x, double y, double radius,
                      double amount);
int32_t sillage_heatmap(sillage_context *context, int32_t scene, uint8_t *pixels, int32_t capacity);
int32_t sillage_draw(sillage_context *context, const int32_t *objects, int32_t count, double alpha,
                     const double *view, float *positions, float *uvs, uint8_t *colors,
                     int32_t capacity);
enum { SILLAGE_BATCH_NUMBERS = 9 };
int32_t sillage_batches(sillage_context *context, double *batches, int32_t capacity);
]])

local ABI_VERSION = 1
local THIS_FILE = debug.getinfo(1, "S").source

local sillage = {}

-- Errors and arguments ----------------------------------------------------------------------------

-- Blames the first line outside this file, however deep the call has gone.
local function fail(format, ...)
  local level = 2
  local caller = debug.getinfo(level, "S")
  while caller and (caller.source == THIS_FILE or caller.what == "C") do
    level = level + 1
    caller = debug.getinfo(level, "S")
  end
  error("sillage: " .. format:format(...), level)
end

local function expect(kind, name, value, default)
  if value == nil then value = default end
  if type(value) ~= kind then fail("%s must be a %s, not %s", name, kind, type(value)) end
  return value
end

local function number(name, value, default)
  value = expect("number", name, value, default)
  if value - value ~= 0 then fail("%s must be finite, not %s", name, value) end
  return value
end

-- The FFI would wrap or truncate anything else without a word.
local function int32(name, value, default)
  value = number(name, value, default)
  if value % 1 ~= 0 or math.abs(value) >= 2 ^ 31 then
    fail("%s must be a whole number below 2^31, not %s", name, value)
  end
  return value
end

local function flag(name, value, default)
  return expect("boolean", name, value, default) and 1 or 0
end

local NO_OPTIONS = {}

local function check_options(options, allowed)
  for key in pairs(expect("table", "options", options, NO_OPTIONS)) do
    if not (", " .. allowed .. ","):find(", " .. tostring(key) .. ",", 1, true) then
      fail('there is no option "%s"; there are %s', key, allowed)
    end
  end
  return options or NO_OPTIONS
end

-- The library -------------------------------------------------------------------------------------

local LIBRARY = ({ Windows = "sillage.dll", OSX = "libsillage.dylib" })[ffi.os] or "libsillage.so"

-- The system loads only real files, so one in an archive is copied to the save folder. The copy is
-- named by its contents, since another instance of the game may be running an older one.
local function real_path(path)
  local real = love.filesystem.getRealDirectory(path) .. "/" .. path
  local file = io.open(real, "rb")
  if file then
    file:close()
    return real
  end
  local bytes = assert(love.filesystem.read(path))
  local copy = love.data.encode("string", "hex", love.data.hash("sha1", bytes)) .. "-" .. LIBRARY
  local info = love.filesystem.getInfo(copy)
  if not info or info.size ~= #bytes then
    local written, why = love.filesystem.write(copy, bytes)
    if not written then fail("cannot copy %s to the save folder: %s", path, why) end
  end
  return love.filesystem.getSaveDirectory() .. "/" .. copy
end

local function load_library()
  local beside_module = (THIS_FILE:match("^@(.*/)") or "") .. LIBRARY
  local places = { love.filesystem.getSourceBaseDirectory() .. "/" .. LIBRARY, LIBRARY }
  if love.filesystem.getInfo(beside_module, "file") then
    table.insert(places, 1, real_path(beside_module))
  end
  local reasons = {}
  for _, place in ipairs(places) do
    local loaded, library = pcall(ffi.load, place)
    if loaded then return library end
    reasons[#reasons + 1] = library
  end
  fail("cannot load %s. Put it beside sillage.lua, or beside the game.\n%s", LIBRARY,
    table.concat(reasons, "\n"))
end

local C = load_library()
if C.sillage_abi_version() < ABI_VERSION then
  fail("%s is too old: its ABI is %d, and %d is needed", LIBRARY, C.sillage_abi_version(), ABI_VERSION)
end
local context = C.sillage_open()
if context == nil then fail("out of memory") end

-- Userdata are finalised newest first, so when Lua closes, the library is still loaded for this.
local closer = newproxy(true)
getmetatable(closer).__gc = function() C.sillage_close(context) end
debug.getregistry()[closer] = true

local function fail_as_library()
  fail("%s", ffi.string(C.sillage_error(context)))
end

local function check(result)
  if result < 0 or result ~= result then fail_as_library() end
  return result
end

local function check_text(text)
  if text == nil then fail_as_library() end
  return ffi.string(text)
end

-- Makes `read(call, ...)`, for the calls that fill an array of items if it is large enough.
local function growing_array(element, item_length)
  local array_type = ffi.typeof(element .. "[?]")
  local capacity = 16
  local array = array_type(capacity * item_length)
  return function(call, ...)
    local count = check(call(array, capacity, ...))
    if count > capacity then
      array, capacity = array_type(2 * count * item_length), 2 * count
      count = check(call(array, capacity, ...))
    end
    return array, count
  end
end

-- Units -------------------------------------------------------------------------------------------

local unit = 32

---Sets how many pixels one unit of an effect takes, at first 32. Call it before creating anything.
---@param pixels number
function sillage.setPixelsPerUnit(pixels)
  if number("pixels", pixels) <= 0 then fail("pixels must be above 0, not %s", pixels) end
  unit = pixels
end

---@return number
function sillage.getPixelsPerUnit() return unit end

-- Subtracting from 0 avoids the negative zero of -y, which would change a checksum.
local function to_units(x, y) return number("x", x) / unit, (0 - number("y", y)) / unit end
local function to_pixels(x, y) return x * unit, (0 - y) * unit end

-- Objects -----------------------------------------------------------------------------------------

local function class(name, ...)
  local methods = { _name = name }
  for _, parent in ipairs({ ... }) do
    for key, method in pairs(parent) do methods[key] = methods[key] or method end
  end
  methods.__index = methods
  methods.__tostring = function() return "sillage." .. name end
  return methods
end

local function handle_of(object, kind)
  if type(object) ~= "table" or not object._name or (kind and object._name ~= kind) then
    fail("expected %s, got %s", kind or "an object before a colon", type(object) == "table" and object._name
      or type(object))
  end
  if not object._handle then fail("cannot use this %s after it has been released", object._name) end
  return object._handle[0]
end

-- A finaliser can run between any two calls, such as a failure and the reading of its message. So
-- it only lists the handle, for the next constructor or update to free.
local collected = {}

local function collect(handle) collected[#collected + 1] = handle[0] end

local function free_collected()
  while collected[1] do C.sillage_free(context, table.remove(collected)) end
end

local Handle = ffi.typeof("int32_t[1]")

local function new_object(methods, handle, now)
  local object = { _handle = ffi.gc(Handle(check(handle)), collect), _now = now or 0, _fired = 0 }
  -- The collector cannot see the library's memory, and would let thousands of objects pile up.
  collectgarbage("step", 16)
  free_collected()
  return setmetatable(object, methods)
end

local values = ffi.new("double[4]")

-- Returns false for a shot that has ended.
local function set(object, key, ...)
  local count = select("#", ...)
  for i = 1, count do values[i - 1] = number(key, (select(i, ...))) end
  if type(object) == "table" and object._owner then
    return check(C.sillage_set_member(context, handle_of(object._owner), object._id, key, values, count)) > 0
  end
  check(C.sillage_set(context, handle_of(object), key, values, count))
  return true
end

local read_numbers = growing_array("double", 1)

local function fill_numbers(array, capacity, handle, key)
  return C.sillage_get(context, handle, key, array, capacity)
end

local function get(object, key)
  local array, count = read_numbers(fill_numbers, handle_of(object), key)
  if count == 1 then return array[0] end
  if count == 2 then return array[0], array[1] end
  if count == 4 then return array[0], array[1], array[2], array[3] end
end

local function get_text(object, key)
  return check_text(C.sillage_get_text(context, handle_of(object), key))
end

local function get_rectangle(object)
  local left, bottom, right, top = get(object, "bounds")
  if not left then return nil end
  local x, y = to_pixels(left, top)
  return x, y, (right - left) * unit, (top - bottom) * unit
end

---@class sillage.Object
local Object = {}

---Frees it now, without waiting for the collector.
---@return boolean released False if it had been released already.
function Object:release()
  if type(self) == "table" and self._name and not self._handle then return false end
  check(C.sillage_free(context, handle_of(self)))
  ffi.gc(self._handle, nil)
  self._handle = nil
  if self._heatmap then
    self._heatmap:release()
    self._heatmap_pixels:release()
  end
  return true
end

---@return "Effect"|"System"|"Pool"|"World"|"Scene"
function Object:type() return self._name end

---@param name string
---@return boolean
function Object:typeOf(name) return name == self._name or name == "Object" end

---@return { objects: integer, bytes: integer } stats What the library holds.
function sillage.getStats()
  free_collected()
  local objects = read_numbers(fill_numbers, 0, "objects")[0]
  return { objects = objects, bytes = read_numbers(fill_numbers, 0, "bytes")[0] }
end

-- Files -------------------------------------------------------------------------------------------

-- love.filesystem refuses "." and "..".
local function normalize(path)
  local parts = {}
  for part in path:gmatch("[^/\\]+") do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
end

local function to_rgba8(image)
  if image:getFormat() == "rgba8" then return image end
  local converted = love.image.newImageData(image:getDimensions())
  converted:mapPixel(function(x, y) return image:getPixel(x, y) end)
  image:release()
  return converted
end

local function supply_file(path, user)
  local file, why = love.filesystem.newFileData(normalize(path))
  if not file then fail('%s: cannot read the sprite "%s": %s', user, path, why) end
  if path:lower():match("%.json$") then
    check(C.sillage_supply_atlas(context, path, file:getString(), file:getSize()))
    return
  end
  local decoded, image = pcall(love.image.newImageData, file)
  if not decoded then fail('%s: cannot decode the sprite "%s": %s', user, path, image) end
  image = to_rgba8(image)
  check(C.sillage_supply_image(context, path, image:getWidth(), image:getHeight(), image:getFFIPointer()))
  image:release()
end

local function supply_needs(object, user)
  while true do
    local path = check_text(C.sillage_needs(context, handle_of(object), 0))
    if path == "" then return object end
    supply_file(path, user)
  end
end

---A path in love.filesystem, a built-in name, or a file's contents.
---@alias sillage.Source string|love.FileData|love.File

local function load_file(methods, create, source)
  local path, text, why
  if type(source) == "userdata" and source.getFilename then
    local file = source:typeOf("FileData") and source or love.filesystem.newFileData(source)
    path, text = source:getFilename(), file and file:getString()
    if not text then fail('cannot read "%s"', path) end
  else
    path = expect("string", "the file or name", source)
    if path:find("[./]") or love.filesystem.getInfo(path, "file") then
      text, why = love.filesystem.read(normalize(path))
      if not text then fail('cannot read "%s": %s', path, why) end
    end
  end
  local object = new_object(methods, create(context, path, text, text and #text or 0))
  object._path = path
  return supply_needs(object, path)
end

---@param kind "effect"|"sprite"|"scene"
---@return string[] names
function sillage.getBuiltIn(kind)
  local names = {}
  while true do
    local name = check_text(C.sillage_built_in(context, expect("string", "kind", kind), #names))
    if name == "" then return names end
    names[#names + 1] = name
  end
end

local function to_json(value)
  if type(value) == "boolean" then return tostring(value) end
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  end
  if type(value) ~= "table" then return ("%.17g"):format(number("a value", value)) end
  local items = {}
  for i, item in ipairs(value) do items[i] = to_json(item) end
  if #items > 0 or next(value) == nil then return "[" .. table.concat(items, ",") .. "]" end
  for key, item in pairs(value) do items[#items + 1] = to_json(tostring(key)) .. ":" .. to_json(item) end
  return "{" .. table.concat(items, ",") .. "}"
end

-- Drawing -----------------------------------------------------------------------------------------

-- The vertices of a mesh fit 16-bit indices.
local MESH_QUADS, FEWEST_QUADS = 16384, 64
local ATTRIBUTES = {
  { format = { "VertexPosition", "float", 2 }, quad_bytes = 32, pointer_type = "float *" },
  { format = { "VertexTexCoord", "float", 2 }, quad_bytes = 32, pointer_type = "float *" },
  { format = { "VertexColor", "byte", 4 }, quad_bytes = 16, pointer_type = "uint8_t *" },
}

-- One array for each attribute, which all objects share. Its parts are what one mesh takes.
local arrays, array_quads = {}, 0

local function grow_arrays(quads)
  local parts = math.ceil(quads / MESH_QUADS)
  array_quads = 0
  for i, attribute in ipairs(ATTRIBUTES) do
    local bytes = MESH_QUADS * attribute.quad_bytes
    local data = love.data.newByteData(parts * bytes)
    local array = { pointer = ffi.cast(attribute.pointer_type, data:getFFIPointer()) }
    for part = 1, parts do array[part] = love.data.newDataView(data, (part - 1) * bytes, bytes) end
    data:release()
    for _, old in ipairs(arrays[i] or {}) do old:release() end
    arrays[i] = array
  end
  array_quads = parts * MESH_QUADS
end

local view = ffi.new("double[6]")

local function build_quads(object, x, y)
  handle_of(object)
  view[0], view[3], view[4], view[5] = unit, -unit, x, y
  local quads = 1
  repeat
    if quads > array_quads then grow_arrays(1.25 * quads) end
    quads = check(C.sillage_draw(context, object._handle, 1, object._alpha or 1, view, arrays[1].pointer,
      arrays[2].pointer, arrays[3].pointer, array_quads))
  until quads <= array_quads
  return quads
end

local function new_meshes(quads)
  local meshes, indices = {}, {}
  for i, attribute in ipairs(ATTRIBUTES) do
    meshes[i] = love.graphics.newMesh({ attribute.format }, 4 * quads, "triangles", "stream")
    if i > 1 then meshes[1]:attachAttribute(attribute.format[1], meshes[i]) end
  end
  for first = 1, 4 * quads, 4 do
    for _, corner in ipairs({ 0, 1, 2, 2, 3, 0 }) do indices[#indices + 1] = first + corner end
  end
  meshes[1]:setVertexMap(indices)
  return meshes
end

-- LÖVE uploads the whole of a streamed mesh, so there is one for each power of two.
local meshes_by_size = {}

local function upload(part, quads)
  local size = FEWEST_QUADS
  while size < quads do size = 2 * size end
  meshes_by_size[size] = meshes_by_size[size] or new_meshes(size)
  for i, mesh in ipairs(meshes_by_size[size]) do mesh:setVertices(arrays[i][part + 1], 1, 4 * quads) end
  return meshes_by_size[size][1]
end

local function premultiply(pixels, count)
  local power = love.graphics.isGammaCorrect() and 1 / 2.2 or 1
  for at = 0, 4 * count - 1, 4 do
    local share = (pixels[at + 3] / 255) ^ power
    for channel = at, at + 2 do pixels[channel] = pixels[channel] * share + 0.5 end
  end
end

local function new_texture(image, recolor, is_straight)
  local size = read_numbers(fill_numbers, image, "size")
  local data = love.image.newImageData(size[0], size[1])
  local pixels = ffi.cast("uint8_t *", data:getFFIPointer())
  check(C.sillage_read_image(context, image, recolor[3] > 0 and recolor or nil, pixels, data:getSize()))
  if not is_straight then premultiply(pixels, data:getSize() / 4) end
  local texture = love.graphics.newImage(data)
  data:release()
  return texture
end

-- A recolour that changes in every frame must not fill the memory, so an image keeps only the
-- textures that it used last.
local TEXTURES_AN_IMAGE = 32
local textures, uses = {}, 0

local function find_texture(image, recolor, is_straight)
  textures[image] = textures[image] or {}
  local variants, oldest = textures[image], 1
  local r, g, b, a = recolor[0], recolor[1], recolor[2], recolor[3]
  uses = uses + 1
  for i, it in ipairs(variants) do
    if it.r == r and it.g == g and it.b == b and it.a == a and it.is_straight == is_straight then
      it.used = uses
      return it.texture
    end
    if it.used < variants[oldest].used then oldest = i end
  end
  local texture = new_texture(image, recolor, is_straight)
  if #variants == TEXTURES_AN_IMAGE then table.remove(variants, oldest).texture:release() end
  table.insert(variants, { r = r, g = g, b = b, a = a, is_straight = is_straight, used = uses, texture = texture })
  return texture
end

-- Texels are premultiplied, so that the colour of a clear one never shows.
local SHADER = [[
#ifdef VERTEX
vec4 position(mat4 transform, vec4 vertex) {
  %s
  return transform * vertex;
}
#else
vec4 effect(vec4 color, Image sprite, vec2 uv, vec2 pixel) {
  vec4 lit = Texel(sprite, uv) * color;
  return %s;
}
#endif
]]

-- By sil_blend. Those that LÖVE has itself can do without the shader, and so take the game's.
local BLENDS = {
  [0] = { mode = "alpha", result = "vec4(lit.rgb * color.a, lit.a)", is_native = true },
  { mode = "add", result = "vec4(lit.rgb * color.a, lit.a)", is_native = true },
  { mode = "multiply", result = "vec4(lit.rgb * color.a + 1.0 - lit.a, 1.0)" },
  { mode = "alpha", result = "lit", vertex = "VaryingColor.rgb *= ConstantColor.a;" },
}
local FILTERS = { [0] = "linear", "nearest" }

local read_batches = growing_array("double", C.SILLAGE_BATCH_NUMBERS)

local function fill_batches(array, capacity) return C.sillage_batches(context, array, capacity) end

local function draw_batches(quads, game_shader, ...)
  local batches, count = read_batches(fill_batches)
  local mesh, mesh_part
  for index = 0, count - 1 do
    local batch = batches + index * C.SILLAGE_BATCH_NUMBERS
    local first, last, blend = batch[0], batch[0] + batch[1], BLENDS[batch[3]]
    local is_straight = game_shader ~= nil and blend.is_native == true
    local texture = find_texture(batch[2], batch + 5, is_straight)
    blend.shader = blend.shader or love.graphics.newShader(SHADER:format(blend.vertex or "", blend.result))
    texture:setFilter(FILTERS[batch[4]], FILTERS[batch[4]])
    love.graphics.setShader(is_straight and game_shader or blend.shader)
    love.graphics.setBlendMode(blend.mode, is_straight and "alphamultiply" or "premultiplied")
    for part = math.floor(first / MESH_QUADS), math.ceil(last / MESH_QUADS) - 1 do
      local start = part * MESH_QUADS
      if part ~= mesh_part then mesh, mesh_part = upload(part, math.min(quads - start, MESH_QUADS)), part end
      local from, to = math.max(first - start, 0), math.min(last - start, MESH_QUADS)
      mesh:setTexture(texture)
      mesh:setDrawRange(6 * from + 1, 6 * (to - from))
      love.graphics.draw(mesh, ...)
    end
  end
end

---@class sillage.Drawable
local Drawable = {}

---Draws the particles, in the current transform, colour, canvas and scissor.
---@param ... number|love.Transform As for love.graphics.draw: x, y, r, sx, sy and so on.
function Drawable:draw(...)
  local quads = build_quads(self, 0, 0)
  if quads == 0 then return end
  local shader, mode, alpha_mode = love.graphics.getShader(), love.graphics.getBlendMode()
  local drawn, why = pcall(draw_batches, quads, shader, ...)
  love.graphics.setShader(shader)
  love.graphics.setBlendMode(mode, alpha_mode)
  if not drawn then fail("cannot draw: %s", (tostring(why):gsub("^.-:%d+: ", ""):gsub("^sillage: ", ""))) end
end

---For a game with a fixed step: draws this far through the last update, at first 1.
---@param alpha number From 0 to 1.
function Drawable:setInterpolation(alpha)
  handle_of(self)
  if number("alpha", alpha) < 0 or alpha > 1 then fail("alpha must be from 0 to 1, not %s", alpha) end
  self._alpha = alpha
end

---What `draw` would draw, four vertices a quad. The arrays count from 0, and are valid until any
---object is next drawn or asked for its vertices.
---@param x? number Added to each position.
---@param y? number
---@return integer quads
---@return ffi.cdata* positions Two floats a vertex.
---@return ffi.cdata* uvs Two floats a vertex.
---@return ffi.cdata* colors Four bytes a vertex.
function Drawable:getVertices(x, y)
  local quads = build_quads(self, number("x", x, 0), number("y", y, 0))
  return quads, arrays[1].pointer, arrays[2].pointer, arrays[3].pointer
end

---@class sillage.Event
---@field type "hit"|"death"
---@field id number The same when a rollback plays the event again.
---@field time number
---@field system number The shot of a pool, or the system of a scene, as `getID` gives it.
---@field emitter integer Its place in the effect, from 1.
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field nx number The normal of a hit.
---@field ny number
---@field collider number What was hit, as `getID` gives it.

local read_events = growing_array("double", C.SILLAGE_EVENT_NUMBERS)

local function fill_events(array, capacity, handle) return C.sillage_events(context, handle, array, capacity) end

---@param enabled boolean Whether updates record hits and deaths.
function Drawable:setEventsEnabled(enabled) set(self, "events", flag("enabled", enabled)) end

---@return sillage.Event[] events Those of the last update.
function Drawable:getEvents()
  if get(self, "events") == 0 then fail("events are not recorded; call setEventsEnabled(true) first") end
  local rows, count = read_events(fill_events, handle_of(self))
  local events = {}
  for i = 1, count do
    local row = rows + (i - 1) * C.SILLAGE_EVENT_NUMBERS
    local event = { type = row[0] == 0 and "hit" or "death", id = row[1], time = row[2], system = row[3],
      emitter = row[4] + 1, nx = row[9], ny = 0 - row[10], collider = row[11] }
    event.x, event.y = to_pixels(row[5], row[6])
    event.vx, event.vy = to_pixels(row[7], row[8])
    events[i] = event
  end
  return events
end

-- Time --------------------------------------------------------------------------------------------

---What has a clock of its own. The clock starts at 0, or at the time of the object's world.
---@class sillage.Clock
local Clock = {}

---@param dt number
function Clock:update(dt)
  local handle = handle_of(self)
  if number("dt", dt) < 0 then fail("dt must not be negative, and is %s; use seek to go back", dt) end
  free_collected()
  check(C.sillage_update(context, handle, self._now + dt))
  self._now = self._now + dt
end

---@return number seconds The clock.
function Clock:tell()
  handle_of(self)
  return self._now
end

---Jumps to any time of the clock. A scene cannot.
---@param seconds number
---@param path? [number, number, number][] For a system: where its emitter has been, as {time, x, y}.
function Clock:seek(seconds, path)
  local count = path and #expect("table", "path", path) or 0
  local rows = count > 0 and ffi.new("double[?]", 3 * count) or nil
  for i = 1, count do
    local row = expect("table", "a row of the path", path[i])
    rows[3 * i - 3], rows[3 * i - 2], rows[3 * i - 1] = number("a time", row[1]), to_units(row[2], row[3])
  end
  check(C.sillage_seek(context, handle_of(self), number("seconds", seconds), rows, count))
  self._now = seconds
end

-- Before the library's bytes: a mark, whether the effects are left out, the clock, and the shots fired.
local SNAPSHOT_HEAD, SNAPSHOT_MARK = "<c8Bdd", "SILLOVE1"
local SNAPSHOT_HEAD_SIZE = love.data.getPackedSize(SNAPSHOT_HEAD)
local read_bytes = growing_array("uint8_t", 1)

local function fill_snapshot(array, capacity, handle, state_only)
  return C.sillage_save(context, handle, state_only, array, capacity)
end

---@param stateOnly? boolean Leaves out the effects of a system or a pool, for quick rollbacks.
---@return string snapshot
function Clock:save(stateOnly)
  local state_only = flag("stateOnly", stateOnly, false)
  local bytes, size = read_bytes(fill_snapshot, handle_of(self), state_only)
  return love.data.pack("string", SNAPSHOT_HEAD, SNAPSHOT_MARK, state_only, self._now, self._fired)
    .. ffi.string(bytes, size)
end

---Goes back to a snapshot, clock included.
---@param snapshot string
function Clock:restore(snapshot)
  if #expect("string", "snapshot", snapshot) < SNAPSHOT_HEAD_SIZE or snapshot:sub(1, 8) ~= SNAPSHOT_MARK then
    fail("this is not a snapshot from save")
  end
  local _, state_only, now, fired = love.data.unpack(SNAPSHOT_HEAD, snapshot)
  local bytes = snapshot:sub(SNAPSHOT_HEAD_SIZE + 1)
  number("the snapshot's clock", now)
  check(C.sillage_restore(context, handle_of(self), state_only, bytes, #bytes))
  self._now, self._fired = now, fired
  if self.draw then supply_needs(self, "the snapshot") end
end

---@return string checksum Of the state, in 16 hexadecimal digits. Equal on every platform.
function Clock:getChecksum() return get_text(self, "checksum") end

---What a system and a pool share.
---@class sillage.Player: sillage.Object, sillage.Drawable, sillage.Clock
local Player = class("Player", Object, Drawable, Clock)

---@param scale number Seconds of the effect in a second of the clock.
function Player:setTimeScale(scale) set(self, "time_scale", scale) end

---@return number
function Player:getTimeScale() return get(self, "time_scale") end

---@param paused boolean
function Player:setPaused(paused) set(self, "paused", flag("paused", paused)) end

---@return boolean
function Player:isPaused() return get(self, "paused") ~= 0 end

---@param quality number The share of the particles that is kept, up to 1.
function Player:setQuality(quality) set(self, "quality", quality) end

---@return integer count The living particles.
function Player:getCount() return get(self, "living") end

local function start_time(world)
  if world == nil then return 0 end
  handle_of(world, type(world) == "table" and world._name == "Scene" and "Scene" or "World")
  return world._now
end

local function enter_world(player, world)
  if world then set(player, "world", handle_of(world)) end
  return player
end

-- Emitters ----------------------------------------------------------------------------------------

---A system, a shot, or a system of a scene. For a shot that has ended, each call returns false.
---@class sillage.Emitter
local Emitter = {}

---The emitter travels there during the next update, and leaves particles along the way.
---@param x number
---@param y number
---@return boolean
function Emitter:moveTo(x, y) return set(self, "position", to_units(x, y)) end

---The emitter jumps there.
---@param x number
---@param y number
---@return boolean
function Emitter:setPosition(x, y) return set(self, "teleport", to_units(x, y)) end

---For the emitters with `inherit.rotation`.
---@param radians number
---@return boolean
function Emitter:setRotation(radians) return set(self, "rotation", 0 - math.deg(number("radians", radians))) end

---For the emitters with `inherit.scale`. `setSize` scales any effect.
---@param scale number
---@return boolean
function Emitter:setScale(scale) return set(self, "scale", scale) end

---For the emitters with `inherit.amount`.
---@param amount number From 0 to 1.
---@return boolean
function Emitter:setAmount(amount) return set(self, "amount", amount) end

---Stops emitting. The living particles finish.
---@return boolean
function Emitter:stop() return set(self, "stop_emitting") end

---Stops emitting, and removes the living particles.
---@return boolean
function Emitter:clear() return set(self, "stop") end

---How an emitter's effect is drawn. None of it changes the simulation.
---@class sillage.Style
local Style = {}

local function set_color(object, key, r, g, b, a)
  if type(r) == "table" then r, g, b, a = r[1], r[2], r[3], r[4] end
  return set(object, key, r, g, b, a or 1)
end

---Multiplies every colour.
---@param r number|number[]
---@param g? number
---@param b? number
---@param a? number
---@return boolean
function Style:setTint(r, g, b, a) return set_color(self, "tint", r, g, b, a) end

---What is coloured takes this colour, while white, grey and black stay.
---@param r number|number[]
---@param g? number
---@param b? number
---@param amount? number From 0 to 1, by default 1.
---@return boolean
function Style:setRecolor(r, g, b, amount) return set_color(self, "recolor", r, g, b, amount) end

---@param opacity number
---@return boolean
function Style:setOpacity(opacity) return set(self, "opacity", opacity) end

---@param size number Multiplies every length, about the emitter.
---@return boolean
function Style:setSize(size) return set(self, "size", size) end

---@param x boolean Left for right.
---@param y? boolean Up for down.
---@return boolean
function Style:setMirror(x, y) return set(self, "mirror", flag("x", x), flag("y", y, false)) end

---@param visible boolean Whether objects such as a fire's logs are drawn.
---@return boolean
function Style:setPropsVisible(visible) return set(self, "hides_props", 1 - flag("visible", visible)) end

---A part of a pool, a world or a scene, which it keeps alive.
---@class sillage.Member
local Member = {}

---@return number id As events give it.
function Member:getID() return self._id end

local function new_member(methods, owner, id) return setmetatable({ _owner = owner, _id = id }, methods) end

-- Effects and systems -----------------------------------------------------------------------------

local function set_key(object, key, value)
  check(C.sillage_set_text(context, handle_of(object), expect("string", "key", key), to_json(value)))
end

---@class sillage.Effect: sillage.Object
local Effect = class("Effect", Object)

---Reads an effect and its sprites.
---@param source sillage.Source
---@return sillage.Effect
function sillage.newEffect(source) return load_file(Effect, C.sillage_effect, source) end

---Changes a key of the file, in the file's units, for what is started from now on.
---@param key string Such as "emitters.smoke.speed".
---@param value number|boolean|string|table
function Effect:set(key, value)
  local before = get_text(self, "json")
  set_key(self, key, value)
  local supplied, why = pcall(supply_needs, self, self._path)
  if not supplied then
    local restored = new_object(Effect, C.sillage_effect(context, self._path, before, #before))
    self._handle, restored._handle = restored._handle, self._handle
    restored:release()
    error(why, 0)
  end
end

---@return string
function Effect:getName() return get_text(self, "name") end

---@return number seconds Infinite for an effect without end.
function Effect:getDuration() return get(self, "duration") end

---@return string json The effect as a file.
function Effect:encode() return get_text(self, "json") end

---@class sillage.System: sillage.Player, sillage.Emitter, sillage.Style
local System = class("System", Player, Emitter, Style)

---Starts playing an effect.
---@param effect sillage.Effect|sillage.Source
---@param x? number
---@param y? number
---@param options? { seed?: integer, world?: sillage.World|sillage.Scene }
---@return sillage.System
function sillage.newSystem(effect, x, y, options)
  options = check_options(options, "seed, world")
  local seed, now = number("seed", options.seed, 0), start_time(options.world)
  x, y = to_units(x or 0, y or 0)
  local loaded = type(effect) ~= "table" and sillage.newEffect(effect)
  local system = new_object(System, C.sillage_system(context, handle_of(loaded or effect, "Effect"), seed, now, x, y),
    now)
  if loaded then loaded:release() end
  return enter_world(system, options.world)
end

---As `Effect:set`, and as if the key had been so from the start. It reads no file, so for a new
---sprite change the effect and call `setEffect`.
---@param key string
---@param value number|boolean|string|table
function System:set(key, value) set_key(self, key, value) end

---Swaps the effect while it plays, as after its file has changed.
---@param effect sillage.Effect
function System:setEffect(effect) set(self, "effect", handle_of(effect, "Effect")) end

---Plays from the beginning.
---@param seed? integer By default the same as before.
function System:start(seed)
  if seed then set(self, "seed", seed) end
  set(self, "restart", self:tell())
end

---@return number x
---@return number y
function System:getPosition() return to_pixels(get(self, "position")) end

---@return number radians
function System:getRotation() return 0 - math.rad(get(self, "rotation")) end

---@return number seconds The effect's age.
function System:getElapsed() return get(self, "elapsed") end

---@return boolean
function System:isFinished() return get(self, "finished") ~= 0 end

---@return number? x Of a rectangle that holds all that it draws, or nil if that is nothing.
---@return number? y
---@return number? width
---@return number? height
function System:getBounds() return get_rectangle(self) end

-- Pools -------------------------------------------------------------------------------------------

---@class sillage.Shot: sillage.Member, sillage.Emitter, sillage.Style
local Shot = class("Shot", Member, Emitter, Style)

---Plays many effects at once, and forgets each when it has finished.
---@class sillage.Pool: sillage.Player
local Pool = class("Pool", Player)

---@param capacity? integer Shots at once, by default 64.
---@param options? { replaceOldest?: boolean, maxParticles?: integer, world?: sillage.World|sillage.Scene }
---@return sillage.Pool
function sillage.newPool(capacity, options)
  options = check_options(options, "replaceOldest, maxParticles, world")
  local now = start_time(options.world)
  local pool = new_object(Pool, C.sillage_pool(context, int32("capacity", capacity, 64),
    flag("replaceOldest", options.replaceOldest, false), number("maxParticles", options.maxParticles, 0)))
  pool:update(now)
  return enter_world(pool, options.world)
end

---Starts a shot. By default each has a new seed, and an effect without an end emits for a second.
---@param effect sillage.Effect
---@param x number
---@param y number
---@param options? { seed?: integer, duration?: number, priority?: integer } The duration may be math.huge.
---@return sillage.Shot? shot Nil if there is no room.
function Pool:play(effect, x, y, options)
  options = check_options(options, "seed, duration, priority")
  x, y = to_units(x, y)
  local id = check(C.sillage_fire(context, handle_of(self), handle_of(effect, "Effect"), self._now, x, y,
    number("seed", options.seed, self._fired), expect("number", "duration", options.duration, 1),
    int32("priority", options.priority, 0)))
  self._fired = self._fired + 1
  return id > 0 and new_member(Shot, self, id) or nil
end

---@return integer
function Pool:getShotCount() return get(self, "shots") end

---Ends every shot at once.
function Pool:clear() set(self, "clear") end

-- Worlds ------------------------------------------------------------------------------------------

---A collider, a force, a wind or a target.
---@class sillage.Thing: sillage.Member
local Thing = class("Thing", Member)

---Moves it during the next update, to this far from where it was added.
---@param x number
---@param y number
function Thing:setOffset(x, y) set(self, "offset", to_units(x, y)) end

function Thing:remove() set(self, "remove") end

---What particles can meet. Update it before its systems and pools.
---@class sillage.World: sillage.Object, sillage.Clock
local World = class("World", Object, Clock)

---@param history? number Seconds that it can go back, by default 2.
---@return sillage.World
function sillage.newWorld(history)
  return new_object(World, C.sillage_world(context, number("history", history, 2)))
end

---@param scale number As for the systems in it.
function World:setTimeScale(scale) set(self, "time_scale", scale) end

---Adds anything that a scene file's "world" can hold, in the file's units, with y up.
---@param list "colliders"|"forces"|"wind"|"targets"
---@param item table|string A table, or JSON.
---@return sillage.Thing
function World:add(list, item)
  local json = type(item) == "string" and item or to_json(expect("table", "item", item))
  local id = check(C.sillage_add_thing(context, handle_of(self), expect("string", "list", list), json))
  return new_member(Thing, self, id)
end

---@alias sillage.ColliderOptions { oneWay?: boolean, layers?: integer }

local function add_collider(world, item, options)
  options = check_options(options, "oneWay, layers")
  item.one_way, item.layers = options.oneWay, options.layers
  return World.add(world, "colliders", item)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param options? sillage.ColliderOptions
---@return sillage.Thing
function World:addRectangle(x, y, width, height, options)
  local left, top = to_units(x, y)
  local right, bottom = to_units(x + number("width", width), y + number("height", height))
  return add_collider(self, { rect = { left, bottom, right, top } }, options)
end

---@param x number
---@param y number
---@param radius number
---@param options? sillage.ColliderOptions
---@return sillage.Thing
function World:addCircle(x, y, radius, options)
  x, y = to_units(x, y)
  return add_collider(self, { disc = { x, y, number("radius", radius) / unit } }, options)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? sillage.ColliderOptions
---@return sillage.Thing
function World:addLine(x1, y1, x2, y2, options)
  x1, y1 = to_units(x1, y1)
  x2, y2 = to_units(x2, y2)
  return add_collider(self, { line = { x1, y1, x2, y2, 0 } }, options)
end

---@param vertices number[] x1, y1, x2, y2 and so on.
---@param options? sillage.ColliderOptions
---@return sillage.Thing
function World:addPolygon(vertices, options)
  local points = {}
  for i = 1, #expect("table", "vertices", vertices), 2 do
    points[#points + 1] = { to_units(vertices[i], vertices[i + 1]) }
  end
  return add_collider(self, { polygon = points }, options)
end

---@param kind "radial"|"vortex" It pushes outwards, or clockwise.
---@param x number
---@param y number
---@param radius number
---@param strength number In pixels a second squared.
---@return sillage.Thing
function World:addForce(kind, x, y, radius, strength)
  return World.add(self, "forces", { type = expect("string", "kind", kind), position = { to_units(x, y) },
    radius = number("radius", radius) / unit,
    strength = number("strength", strength) / (kind == "vortex" and -unit or unit) })
end

---@param vx number
---@param vy number
---@return sillage.Thing
function World:addWind(vx, vy) return World.add(self, "wind", { velocity = { to_units(vx, vy) } }) end

---@param name string As in an effect's `home.target` or `shape.target`.
---@param x number
---@param y number
---@return sillage.Thing
function World:addTarget(name, x, y)
  return World.add(self, "targets", { name = expect("string", "name", name), position = { to_units(x, y) } })
end

-- Scenes ------------------------------------------------------------------------------------------

---@class sillage.SceneSystem: sillage.Member, sillage.Emitter, sillage.Style
local SceneSystem = class("SceneSystem", Member, Emitter, Style)

---A field with its sources, world and systems. Its middle is at 0, 0.
---@class sillage.Scene: sillage.Object, sillage.Drawable, sillage.Clock
local Scene = class("Scene", Object, Drawable, Clock)

---@param source sillage.Source
---@return sillage.Scene
function sillage.newScene(source) return load_file(Scene, C.sillage_scene, source) end

---@param index integer From 1, in the file's order.
---@return sillage.SceneSystem
function Scene:getSystem(index)
  local count = get(self, "systems")
  if int32("index", index) < 1 or index > count then fail("there is no system %d; the scene has %d", index, count) end
  return new_member(SceneSystem, self, index - 1)
end

---Adds `amount` to each cell of the field within a circle.
---@param x number
---@param y number
---@param radius number
---@param amount number
function Scene:paint(x, y, radius, amount)
  x, y = to_units(x, y)
  check(C.sillage_paint(context, handle_of(self), x, y, number("radius", radius) / unit, number("amount", amount)))
end

---@param vx number In pixels for each unit of the field's time, by default a tick.
---@param vy number
function Scene:setWind(vx, vy) set(self, "wind", to_units(vx, vy)) end

---@param diffusion number In square pixels for each unit of the field's time.
function Scene:setDiffusion(diffusion) set(self, "diffusion", number("diffusion", diffusion) / unit ^ 2) end

---@param decay number For each unit of the field's time.
function Scene:setDecay(decay) set(self, "decay", decay) end

function Scene:clearField() set(self, "clear") end

---@return number mass All that the field holds.
function Scene:getMass() return get(self, "mass") end

---@return number x Of the field.
---@return number y
---@return number width
---@return number height
function Scene:getBounds() return get_rectangle(self) end

---@return number[][] cells A copy of the field, as cells[row][column], from the top left.
function Scene:getCells()
  local columns, rows = get(self, "size")
  local all, cells = read_numbers(fill_numbers, handle_of(self), "cells"), {}
  for row = 1, rows do
    cells[row] = {}
    for column = 1, columns do cells[row][column] = all[(rows - row) * columns + column - 1] end
  end
  return cells
end

---Draws the field as a heatmap, which is opaque.
---@param x? number Where its middle goes.
---@param y? number
function Scene:drawField(x, y)
  local columns, rows = get(self, "size")
  self._heatmap_pixels = self._heatmap_pixels or love.image.newImageData(columns, rows)
  local pixels = self._heatmap_pixels
  check(C.sillage_heatmap(context, handle_of(self), pixels:getFFIPointer(), pixels:getSize()))
  if self._heatmap then
    self._heatmap:replacePixels(pixels)
  else
    self._heatmap = love.graphics.newImage(pixels)
    self._heatmap:setFilter("linear")
  end
  local left, top, width, height = get_rectangle(self)
  love.graphics.draw(self._heatmap, left + number("x", x, 0), top + number("y", y, 0), 0, width / columns,
    height / rows)
end

return sillage
