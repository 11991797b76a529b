/* Runs each of PROGRAMS on an AVR. What it prints goes to the serial port, followed by "!" if it ran out of time, and
   then by ";". simavr logs short lines only, so the text is cut up and each part put between "<" and ">". */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <setjmp.h>

#define LINE_LENGTH 100

static void (*const programs[])(void) = {PROGRAMS};
static jmp_buf out_of_time;
static u8 column;

static void end_line(void) {
    UDR0 = '>';
    UDR0 = '\n';
    column = 0;
}

/* simavr takes a character at once, so there is no need to wait for the port. */
static void put(char character) {
    if (column++ == 0)
        UDR0 = '<';
    UDR0 = character;
    if (column == LINE_LENGTH)
        end_line();
}

static void emit_byte(u8 value) {
    static const char digits[] = "0123456789abcdef";
    cli();
    put(digits[value >> 4]);
    put(digits[value & 15]);
    sei();
}

ISR(TIMER1_OVF_vect) { longjmp(out_of_time, 1); }

static void run_in_time(void (*program)(void)) {
    if (setjmp(out_of_time)) {
        put('!');
        return;
    }
    TCNT1 = 0;
    TIFR1 = _BV(TOV1);
    sei();
    program();
    cli();
}

int main(void) {
    UCSR0B = _BV(TXEN0);

    /* The timer counts every 64th cycle, and interrupts after 65,536 counts. */
    TCCR1B = _BV(CS11) | _BV(CS10);
    TIMSK1 = _BV(TOIE1);

    for (u8 index = 0; index < sizeof programs / sizeof *programs; index++) {
        run_in_time(programs[index]);
        put(';');
    }
    end_line();

    /* Sleeping with interrupts off ends the simulation. */
    sleep_enable();
    sleep_cpu();
}
