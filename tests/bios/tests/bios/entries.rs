//! Every entry point that returns: its address, the DP that it needs, its registers, and how to
//! make inputs for it.

use crate::inputs::*;

pub struct Entry {
    pub name: &'static str,
    pub address: u16,
    /// `None` is any.
    pub direct_page: Option<u8>,
    /// Registers that are left undefined. All others are results or are preserved; `C` is the
    /// carry.
    pub undefined: &'static str,
    pub prepare: fn(&mut Input),
}

const D0: Option<u8> = Some(0xD0);
const C8: Option<u8> = Some(0xC8);
const ANY: Option<u8> = None;

macro_rules! entries {
    ($($name:ident $address:literal $direct_page:ident $undefined:literal $prepare:expr;)*) => {
        &[$(Entry { name: stringify!($name), address: $address, direct_page: $direct_page, undefined: $undefined, prepare: $prepare }),*]
    };
}

pub const ENTRIES: &[Entry] = entries! {
    Init_VIA 0xF14C ANY "ABC" nothing;
    Init_OS_RAM 0xF164 ANY "ABC" nothing;
    Init_OS 0xF18B ANY "ABC" nothing;
    Wait_Recal 0xF192 ANY "ABC" nothing;
    Set_Refresh 0xF1A2 D0 "ABC" nothing;
    Recalibrate 0xF2E6 D0 "ABC" nothing;
    DP_to_D0 0xF1AA ANY "C" nothing;
    DP_to_C8 0xF1AF ANY "C" nothing;

    Read_Btns 0xF1BA D0 "BC" controllers;
    Read_Btns_Mask 0xF1B4 D0 "BC" controllers;
    Joy_Digital 0xF1F8 D0 "ABC" controllers;
    Joy_Analog 0xF1F5 D0 "ABC" controllers;

    Intensity_a 0xF2AB D0 "ABC" nothing;
    Intensity_1F 0xF29D D0 "ABC" nothing;
    Intensity_3F 0xF2A1 D0 "ABC" nothing;
    Intensity_5F 0xF2A5 D0 "ABC" nothing;
    Intensity_7F 0xF2A9 D0 "ABC" nothing;
    Reset0Int 0xF36B D0 "ABC" nothing;
    Reset_Pen 0xF35B D0 "ABC" nothing;
    Reset0Ref 0xF354 D0 "ABC" nothing;
    Reset0Ref_D0 0xF34A ANY "ABC" nothing;
    Check0Ref 0xF34F D0 "ABC" nothing;
    Moveto_d 0xF312 D0 "ABC" nothing;
    Moveto_d_7F 0xF2FC D0 "ABC" nothing;
    Moveto_ix 0xF310 D0 "ABC" nothing;
    Moveto_ix_FF 0xF308 D0 "ABC" nothing;
    Moveto_ix_7F 0xF30C D0 "ABC" nothing;
    Moveto_ix_b 0xF30E D0 "ABC" nothing;
    Moveto_x_7F 0xF2F2 D0 "ABC" nothing;
    Dot_here 0xF2C5 D0 "ABC" nothing;
    Dot_d 0xF2C3 D0 "ABC" nothing;
    Dot_ix 0xF2C1 D0 "ABC" nothing;
    Dot_ix_b 0xF2BE D0 "ABC" nothing;
    Dot_List 0xF2D5 D0 "ABC" counted_list;
    Dot_List_Reset 0xF2DE D0 "ABC" flagged_list;

    Draw_VLc 0xF3CE D0 "ABC" counted_list;
    Draw_VLcs 0xF3D6 D0 "ABC" counted_list;
    Draw_VL_ab 0xF3D8 D0 "ABC" counted_list;
    Draw_VL_a 0xF3DA D0 "ABC" counted_list;
    Draw_VL_b 0xF3D2 D0 "ABC" counted_list;
    Draw_VL 0xF3DD D0 "ABC" counted_list;
    Draw_Line_d 0xF3DF D0 "ABC" counted_list;
    Mov_Draw_VLc_a 0xF3AD D0 "ABC" counted_list;
    Mov_Draw_VLcs 0xF3B5 D0 "ABC" counted_list;
    Mov_Draw_VL_ab 0xF3B7 D0 "ABC" counted_list;
    Mov_Draw_VL_a 0xF3B9 D0 "ABC" counted_list;
    Mov_Draw_VL_b 0xF3B1 D0 "ABC" counted_list;
    Mov_Draw_VL 0xF3BC D0 "ABC" counted_list;
    Mov_Draw_VL_d 0xF3BE D0 "ABC" counted_list;
    Draw_Pat_VL_count 0xF433 D0 "ABC" |input| input.registers.a = input.rng.u8(1..6);
    Draw_Pat_VL_a 0xF434 D0 "ABC" counted_list;
    Draw_Pat_VL 0xF437 D0 "ABC" counted_list;
    Draw_Pat_VL_d 0xF439 D0 "ABC" counted_list;
    Draw_VLp 0xF410 D0 "ABC" flagged_list;
    Draw_VLp_FF 0xF404 D0 "ABC" flagged_list;
    Draw_VLp_7F 0xF408 D0 "ABC" flagged_list;
    Draw_VLp_b 0xF40E D0 "ABC" flagged_list;
    Draw_VLp_scale 0xF40C D0 "ABC" |input| { flagged_list(input); input.registers.x -= 1 };
    Draw_VL_mode 0xF46E D0 "ABC" mode_list;
    Draw_Grid_VL 0xFF9F D0 "ABC" grid_list;

    Print_Str 0xF495 D0 "ABXC" |input| text(input, 0);
    Print_Str_ptr 0xF498 D0 "ABXC" |input| text(input, 0);
    Print_Str_d 0xF37A D0 "ABXC" |input| text(input, 0);
    Print_Str_yx 0xF378 D0 "ABXC" |input| text(input, 2);
    Print_Str_hwyx 0xF373 D0 "ABXC" |input| text(input, 4);
    Print_List_hw 0xF385 D0 "ABXC" |input| text(input, 4);
    Print_List_chk 0xF38C D0 "ABXC" |input| text(input, 2);
    Print_List 0xF38A D0 "ABXC" |input| text(input, 2);
    Print_Ships 0xF393 D0 "ABXC" ships;
    Print_Ships_x 0xF391 D0 "ABXC" ships;
    Display_Option 0xF835 D0 "ABXC" |input| { text(input, 4); input.registers.y = input.registers.u };

    Sound_Byte 0xF256 D0 "BC" sound_register;
    Sound_Byte_x 0xF259 D0 "BC" sound_register;
    Sound_Byte_raw 0xF25B D0 "BC" sound_register;
    Sound_Bytes 0xF27D D0 "ABC" sound_list;
    Sound_Bytes_x 0xF284 D0 "ABC" sound_list;
    Clear_Sound 0xF272 D0 "ABC" nothing;
    Init_Music_Buf 0xF533 ANY "ABC" nothing;
    Do_Sound 0xF289 D0 "ABC" sound_buffer;
    Do_Sound_x 0xF28C D0 "ABC" sound_buffer;
    Init_Music_chk 0xF687 C8 "ABXYUC" tune;
    Init_Music 0xF68D C8 "ABXYUC" tune;
    Init_Music_table 0xF690 C8 "ABXYUC" tune;
    Init_Music_dft 0xF692 C8 "ABXYUC" tune;
    Stop_Music 0xF742 C8 "ABC" nothing;
    Explosion_Snd 0xF92E C8 "ABXC" explosion;
    Explosion_Volume 0xF9CA C8 "AC" explosion;

    Random 0xF517 ANY "C" nothing;
    Random_3 0xF511 ANY "C" nothing;
    Bitmask_a 0xF57E ANY "C" |input| input.registers.a &= 7;
    Abs_a_b 0xF584 ANY "C" nothing;
    Abs_b 0xF58B ANY "C" nothing;
    Rise_Run_Angle 0xF593 C8 "C" nothing;
    Get_Run_Idx 0xF5DB ANY "C" nothing;
    Get_Rise_Idx 0xF5D9 ANY "C" nothing;
    Get_Rise_Run 0xF5EF C8 "ABC" nothing;
    Xform_Run 0xF65D C8 "BC" pairs;
    Xform_Rise 0xF663 C8 "BC" pairs;
    Xform_Run_a 0xF65B C8 "BC" pairs;
    Xform_Rise_a 0xF661 C8 "BC" pairs;
    Rise_Run_Len 0xF603 C8 "C" nothing;
    Rise_Run_Y 0xF601 C8 "C" nothing;
    Rise_Run_X 0xF5FF C8 "C" nothing;
    Rot_VL_ab 0xF610 ANY "ABC" rotated_list;
    Rot_VL_b 0xF613 ANY "ABC" rotated_list;
    Rot_VL 0xF616 ANY "ABC" rotated_list;
    Rot_VL_Mode 0xF61F ANY "ABC" flagged_list;
    Rot_VL_Mode_angle 0xF622 ANY "ABC" flagged_list;
    Rot_VL_M_dft 0xF62B C8 "ABC" |input| { flagged_list(input); rotation_body(input, 0xFF) };
    Rot_VL_dft 0xF637 C8 "ABC" |input| rotation_body(input, 3);

    Clear_x_b 0xF53F ANY "C" nothing;
    Clear_x_d 0xF548 ANY "C" |input| input.registers.a &= 1;
    Clear_x_256 0xF545 ANY "C" nothing;
    Clear_C8_RAM 0xF542 ANY "C" nothing;
    Clear_x_b_a 0xF552 ANY "C" nothing;
    Clear_x_b_80 0xF550 ANY "C" nothing;
    Move_Mem_a 0xF683 ANY "C" nothing;
    Move_Mem_a_1 0xF67F ANY "C" nothing;
    Dec_Counters 0xF563 ANY "C" nothing;
    Dec_3_Counters 0xF55A ANY "C" nothing;
    Dec_6_Counters 0xF55E ANY "C" nothing;
    Delay_b 0xF57A ANY "C" nothing;
    Delay_0 0xF579 ANY "C" nothing;
    Delay_1 0xF575 ANY "C" nothing;
    Delay_2 0xF571 ANY "C" nothing;
    Delay_3 0xF56D ANY "C" nothing;
    Delay_RTS 0xF57D ANY "" nothing;

    Clear_Score 0xF84F ANY "ABC" nothing;
    Add_Score_d 0xF87C ANY "ABC" scores;
    Add_Score_a 0xF85E ANY "ABC" |input| { scores(input); input.registers.a = input.rng.u8(..) };
    Add_Score_stack 0xF880 ANY "ABC" |input| { scores(input); input.pushed = vec![input.registers.b, input.registers.a] };
    Strip_Zeros 0xF8B7 ANY "ABC" padded_score;
    Compare_Score 0xF8C7 ANY "BC" scores;
    New_High_Score 0xF8D8 ANY "ABC" scores;
    Copy_String 0xF8DE ANY "AC" scores;
    Display_Scores 0xEACF D0 "ABXC" players_scores;
    Obj_Hit 0xF8FF ANY "" boxes;
    Obj_Will_Hit 0xF8F3 ANY "" |input| { boxes(input); input.registers.u = input.rng.u16(..) & 0x8F0F };
    Obj_Will_Hit_u 0xF8E5 ANY "" boxes;
};
