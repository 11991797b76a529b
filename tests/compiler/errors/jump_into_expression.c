volatile int y;

int main(void) {
    if (y == 9)
        goto inside;
    return ({ inside: y++; 3; }) + y; // error: jumps into the middle of this expression
}
