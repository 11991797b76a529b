/* The functions of both of CMOC's Vectrex libraries: the stock one and VectreC. Coordinates are y,
   then x. Those that need a certain DP set it, and leave it at $D0. */
#pragma once

#include <vectrex/types.h>

#define vx_music_1 ((char *)0xFD0D)
#define vx_music_2 ((char *)0xFD1D)
#define vx_music_3 ((char *)0xFD81)
#define vx_music_4 ((char *)0xFDD3)
#define vx_music_5 ((char *)0xFE38)
#define vx_music_6 ((char *)0xFE76)
#define vx_music_7 ((char *)0xFEC6)
#define vx_music_8 ((char *)0xFEF8)
#define vx_music_9 ((char *)0xFF26)
#define vx_music_10 ((char *)0xFF44)
#define vx_music_11 ((char *)0xFF62)
#define vx_music_12 ((char *)0xFF7A)
#define vx_music_13 ((char *)0xFF8F)

#define JOY1_BTN1 0
#define JOY1_BTN2 1
#define JOY1_BTN3 2
#define JOY1_BTN4 3
#define JOY2_BTN1 4
#define JOY2_BTN2 5
#define JOY2_BTN3 6
#define JOY2_BTN4 7
#define JOY1_BTN1_MASK 0x01
#define JOY1_BTN2_MASK 0x02
#define JOY1_BTN3_MASK 0x04
#define JOY1_BTN4_MASK 0x08
#define JOY2_BTN1_MASK 0x10
#define JOY2_BTN2_MASK 0x20
#define JOY2_BTN3_MASK 0x40
#define JOY2_BTN4_MASK 0x80

#define JOY_UP 0
#define JOY_DOWN 1
#define JOY_LEFT 2
#define JOY_RIGHT 3
#define JOY_UP_MASK 1
#define JOY_DOWN_MASK 2
#define JOY_LEFT_MASK 4
#define JOY_RIGHT_MASK 8
#define JOY_UP_MASK_ASM 1
#define JOY_DOWN_MASK_ASM 2
#define JOY_LEFT_MASK_ASM 4
#define JOY_RIGHT_MASK_ASM 8
/* VectreC's numbers for the sticks. They are not for read_joystick, which counts from 1. */
#define JOYSTICK_1 0
#define JOYSTICK_2 1

/* The sound chip's registers. */
enum {
    tone_a_low,
    tone_a_high,
    tone_b_low,
    tone_b_high,
    tone_c_low,
    tone_c_high,
    noise,
    mixer_control,
    amplitude_a,
    amplitude_b,
    amplitude_c,
    envelope_periode_low,
    envelope_periode_high,
    envelope_shape,
    io_port_a_datastore,
    io_port_b_dataStore
};

/* Start-up and the frame */
_Noreturn void cold_start(void);
_Noreturn void warm_start(void);
void init_via(void);
void init_os(void);
void wait_recal(void);
void wait_retrace(void);
void dp_to_d0(void);
void dp_to_c8(void);
void init_os_ram(void);
void set_refresh(uint16_t cycles); /* 30000 is 50 Hz */
int8_t random(void);
void random_seed(uint8_t first, uint8_t second, uint8_t third);

/* Drawing */
void intensity_a(uint8_t level);
void intensity(uint8_t level);
void set_beam_intensity(uint8_t level);
void Intensity(uint8_t level);
void reset0ref(void);
void reset_beam(void);
void zero_beam(void);
void set_scale(uint8_t scale);
void moveto_d(int8_t y, int8_t x);
void move(int8_t y, int8_t x);
void draw_line_d(int8_t y, int8_t x);
void line(int8_t y, int8_t x);
void dot_d(int8_t y, int8_t x);
void dot(int8_t y, int8_t x);
void dot_list(uint8_t count, const void *pairs);
void dots(uint8_t count, const void *pairs);
void draw_vl_a(uint8_t count, const void *pairs);
void lines(uint8_t count, const void *pairs);
void draw_pat_vl_a(uint8_t pattern, uint8_t count, const void *pairs);
void pattern_lines(uint8_t pattern, uint8_t count, const void *pairs);
void draw_vlc(const void *list); /* the list starts with one less than its number of lines */
void rot_vl_ab(int8_t angle, uint8_t count, const void *from, void *to);
void rotate(int8_t angle, uint8_t count, const void *from, void *to);

/* Text */
void set_text_size(int8_t height, int8_t width);
void print_str_d(int8_t y, int8_t x, const char *text); /* ends with a byte of $80 */
void print_str(int8_t y, int8_t x, const char *text);
void print_str_c(int8_t y, int8_t x,
                 const char *text); /* ends with a zero; prints up to 63 characters */

/* Sound, by writing the chip's registers. They keep their values, so nothing need be called each
   frame. Do not mix these with do_sound (the BIOS's Do_Sound): it overwrites what sound_byte or
   Sound_Byte set. */
void sound_byte(uint8_t reg, uint8_t value);
void play_sound(const void *pairs); /* registers and values, ended by $FF */
void clear_sound(
    void); /* leaves a faint hum until the next do_sound, or until the volumes are set to 0 */
void stop_sound(void); /* the same */

/* Tunes and explosions fill a buffer, which do_sound copies to the chip. Start a tune once, with
   music_set_flag(1). Then in each frame call init_music_chk(tune), wait_recal() and do_sound(). */
void music_set_flag(uint8_t flag);
uint8_t music_get_flag(void); /* 0 once the tune has ended */
void init_music_chk(const void *tune);
void music_check(const void *tune); /* the same */
void do_sound(void);
void music_play(void);      /* the same */
void explosion_sound(void); /* once a frame, before do_sound; Vec_Expl_Flag = 0x80 starts it */

/* A shorter way: call play_music(tune) once, then wait_for_beam() in each frame, in place of
 * wait_recal(). */
void play_music(const void *tune);
void stop_music(void);
int8_t is_music_playing(void);
void update_audio(void);  /* init_music_chk, for the tune of play_music */
void wait_for_beam(void); /* update_audio, wait_recal and do_sound */

/* Controllers */
uint8_t read_btns(void); /* those newly pressed */
uint8_t read_buttons(void);
void controller_check_buttons(void);
void joy_digital(void);
void controller_check_joysticks(void);
void joy_analog(void);
uint8_t read_joystick(uint8_t stick); /* 1 or 2; gives JOY_..._MASK bits */
uint8_t controller_buttons_pressed(void);
uint8_t controller_buttons_held(void);
uint8_t controller_button_1_1_pressed(void), controller_button_1_1_held(void);
uint8_t controller_button_1_2_pressed(void), controller_button_1_2_held(void);
uint8_t controller_button_1_3_pressed(void), controller_button_1_3_held(void);
uint8_t controller_button_1_4_pressed(void), controller_button_1_4_held(void);
void controller_enable_1_x(void), controller_disable_1_x(void);
int8_t controller_joystick_1_x(void);
uint8_t controller_joystick_1_left(void), controller_joystick_1_right(void);
void controller_enable_1_y(void), controller_disable_1_y(void);
int8_t controller_joystick_1_y(void);
uint8_t controller_joystick_1_down(void), controller_joystick_1_up(void);
uint8_t controller_button_2_1_pressed(void), controller_button_2_1_held(void);
uint8_t controller_button_2_2_pressed(void), controller_button_2_2_held(void);
uint8_t controller_button_2_3_pressed(void), controller_button_2_3_held(void);
uint8_t controller_button_2_4_pressed(void), controller_button_2_4_held(void);
void controller_enable_2_x(void), controller_disable_2_x(void);
int8_t controller_joystick_2_x(void);
uint8_t controller_joystick_2_left(void), controller_joystick_2_right(void);
void controller_enable_2_y(void), controller_disable_2_y(void);
int8_t controller_joystick_2_y(void);
uint8_t controller_joystick_2_down(void), controller_joystick_2_up(void);

/* 1 if the stick points that way now, and did not at the last call. */
uint8_t controller_joystick_1_leftChange(void), controller_joystick_1_rightChange(void);
uint8_t controller_joystick_1_downChange(void), controller_joystick_1_upChange(void);
