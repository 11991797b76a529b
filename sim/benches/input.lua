-- Presses button 4 twice a second, and ends after FRAMES fiftieths of a second. MAME calls back at 60 Hz.
local button = manager.machine.ioport.ports[":BUTTONS"].fields["P1 Button 4"]
local last = tonumber(os.getenv("FRAMES")) * 6 / 5
local frame = 0

emu.register_frame_done(function()
    frame = frame + 1
    button:set_value(frame % 30 < 4 and 1 or 0)
    if frame >= last then
        os.exit(0)
    end
end)
