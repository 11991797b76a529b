__gcccall int with_assembly(int count, ...) { // error: cannot take a struct or `...`
    asm { nop }
    return count;
}
