/* The functions of <vectrex/bios.h>. Most are small enough to be inlined, and only those in use are
 * linked. */
#include <vectrex.h>

#define LONGEST_TEXT 63

/* An entry that has no usual name, so <vectrex/entries.h> leaves it out. */
void Stop_Music(void) __entry(0xF742, "", "", "d x");

static const void *current_tune;

static uint8_t direction(int8_t axis, uint8_t if_negative, uint8_t if_positive)
{
    return axis < 0 ? if_negative : axis > 0 ? if_positive : 0;
}

/* Start-up and the frame */

void cold_start(void)
{
    Cold_Start();
}

void warm_start(void)
{
    Warm_Start();
}

void init_via(void)
{
    Init_VIA();
}

void init_os(void)
{
    Init_OS();
}

void wait_recal(void)
{
    Wait_Recal();
}
void wait_retrace(void)
{
    wait_recal();
}

void dp_to_d0(void)
{
    DP_to_D0();
}

void dp_to_c8(void)
{
    DP_to_C8();
}

void init_os_ram(void)
{
    Init_OS_RAM();
    DP_to_D0();
}

void set_refresh(uint16_t cycles)
{
    Vec_Rfrsh_lo = (uint8_t)cycles;
    Vec_Rfrsh_hi = (uint8_t)(cycles >> 8);
}

int8_t random(void)
{
    return Random();
}

void random_seed(uint8_t first, uint8_t second, uint8_t third)
{
    volatile uint8_t *seed = &Vec_Random_Seed;
    seed[0] = first;
    seed[1] = second;
    seed[2] = third;
}

/* Drawing */

void intensity_a(uint8_t level)
{
    DP_to_D0();
    Intensity_a(level);
}
void intensity(uint8_t level)
{
    intensity_a(level);
}
void set_beam_intensity(uint8_t level)
{
    intensity_a(level);
}
void Intensity(uint8_t level)
{
    intensity_a(level);
}

void reset0ref(void)
{
    Reset0Ref_D0();
}
void reset_beam(void)
{
    reset0ref();
}
void zero_beam(void)
{
    reset0ref();
}

void set_scale(uint8_t scale)
{
    VIA_t1_cnt_lo = scale;
}

void moveto_d(int8_t y, int8_t x)
{
    DP_to_D0();
    Moveto_d(y, x);
}
void move(int8_t y, int8_t x)
{
    moveto_d(y, x);
}

void draw_line_d(int8_t y, int8_t x)
{
    DP_to_D0();
    Vec_Misc_Count = 0;
    Draw_Line_d(y, x);
}
void line(int8_t y, int8_t x)
{
    draw_line_d(y, x);
}

void dot_d(int8_t y, int8_t x)
{
    DP_to_D0();
    Dot_d(y, x);
}
void dot(int8_t y, int8_t x)
{
    dot_d(y, x);
}

void dot_list(uint8_t count, const void *pairs)
{
    if (count) {
        DP_to_D0();
        Vec_Misc_Count = count - 1;
        Dot_List(pairs);
    }
}
void dots(uint8_t count, const void *pairs)
{
    dot_list(count, pairs);
}

void draw_vl_a(uint8_t count, const void *pairs)
{
    if (count) {
        DP_to_D0();
        Draw_VL_a(count - 1, pairs);
    }
}
void lines(uint8_t count, const void *pairs)
{
    draw_vl_a(count, pairs);
}

void draw_pat_vl_a(uint8_t pattern, uint8_t count, const void *pairs)
{
    if (count) {
        DP_to_D0();
        Vec_Pattern = pattern;
        Draw_Pat_VL_a(count - 1, pairs);
    }
}
void pattern_lines(uint8_t pattern, uint8_t count, const void *pairs)
{
    draw_pat_vl_a(pattern, count, pairs);
}

void draw_vlc(const void *list)
{
    DP_to_D0();
    Draw_VLc(list);
}

void rot_vl_ab(int8_t angle, uint8_t count, const void *from, void *to)
{
    if (count) {
        Rot_VL_ab(angle, count - 1, from, to);
    }
}
void rotate(int8_t angle, uint8_t count, const void *from, void *to)
{
    rot_vl_ab(angle, count, from, to);
}

/* Text */

void set_text_size(int8_t height, int8_t width)
{
    Vec_Text_Height = height;
    Vec_Text_Width = width;
}

void print_str_d(int8_t y, int8_t x, const char *text)
{
    DP_to_D0();
    Print_Str_d(y, x, text);
}
void print_str(int8_t y, int8_t x, const char *text)
{
    print_str_d(y, x, text);
}

void print_str_c(int8_t y, int8_t x, const char *text)
{
    char copy[LONGEST_TEXT + 1];
    char *end = copy;
    uint8_t room = LONGEST_TEXT;
    while ((*end = *text++) && room--) {
        end++;
    }
    /* The BIOS throws the beam off the screen if it has fewer than two characters. */
    while (end < copy + 2) {
        *end++ = ' ';
    }
    *end = (char)0x80;
    print_str_d(y, x, copy);
}

/* Sound */

void music_set_flag(uint8_t flag)
{
    Vec_Music_Flag = flag;
}

uint8_t music_get_flag(void)
{
    return Vec_Music_Flag;
}

void init_music_chk(const void *tune)
{
    DP_to_C8();
    Init_Music_chk(tune);
    DP_to_D0();
}
void music_check(const void *tune)
{
    init_music_chk(tune);
}

void do_sound(void)
{
    DP_to_D0();
    Do_Sound();
}
void music_play(void)
{
    do_sound();
}

void clear_sound(void)
{
    DP_to_D0();
    Clear_Sound();
}
void stop_sound(void)
{
    clear_sound();
}

void sound_byte(uint8_t reg, uint8_t value)
{
    DP_to_D0();
    Sound_Byte(reg, value);
}

void play_sound(const void *pairs)
{
    DP_to_D0();
    Sound_Bytes(pairs);
}

void explosion_sound(void)
{
    static const uint8_t bang[] = {0x38, 0, 0, 2};
    DP_to_C8();
    Explosion_Snd(bang);
    DP_to_D0();
}

void play_music(const void *tune)
{
    current_tune = tune;
    Vec_Music_Flag = 1;
}

void stop_music(void)
{
    Stop_Music();
    clear_sound();
}

int8_t is_music_playing(void)
{
    return Vec_Music_Flag != 0;
}

void update_audio(void)
{
    init_music_chk(current_tune);
}

void wait_for_beam(void)
{
    update_audio();
    Wait_Recal();
    Do_Sound();
}

/* Controllers */

uint8_t read_btns(void)
{
    DP_to_D0();
    return Read_Btns();
}
uint8_t read_buttons(void)
{
    return read_btns();
}

void controller_check_buttons(void)
{
    read_btns();
}

/* Reading a stick disturbs the brightness, and programs for VectreC set that only once. */
void joy_digital(void)
{
    DP_to_D0();
    Joy_Digital();
    Intensity_a(Vec_Brightness);
}
void controller_check_joysticks(void)
{
    joy_digital();
}

void joy_analog(void)
{
    DP_to_D0();
    Joy_Analog();
    Intensity_a(Vec_Brightness);
}

uint8_t read_joystick(uint8_t stick)
{
    const volatile uint8_t *axes = stick == 1 ? &Vec_Joy_1_X : &Vec_Joy_2_X;
    joy_digital();
    return direction(axes[0], JOY_LEFT_MASK, JOY_RIGHT_MASK) |
           direction(axes[1], JOY_DOWN_MASK, JOY_UP_MASK);
}

uint8_t controller_buttons_pressed(void)
{
    return Vec_Buttons;
}

uint8_t controller_buttons_held(void)
{
    return Vec_Btn_State;
}

#define BUTTON(pad, button)                                                                        \
    uint8_t controller_button_##pad##_##button##_pressed(void)                                     \
    {                                                                                              \
        return Vec_Buttons & JOY##pad##_BTN##button##_MASK;                                        \
    }                                                                                              \
    uint8_t controller_button_##pad##_##button##_held(void)                                        \
    {                                                                                              \
        return Vec_Btn_State & JOY##pad##_BTN##button##_MASK;                                      \
    }

#define AXIS(pad, axis, AXIS, source, negative, positive)                                          \
    void controller_enable_##pad##_##axis(void)                                                    \
    {                                                                                              \
        Vec_Joy_Mux_##pad##_##AXIS = source;                                                       \
    }                                                                                              \
    void controller_disable_##pad##_##axis(void)                                                   \
    {                                                                                              \
        Vec_Joy_Mux_##pad##_##AXIS = 0;                                                            \
    }                                                                                              \
    int8_t controller_joystick_##pad##_##axis(void)                                                \
    {                                                                                              \
        return Vec_Joy_##pad##_##AXIS;                                                             \
    }                                                                                              \
    uint8_t controller_joystick_##pad##_##negative(void)                                           \
    {                                                                                              \
        return (int8_t)Vec_Joy_##pad##_##AXIS < 0;                                                 \
    }                                                                                              \
    uint8_t controller_joystick_##pad##_##positive(void)                                           \
    {                                                                                              \
        return (int8_t)Vec_Joy_##pad##_##AXIS > 0;                                                 \
    }

#define CHANGE(way)                                                                                \
    uint8_t controller_joystick_1_##way##Change(void)                                              \
    {                                                                                              \
        static uint8_t was_held;                                                                   \
        uint8_t is_held = controller_joystick_1_##way();                                           \
        uint8_t is_new = is_held > was_held;                                                       \
        was_held = is_held;                                                                        \
        return is_new;                                                                             \
    }

BUTTON(1, 1)
BUTTON(1, 2)
BUTTON(1, 3)
BUTTON(1, 4)
BUTTON(2, 1)
BUTTON(2, 2)
BUTTON(2, 3)
BUTTON(2, 4)
AXIS(1, x, X, 1, left, right)
AXIS(1, y, Y, 3, down, up)
AXIS(2, x, X, 5, left, right)
AXIS(2, y, Y, 7, down, up)
CHANGE(left)
CHANGE(right)
CHANGE(down)
CHANGE(up)
