void elsewhere(void);

int main(void) {
    elsewhere();                // error: `elsewhere` is declared, but no file defines it
    return 0;
}
