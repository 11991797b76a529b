/* Reading a register of the VIA clears a flag, so each read happens, volatile or not, and whether
   or not its value is used. Here each read adds one to the counter. */
#define COUNTER (*(unsigned char *)0xD7FE)

struct Chip {
    unsigned char other, counter;
};

static void touch(unsigned char *place)
{
    (void)*place;
}

int main(void)
{
    unsigned char *pointer = &COUNTER;
    unsigned char before = COUNTER;
    unsigned char unused = COUNTER;

    (void)COUNTER;
    (void)((unsigned char *)0xD7F0)[14];
    (void)((struct Chip *)0xD7FD)->counter;
    (void)*pointer;
    touch(pointer);
    (void)unused;

    return (unsigned char)(COUNTER - before) - 7;
}
