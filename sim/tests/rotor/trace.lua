-- Traces MAME's CPU from FIRST_FRAME to LAST_FRAME, with button 4 down for 3 frames in 12.
local debugger = manager.machine.debugger
local memory = manager.machine.devices[":maincpu"].spaces.program
local first, last = tonumber(os.getenv("FIRST_FRAME")), tonumber(os.getenv("LAST_FRAME"))
local fields = '"%X %X %X %X %X %X %X %X %X %X ",totalcycles,a,b,x,y,u,s,pc,dp,cc'
local frame, port_b = 0, 0

memory:write_u16(0xC87E, tonumber(os.getenv("SEED")))

local writes = memory:install_write_tap(0xD000, 0xD00F, "writes", function(address, data)
    if address == 0xD000 then
        port_b = data
    elseif address == 0xD009 then
        frame = frame + 1
        if frame == first then
            debugger:command("trace trace.txt,maincpu,noloop,{tracelog " .. fields .. "}")
        end
    end
end)

-- MAME samples its inputs at 60 Hz, so this answers the read of the buttons itself, by the count of frames.
local buttons = memory:install_read_tap(0xD001, 0xD001, "buttons", function()
    if port_b & 0x18 == 0x08 and frame % 12 < 3 then
        return 0xF7
    end
end)

emu.register_frame_done(function()
    if frame > last then
        -- Naming the taps here also keeps them from being collected.
        writes:remove()
        buttons:remove()
        debugger:command("trace off")
        os.exit(0)
    end
end)
