/* A struct and `...` need their arguments on the stack, whatever else the function holds. */
struct Point {
    char x, y;
};

__gcccall char with_assembly(struct Point point) { // error: cannot take a struct or `...`
    asm { nop }
    return point.y;
}
