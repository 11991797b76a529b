//! The BIOS's entry points and what each takes. Every BIOS has them at the same addresses.

/// The start of the system ROM.
pub(crate) const SYSTEM_ROM: u16 = 0xE000;
/// The end of the built-in game, and the start of the BIOS proper.
pub(crate) const BIOS: u16 = 0xF000;
pub(crate) const WAIT_RECAL: u16 = 0xF192;

/// An argument of an entry, with the name that a trace gives it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Argument {
    A(&'static str),
    B(&'static str),
    D(&'static str),
    X(&'static str),
    Y(&'static str),
    U(&'static str),
    /// y in A and x in B.
    Pair,
    /// y and x at X.
    PairAtX,
    /// Text, laid out in this way.
    Prints(Layout),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Layout {
    /// The text is at U, and starts where the beam is.
    Here,
    /// The same, with its address in RAM.
    HereFromRam,
    /// The text is at U, and its position in D.
    PositionInD,
    /// The same, with its position in Y.
    PositionInY,
    /// At U are `size` bytes of height and width, then y, x and the text. A list repeats that until
    /// a zero byte.
    Record { size: u16, list: bool },
}

use Argument::*;

const LIST: Argument = X("list");
const SCALE: Argument = B("scale");
const COUNT: Argument = A("count");
const SCORE: Argument = X("score");
const TUNE: Argument = U("tune");

/// In address order.
const ENTRIES: &[(u16, &str, &[Argument])] = &[
    (0xE7B5, "Displ8_xy", &[A("speed"), B("angle")]),
    (0xE7D2, "Displ16_xy", &[A("speed"), B("angle")]),
    (0xE8E3, "Init_Stars", &[]),
    (0xE98A, "Ranpos", &[]),
    (0xEA3E, "Rnd_Cone", &[]),
    (0xEA5D, "Dot_y", &[Y("position")]),
    (0xEA6D, "Dot_py", &[Y("words")]),
    (0xEA7F, "Draw_Pack", &[LIST, SCALE, Y("position")]),
    (0xEA8D, "Draw_Pack_py", &[LIST, SCALE, Y("words")]),
    (
        0xEA9D,
        "Print_Msg_hwyx",
        &[Prints(Layout::Record {
            size: 2,
            list: false,
        })],
    ),
    (0xEAA8, "Print_Msg", &[Prints(Layout::PositionInY)]),
    (0xEAB4, "Draw_Score", &[]),
    (0xEACF, "Display_Scores", &[]),
    (0xEAF0, "Wait_Bound", &[]),
    (0xEB0D, "Run_Timers", &[]),
    (0xED07, "Start_Sweep", &[U("pairs")]),
    (0xED0A, "Sweep_Sound", &[]),
    (0xF000, "Cold_Start", &[]),
    (0xF06C, "Warm_Start", &[]),
    (0xF14C, "Init_VIA", &[]),
    (0xF164, "Init_OS_RAM", &[]),
    (0xF18B, "Init_OS", &[]),
    (0xF192, "Wait_Recal", &[]),
    (0xF1A2, "Set_Refresh", &[]),
    (0xF1AA, "DP_to_D0", &[]),
    (0xF1AF, "DP_to_C8", &[]),
    (0xF1B4, "Read_Btns_Mask", &[A("mask")]),
    (0xF1BA, "Read_Btns", &[]),
    (0xF1F5, "Joy_Analog", &[]),
    (0xF1F8, "Joy_Digital", &[]),
    (0xF256, "Sound_Byte", &[A("register"), B("value")]),
    (
        0xF259,
        "Sound_Byte_x",
        &[A("register"), B("value"), X("shadow")],
    ),
    (0xF25B, "Sound_Byte_raw", &[A("register"), B("value")]),
    (0xF272, "Clear_Sound", &[]),
    (0xF27D, "Sound_Bytes", &[U("pairs")]),
    (0xF284, "Sound_Bytes_x", &[U("pairs"), X("shadow")]),
    (0xF289, "Do_Sound", &[]),
    (0xF28C, "Do_Sound_x", &[X("shadow")]),
    (0xF29D, "Intensity_1F", &[]),
    (0xF2A1, "Intensity_3F", &[]),
    (0xF2A5, "Intensity_5F", &[]),
    (0xF2A9, "Intensity_7F", &[]),
    (0xF2AB, "Intensity_a", &[A("level")]),
    (0xF2BE, "Dot_ix_b", &[PairAtX, B("dwell")]),
    (0xF2C1, "Dot_ix", &[PairAtX]),
    (0xF2C3, "Dot_d", &[Pair]),
    (0xF2C5, "Dot_here", &[]),
    (0xF2D5, "Dot_List", &[LIST]),
    (0xF2DE, "Dot_List_Reset", &[LIST]),
    (0xF2E6, "Recalibrate", &[]),
    (0xF2F2, "Moveto_x_7F", &[X("words")]),
    (0xF2FC, "Moveto_d_7F", &[Pair]),
    (0xF308, "Moveto_ix_FF", &[PairAtX]),
    (0xF30C, "Moveto_ix_7F", &[PairAtX]),
    (0xF30E, "Moveto_ix_b", &[PairAtX, SCALE]),
    (0xF310, "Moveto_ix", &[PairAtX]),
    (0xF312, "Moveto_d", &[Pair]),
    (0xF34A, "Reset0Ref_D0", &[]),
    (0xF34F, "Check0Ref", &[]),
    (0xF354, "Reset0Ref", &[]),
    (0xF35B, "Reset_Pen", &[]),
    (0xF36B, "Reset0Int", &[]),
    (
        0xF373,
        "Print_Str_hwyx",
        &[Prints(Layout::Record {
            size: 2,
            list: false,
        })],
    ),
    (
        0xF378,
        "Print_Str_yx",
        &[Prints(Layout::Record {
            size: 0,
            list: false,
        })],
    ),
    (0xF37A, "Print_Str_d", &[Prints(Layout::PositionInD)]),
    (
        0xF385,
        "Print_List_hw",
        &[Prints(Layout::Record {
            size: 2,
            list: true,
        })],
    ),
    (
        0xF38A,
        "Print_List",
        &[Prints(Layout::Record {
            size: 0,
            list: true,
        })],
    ),
    (
        0xF38C,
        "Print_List_chk",
        &[Prints(Layout::Record {
            size: 0,
            list: true,
        })],
    ),
    (0xF391, "Print_Ships_x", &[A("icon"), B("count"), PairAtX]),
    (
        0xF393,
        "Print_Ships",
        &[A("icon"), B("count"), X("position")],
    ),
    (0xF3AD, "Mov_Draw_VLc_a", &[LIST]),
    (0xF3B1, "Mov_Draw_VL_b", &[LIST, SCALE]),
    (0xF3B5, "Mov_Draw_VLcs", &[LIST]),
    (0xF3B7, "Mov_Draw_VL_ab", &[LIST, COUNT, SCALE]),
    (0xF3B9, "Mov_Draw_VL_a", &[LIST, COUNT]),
    (0xF3BC, "Mov_Draw_VL", &[LIST]),
    (0xF3BE, "Mov_Draw_VL_d", &[Pair, LIST]),
    (0xF3CE, "Draw_VLc", &[LIST]),
    (0xF3D2, "Draw_VL_b", &[LIST, SCALE]),
    (0xF3D6, "Draw_VLcs", &[LIST]),
    (0xF3D8, "Draw_VL_ab", &[LIST, COUNT, SCALE]),
    (0xF3DA, "Draw_VL_a", &[LIST, COUNT]),
    (0xF3DD, "Draw_VL", &[LIST]),
    (0xF3DF, "Draw_Line_d", &[Pair]),
    (0xF404, "Draw_VLp_FF", &[LIST]),
    (0xF408, "Draw_VLp_7F", &[LIST]),
    (0xF40C, "Draw_VLp_scale", &[LIST]),
    (0xF40E, "Draw_VLp_b", &[LIST, SCALE]),
    (0xF410, "Draw_VLp", &[LIST]),
    (0xF433, "Draw_Pat_VL_count", &[LIST, COUNT]),
    (0xF434, "Draw_Pat_VL_a", &[LIST, COUNT]),
    (0xF437, "Draw_Pat_VL", &[LIST]),
    (0xF439, "Draw_Pat_VL_d", &[Pair, LIST]),
    (0xF46E, "Draw_VL_mode", &[LIST]),
    (0xF495, "Print_Str", &[Prints(Layout::Here)]),
    (0xF498, "Print_Str_ptr", &[Prints(Layout::HereFromRam)]),
    (0xF511, "Random_3", &[]),
    (0xF517, "Random", &[]),
    (0xF533, "Init_Music_Buf", &[]),
    (0xF53F, "Clear_x_b", &[X("at"), B("count")]),
    (0xF542, "Clear_C8_RAM", &[]),
    (0xF545, "Clear_x_256", &[X("at")]),
    (0xF548, "Clear_x_d", &[X("at"), D("count")]),
    (0xF550, "Clear_x_b_80", &[X("at"), B("count")]),
    (0xF552, "Clear_x_b_a", &[X("at"), B("count"), A("value")]),
    (0xF55A, "Dec_3_Counters", &[]),
    (0xF55E, "Dec_6_Counters", &[]),
    (0xF563, "Dec_Counters", &[X("at"), B("count")]),
    (0xF56D, "Delay_3", &[]),
    (0xF571, "Delay_2", &[]),
    (0xF575, "Delay_1", &[]),
    (0xF579, "Delay_0", &[]),
    (0xF57A, "Delay_b", &[B("count")]),
    (0xF57D, "Delay_RTS", &[]),
    (0xF57E, "Bitmask_a", &[A("bit")]),
    (0xF584, "Abs_a_b", &[Pair]),
    (0xF58B, "Abs_b", &[B("value")]),
    (0xF593, "Rise_Run_Angle", &[Pair]),
    (0xF5D9, "Get_Rise_Idx", &[A("angle")]),
    (0xF5DB, "Get_Run_Idx", &[A("angle")]),
    (0xF5EF, "Get_Rise_Run", &[]),
    (0xF5FF, "Rise_Run_X", &[A("length"), B("angle")]),
    (0xF601, "Rise_Run_Y", &[A("length"), B("angle")]),
    (0xF603, "Rise_Run_Len", &[A("length")]),
    (
        0xF610,
        "Rot_VL_ab",
        &[LIST, U("to"), A("angle"), B("count")],
    ),
    (0xF613, "Rot_VL_b", &[LIST, U("to"), B("count")]),
    (0xF616, "Rot_VL", &[LIST, U("to")]),
    (0xF61F, "Rot_VL_Mode", &[LIST, U("to"), A("angle")]),
    (0xF622, "Rot_VL_Mode_angle", &[LIST, U("to")]),
    (0xF62B, "Rot_VL_M_dft", &[LIST, U("to")]),
    (0xF637, "Rot_VL_dft", &[LIST, U("to")]),
    (0xF65B, "Xform_Run_a", &[A("length")]),
    (0xF65D, "Xform_Run", &[]),
    (0xF661, "Xform_Rise_a", &[A("length")]),
    (0xF663, "Xform_Rise", &[]),
    (0xF67F, "Move_Mem_a_1", &[U("from"), X("to"), COUNT]),
    (0xF683, "Move_Mem_a", &[U("from"), X("to"), COUNT]),
    (0xF687, "Init_Music_chk", &[TUNE]),
    (0xF68D, "Init_Music", &[TUNE]),
    (0xF690, "Init_Music_table", &[TUNE, X("notes")]),
    (0xF692, "Init_Music_x", &[TUNE]),
    (0xF742, "Stop_Music", &[]),
    (0xF7A9, "Select_Game", &[A("players"), B("games")]),
    (0xF835, "Display_Option", &[A("value"), Y("label")]),
    (0xF84F, "Clear_Score", &[SCORE]),
    (0xF85E, "Add_Score_a", &[SCORE, A("points")]),
    (0xF87C, "Add_Score_d", &[SCORE, D("bcd")]),
    (0xF880, "Add_Score_stack", &[SCORE]),
    (0xF8B7, "Strip_Zeros", &[SCORE, B("from")]),
    (0xF8C7, "Compare_Score", &[SCORE, U("other")]),
    (0xF8D8, "New_High_Score", &[SCORE, U("high")]),
    (0xF8DE, "Copy_String", &[X("from"), U("to")]),
    (
        0xF8E5,
        "Obj_Will_Hit_u",
        &[Y("centre"), X("point"), D("size"), U("step")],
    ),
    (
        0xF8F3,
        "Obj_Will_Hit",
        &[Y("centre"), X("point"), D("size"), U("step")],
    ),
    (0xF8FF, "Obj_Hit", &[Y("centre"), X("point"), D("size")]),
    (0xF92E, "Explosion_Snd", &[U("sound")]),
    (0xF9CA, "Explosion_Volume", &[B("volume")]),
    (0xFF9F, "Draw_Grid_VL", &[Y("list")]),
];

/// The name and the arguments of the entry at `address`.
pub(crate) fn entry(address: u16) -> Option<(&'static str, &'static [Argument])> {
    let (_, name, arguments) = ENTRIES[ENTRIES
        .binary_search_by_key(&address, |entry| entry.0)
        .ok()?];
    Some((name, arguments))
}
