/* prints: aabcc
   Each write to a volatile object happens, once and in order. So does each to the hardware, volatile or not. */
#define PORT (*(volatile char *)0xD7FF)

int main(void) {
    char *plain = (char *)0xD7FF;
    PORT = 'a';
    PORT = 'a';
    PORT = 'b';
    *plain = 'c';
    *plain = 'c';
    /* The port keeps nothing, so a value remembered from the write would show here. */
    return PORT == 'c';
}
