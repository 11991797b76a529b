unsigned char a, b, narrow;
signed char s;
int wide;

int main(void) {
    narrow = a + b;
    wide = (int)a + b;
    wide = (unsigned char)(a + b);
    wide = (a + b) & 15;
    wide = a + b;               // warning: this gives a byte
    narrow = (a + b) / 2;       // warning: this gives a byte
    narrow = a * 2 > b;         // warning: this gives a byte
    narrow = s < a;             // warning: unsigned or narrower
    narrow = 300;               // warning: 300 does not fit
    return 0;
}
