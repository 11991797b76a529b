//! Every entry point that returns: the DP that it needs, and how to make inputs for it.

use vectrex_spec::entries::named;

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
    ($($name:ident $direct_page:ident $prepare:expr;)*) => {
        &[$(Entry {
            name: stringify!($name),
            address: named(stringify!($name)).address,
            direct_page: $direct_page,
            stack: named(stringify!($name)).stack,
            prepare: $prepare,
        }),*]
    };
}

pub const ENTRIES: &[Entry] = entries! {
    Init_VIA ANY nothing;
    Init_OS_RAM ANY nothing;
    Init_OS ANY nothing;
    Wait_Recal ANY nothing;
    Set_Refresh D0 nothing;
    Recalibrate D0 nothing;
    DP_to_D0 ANY nothing;
    DP_to_C8 ANY nothing;

    Read_Btns D0 controllers;
    Read_Btns_Mask D0 controllers;
    Joy_Digital D0 controllers;
    Joy_Analog D0 controllers;

    Intensity_a D0 nothing;
    Intensity_1F D0 nothing;
    Intensity_3F D0 nothing;
    Intensity_5F D0 nothing;
    Intensity_7F D0 nothing;
    Reset0Int D0 nothing;
    Reset_Pen D0 nothing;
    Reset0Ref D0 nothing;
    Reset0Ref_D0 ANY nothing;
    Check0Ref D0 nothing;
    Moveto_d D0 nothing;
    Moveto_d_7F D0 nothing;
    Moveto_ix D0 nothing;
    Moveto_ix_FF D0 nothing;
    Moveto_ix_7F D0 nothing;
    Moveto_ix_b D0 nothing;
    Moveto_x_7F D0 nothing;
    Dot_here D0 nothing;
    Dot_d D0 nothing;
    Dot_ix D0 nothing;
    Dot_ix_b D0 nothing;
    Dot_List D0 counted_list;
    Dot_List_Reset D0 flagged_list;

    Draw_VLc D0 counted_list;
    Draw_VLcs D0 counted_list;
    Draw_VL_ab D0 counted_list;
    Draw_VL_a D0 counted_list;
    Draw_VL_b D0 counted_list;
    Draw_VL D0 counted_list;
    Draw_Line_d D0 counted_list;
    Mov_Draw_VLc_a D0 counted_list;
    Mov_Draw_VLcs D0 counted_list;
    Mov_Draw_VL_ab D0 counted_list;
    Mov_Draw_VL_a D0 counted_list;
    Mov_Draw_VL_b D0 counted_list;
    Mov_Draw_VL D0 counted_list;
    Mov_Draw_VL_d D0 counted_list;
    Draw_Pat_VL_count D0 |input| input.registers.a = input.rng.u8(1..6);
    Draw_Pat_VL_a D0 counted_list;
    Draw_Pat_VL D0 counted_list;
    Draw_Pat_VL_d D0 counted_list;
    Draw_VLp D0 flagged_list;
    Draw_VLp_FF D0 flagged_list;
    Draw_VLp_7F D0 flagged_list;
    Draw_VLp_b D0 flagged_list;
    Draw_VLp_scale D0 |input| { flagged_list(input); input.registers.x -= 1 };
    Draw_VL_mode D0 mode_list;
    Draw_Grid_VL D0 grid_list;

    Print_Str D0 |input| text(input, 0);
    Print_Str_ptr D0 |input| text(input, 0);
    Print_Str_d D0 |input| text(input, 0);
    Print_Str_yx D0 |input| text(input, 2);
    Print_Str_hwyx D0 |input| text(input, 4);
    Print_List_hw D0 |input| text(input, 4);
    Print_List_chk D0 |input| text(input, 2);
    Print_List D0 |input| text(input, 2);
    Print_Ships D0 ships;
    Print_Ships_x D0 ships;
    Display_Option D0 |input| { text(input, 4); input.registers.y = input.registers.u };

    Sound_Byte D0 sound_register;
    Sound_Byte_x D0 sound_register;
    Sound_Byte_raw D0 sound_register;
    Sound_Bytes D0 sound_list;
    Sound_Bytes_x D0 sound_list;
    Clear_Sound D0 nothing;
    Init_Music_Buf ANY nothing;
    Do_Sound D0 sound_buffer;
    Do_Sound_x D0 sound_buffer;
    Init_Music_chk C8 tune;
    Init_Music C8 tune;
    Init_Music_table C8 tune;
    Init_Music_x C8 tune;
    Stop_Music C8 nothing;
    Explosion_Snd C8 explosion;
    Explosion_Volume C8 explosion;

    Random ANY nothing;
    Random_3 ANY nothing;
    Bitmask_a ANY |input| input.registers.a &= 7;
    Abs_a_b ANY nothing;
    Abs_b ANY nothing;
    Rise_Run_Angle C8 nothing;
    Get_Run_Idx ANY nothing;
    Get_Rise_Idx ANY nothing;
    Get_Rise_Run C8 nothing;
    Xform_Run C8 pairs;
    Xform_Rise C8 pairs;
    Xform_Run_a C8 pairs;
    Xform_Rise_a C8 pairs;
    Rise_Run_Len C8 nothing;
    Rise_Run_Y C8 nothing;
    Rise_Run_X C8 nothing;
    Rot_VL_ab ANY rotated_list;
    Rot_VL_b ANY rotated_list;
    Rot_VL ANY rotated_list;
    Rot_VL_Mode ANY flagged_list;
    Rot_VL_Mode_angle ANY flagged_list;
    Rot_VL_M_dft C8 |input| { flagged_list(input); rotation_body(input, 0xFF) };
    Rot_VL_dft C8 |input| rotation_body(input, 3);

    Clear_x_b ANY nothing;
    Clear_x_d ANY |input| input.registers.a &= 1;
    Clear_x_256 ANY nothing;
    Clear_C8_RAM ANY nothing;
    Clear_x_b_a ANY nothing;
    Clear_x_b_80 ANY nothing;
    Move_Mem_a ANY nothing;
    Move_Mem_a_1 ANY nothing;
    Dec_Counters ANY nothing;
    Dec_3_Counters ANY nothing;
    Dec_6_Counters ANY nothing;
    Delay_b ANY nothing;
    Delay_0 ANY nothing;
    Delay_1 ANY nothing;
    Delay_2 ANY nothing;
    Delay_3 ANY nothing;
    Delay_RTS ANY nothing;

    Clear_Score ANY nothing;
    Add_Score_d ANY scores;
    Add_Score_a ANY |input| { scores(input); input.registers.a = input.rng.u8(..) };
    Add_Score_stack ANY |input| {
        scores(input);
        input.pushed = vec![input.registers.b, input.registers.a];
    };
    Strip_Zeros ANY padded_score;
    Compare_Score ANY scores;
    New_High_Score ANY scores;
    Copy_String ANY scores;
    Obj_Hit ANY boxes;
    Obj_Will_Hit ANY |input| { boxes(input); input.registers.u = input.rng.u16(..) & 0x8F0F };
    Obj_Will_Hit_u ANY boxes;

    Displ8_xy C8 nothing;
    Displ16_xy C8 nothing;
    Init_Stars ANY nothing;
    Ranpos ANY live_seed;
    Rnd_Cone ANY nothing;
    Dot_y D0 nothing;
    Dot_py D0 |input| input.registers.y = input.registers.u;
    Draw_Pack D0 flagged_list;
    Draw_Pack_py D0 |input| { flagged_list(input); input.registers.y = input.registers.u };
    Print_Msg_hwyx D0 |input| text(input, 4);
    Print_Msg D0 |input| text(input, 0);
    Draw_Score D0 players_scores;
    Display_Scores D0 players_scores;
    Wait_Bound ANY game_frame;
    Run_Timers ANY |input| { timers(input); input.pushed = vec![input.rng.u8(..)] };
    Start_Sweep D0 sound_list;
    Sweep_Sound D0 nothing;
};
