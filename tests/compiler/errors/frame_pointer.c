void loses_it(const char *text) {
    asm {
        ldu     :text           // warning: this changes U, the function's frame pointer
    }
}

void saves_it(const char *text) {
    asm {
        pshs    u
        ldu     :text
        puls    u
    }
}

void has_no_frame(void) {
    asm {
        ldu     #0
    }
}

int main(void) { return 0; }
