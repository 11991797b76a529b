int main(void) {
    asm {
        lda     #1
        frob    #2              // error: `frob`
    }
    return 0;
}
