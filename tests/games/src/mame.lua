-- Lets a test drive MAME through its standard input and output.
-- Each line in is "BUTTONS X Y FRAMES", and is answered after those frames by "RAM" and the RAM in hex.
local machine = manager.machine
local memory = machine.devices[":maincpu"].spaces.program
local ports = machine.ioport.ports
local frames_left = 1

---@param buttons integer
---@param x integer
---@param y integer
local function hold(buttons, x, y)
  for button = 1, 4 do
    ports[":BUTTONS"].fields["P1 Button " .. button]:set_value(buttons >> (button - 1) & 1)
  end
  ports[":CONTR1X"].fields["AD Stick X"]:set_value(128 + x)
  ports[":CONTR1Y"].fields["AD Stick Y"]:set_value(128 + y)
end

---@param byte string
---@return string
local function hex(byte)
  return ("%02X"):format(byte:byte())
end

emu.register_frame_done(function()
  frames_left = frames_left - 1
  if frames_left > 0 then
    return
  end
  io.write("RAM ", (memory:read_range(0xC800, 0xCBFF, 8):gsub(".", hex)), "\n")
  io.flush()
  local buttons, x, y, frames = io.read("n", "n", "n", "n")
  if not frames then
    -- MAME crashes in an orderly shutdown while a frame callback is set.
    os.exit(0)
  end
  hold(buttons, x, y)
  frames_left = frames
end)
