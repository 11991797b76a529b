//! Every entry point that returns: its address, the DP that it needs, its stack, and how to
//! make inputs for it.

use crate::inputs::*;

pub struct Entry {
    pub name: &'static str,
    pub address: u16,
    /// `None` is any.
    pub direct_page: Option<u8>,
    /// The most stack that the original's takes, in bytes, with the return address.
    pub stack: u16,
    pub prepare: fn(&mut Input),
}

const D0: Option<u8> = Some(0xD0);
const C8: Option<u8> = Some(0xC8);
const ANY: Option<u8> = None;

macro_rules! entries {
    ($($name:ident $address:literal $direct_page:ident $stack:literal $prepare:expr;)*) => {
        &[$(Entry { name: stringify!($name), address: $address, direct_page: $direct_page, stack: $stack, prepare: $prepare }),*]
    };
}

pub const ENTRIES: &[Entry] = entries! {
    Init_VIA 0xF14C ANY 6 nothing;
    Init_OS_RAM 0xF164 ANY 4 nothing;
    Init_OS 0xF18B ANY 8 nothing;
    Wait_Recal 0xF192 ANY 6 nothing;
    Set_Refresh 0xF1A2 D0 6 nothing;
    Recalibrate 0xF2E6 D0 6 nothing;
    DP_to_D0 0xF1AA ANY 2 nothing;
    DP_to_C8 0xF1AF ANY 2 nothing;

    Read_Btns 0xF1BA D0 3 controllers;
    Read_Btns_Mask 0xF1B4 D0 3 controllers;
    Joy_Digital 0xF1F8 D0 2 controllers;
    Joy_Analog 0xF1F5 D0 2 controllers;

    Intensity_a 0xF2AB D0 2 nothing;
    Intensity_1F 0xF29D D0 2 nothing;
    Intensity_3F 0xF2A1 D0 2 nothing;
    Intensity_5F 0xF2A5 D0 2 nothing;
    Intensity_7F 0xF2A9 D0 2 nothing;
    Reset0Int 0xF36B D0 2 nothing;
    Reset_Pen 0xF35B D0 2 nothing;
    Reset0Ref 0xF354 D0 2 nothing;
    Reset0Ref_D0 0xF34A ANY 4 nothing;
    Check0Ref 0xF34F D0 2 nothing;
    Moveto_d 0xF312 D0 4 nothing;
    Moveto_d_7F 0xF2FC D0 4 nothing;
    Moveto_ix 0xF310 D0 4 nothing;
    Moveto_ix_FF 0xF308 D0 4 nothing;
    Moveto_ix_7F 0xF30C D0 4 nothing;
    Moveto_ix_b 0xF30E D0 4 nothing;
    Moveto_x_7F 0xF2F2 D0 4 nothing;
    Dot_here 0xF2C5 D0 2 nothing;
    Dot_d 0xF2C3 D0 6 nothing;
    Dot_ix 0xF2C1 D0 6 nothing;
    Dot_ix_b 0xF2BE D0 6 nothing;
    Dot_List 0xF2D5 D0 8 counted_list;
    Dot_List_Reset 0xF2DE D0 8 flagged_list;

    Draw_VLc 0xF3CE D0 2 counted_list;
    Draw_VLcs 0xF3D6 D0 2 counted_list;
    Draw_VL_ab 0xF3D8 D0 2 counted_list;
    Draw_VL_a 0xF3DA D0 2 counted_list;
    Draw_VL_b 0xF3D2 D0 2 counted_list;
    Draw_VL 0xF3DD D0 2 counted_list;
    Draw_Line_d 0xF3DF D0 2 counted_list;
    Mov_Draw_VLc_a 0xF3AD D0 2 counted_list;
    Mov_Draw_VLcs 0xF3B5 D0 2 counted_list;
    Mov_Draw_VL_ab 0xF3B7 D0 2 counted_list;
    Mov_Draw_VL_a 0xF3B9 D0 2 counted_list;
    Mov_Draw_VL_b 0xF3B1 D0 2 counted_list;
    Mov_Draw_VL 0xF3BC D0 2 counted_list;
    Mov_Draw_VL_d 0xF3BE D0 2 counted_list;
    Draw_Pat_VL_count 0xF433 D0 2 |input| input.registers.a = input.rng.u8(1..6);
    Draw_Pat_VL_a 0xF434 D0 2 counted_list;
    Draw_Pat_VL 0xF437 D0 2 counted_list;
    Draw_Pat_VL_d 0xF439 D0 2 counted_list;
    Draw_VLp 0xF410 D0 2 flagged_list;
    Draw_VLp_FF 0xF404 D0 2 flagged_list;
    Draw_VLp_7F 0xF408 D0 2 flagged_list;
    Draw_VLp_b 0xF40E D0 2 flagged_list;
    Draw_VLp_scale 0xF40C D0 2 |input| { flagged_list(input); input.registers.x -= 1 };
    Draw_VL_mode 0xF46E D0 5 mode_list;
    Draw_Grid_VL 0xFF9F D0 4 grid_list;

    Print_Str 0xF495 D0 2 |input| text(input, 0);
    Print_Str_ptr 0xF498 D0 2 |input| text(input, 0);
    Print_Str_d 0xF37A D0 6 |input| text(input, 0);
    Print_Str_yx 0xF378 D0 6 |input| text(input, 2);
    Print_Str_hwyx 0xF373 D0 6 |input| text(input, 4);
    Print_List_hw 0xF385 D0 8 |input| text(input, 4);
    Print_List_chk 0xF38C D0 8 |input| text(input, 2);
    Print_List 0xF38A D0 8 |input| text(input, 2);
    Print_Ships 0xF393 D0 17 ships;
    Print_Ships_x 0xF391 D0 17 ships;
    Display_Option 0xF835 D0 8 |input| { text(input, 4); input.registers.y = input.registers.u };

    Sound_Byte 0xF256 D0 2 sound_register;
    Sound_Byte_x 0xF259 D0 2 sound_register;
    Sound_Byte_raw 0xF25B D0 2 sound_register;
    Sound_Bytes 0xF27D D0 4 sound_list;
    Sound_Bytes_x 0xF284 D0 4 sound_list;
    Clear_Sound 0xF272 D0 4 nothing;
    Init_Music_Buf 0xF533 ANY 4 nothing;
    Do_Sound 0xF289 D0 4 sound_buffer;
    Do_Sound_x 0xF28C D0 4 sound_buffer;
    Init_Music_chk 0xF687 C8 6 tune;
    Init_Music 0xF68D C8 6 tune;
    Init_Music_table 0xF690 C8 6 tune;
    Init_Music_dft 0xF692 C8 6 tune;
    Stop_Music 0xF742 C8 6 nothing;
    Explosion_Snd 0xF92E C8 7 explosion;
    Explosion_Volume 0xF9CA C8 2 explosion;

    Random 0xF517 ANY 5 nothing;
    Random_3 0xF511 ANY 5 nothing;
    Bitmask_a 0xF57E ANY 2 |input| input.registers.a &= 7;
    Abs_a_b 0xF584 ANY 2 nothing;
    Abs_b 0xF58B ANY 2 nothing;
    Rise_Run_Angle 0xF593 C8 6 nothing;
    Get_Run_Idx 0xF5DB ANY 2 nothing;
    Get_Rise_Idx 0xF5D9 ANY 2 nothing;
    Get_Rise_Run 0xF5EF C8 6 nothing;
    Xform_Run 0xF65D C8 2 pairs;
    Xform_Rise 0xF663 C8 2 pairs;
    Xform_Run_a 0xF65B C8 2 pairs;
    Xform_Rise_a 0xF661 C8 2 pairs;
    Rise_Run_Len 0xF603 C8 8 nothing;
    Rise_Run_Y 0xF601 C8 8 nothing;
    Rise_Run_X 0xF5FF C8 8 nothing;
    Rot_VL_ab 0xF610 ANY 9 rotated_list;
    Rot_VL_b 0xF613 ANY 9 rotated_list;
    Rot_VL 0xF616 ANY 9 rotated_list;
    Rot_VL_Mode 0xF61F ANY 9 flagged_list;
    Rot_VL_Mode_angle 0xF622 ANY 9 flagged_list;
    Rot_VL_M_dft 0xF62B C8 5 |input| { flagged_list(input); rotation_body(input, 0xFF) };
    Rot_VL_dft 0xF637 C8 5 |input| rotation_body(input, 3);

    Clear_x_b 0xF53F ANY 2 nothing;
    Clear_x_d 0xF548 ANY 2 |input| input.registers.a &= 1;
    Clear_x_256 0xF545 ANY 2 nothing;
    Clear_C8_RAM 0xF542 ANY 2 nothing;
    Clear_x_b_a 0xF552 ANY 2 nothing;
    Clear_x_b_80 0xF550 ANY 2 nothing;
    Move_Mem_a 0xF683 ANY 2 nothing;
    Move_Mem_a_1 0xF67F ANY 2 nothing;
    Dec_Counters 0xF563 ANY 2 nothing;
    Dec_3_Counters 0xF55A ANY 2 nothing;
    Dec_6_Counters 0xF55E ANY 2 nothing;
    Delay_b 0xF57A ANY 2 nothing;
    Delay_0 0xF579 ANY 2 nothing;
    Delay_1 0xF575 ANY 2 nothing;
    Delay_2 0xF571 ANY 2 nothing;
    Delay_3 0xF56D ANY 2 nothing;
    Delay_RTS 0xF57D ANY 2 nothing;

    Clear_Score 0xF84F ANY 2 nothing;
    Add_Score_d 0xF87C ANY 4 scores;
    Add_Score_a 0xF85E ANY 4 |input| { scores(input); input.registers.a = input.rng.u8(..) };
    Add_Score_stack 0xF880 ANY 4 |input| { scores(input); input.pushed = vec![input.registers.b, input.registers.a] };
    Strip_Zeros 0xF8B7 ANY 2 padded_score;
    Compare_Score 0xF8C7 ANY 6 scores;
    New_High_Score 0xF8D8 ANY 8 scores;
    Copy_String 0xF8DE ANY 2 scores;
    Obj_Hit 0xF8FF ANY 10 boxes;
    Obj_Will_Hit 0xF8F3 ANY 10 |input| { boxes(input); input.registers.u = input.rng.u16(..) & 0x8F0F };
    Obj_Will_Hit_u 0xF8E5 ANY 10 boxes;

    Displ8_xy 0xE7B5 C8 16 nothing;
    Displ16_xy 0xE7D2 C8 24 nothing;
    Init_Stars 0xE8E3 ANY 2 nothing;
    Ranpos 0xE98A ANY 9 live_seed;
    Rnd_Cone 0xEA3E ANY 9 nothing;
    Dot_y 0xEA5D D0 10 nothing;
    Dot_py 0xEA6D D0 10 |input| input.registers.y = input.registers.u;
    Draw_Pack 0xEA7F D0 10 flagged_list;
    Draw_Pack_py 0xEA8D D0 10 |input| { flagged_list(input); input.registers.y = input.registers.u };
    Print_Msg_hwyx 0xEA9D D0 14 |input| text(input, 4);
    Print_Msg 0xEAA8 D0 12 |input| text(input, 0);
    Draw_Score 0xEAB4 D0 14 players_scores;
    Display_Scores 0xEACF D0 14 players_scores;
    Wait_Bound 0xEAF0 ANY 17 game_frame;
    Run_Timers 0xEB0D ANY 5 |input| { timers(input); input.pushed = vec![input.rng.u8(..)] };
    Start_Sweep 0xED07 D0 6 sound_list;
    Sweep_Sound 0xED0A D0 4 nothing;
};
