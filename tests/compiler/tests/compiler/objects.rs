//! What a build must know of object files and archives, although it sees only their assembly.

use rotor_compiler_tests::{build_texts, options, run};
use std::path::PathBuf;
use vectrex_compiler::{Cartridge, Dialect, Optimisation, Options, StackBound, Stage};

fn full() -> Options {
    options(Dialect::Cmoc, Optimisation::Full)
}

#[derive(Clone, Copy)]
enum Packing {
    Object,
    Archive,
}

/// Builds `main` with `other`, which is first compiled by itself.
fn build_apart(main: &str, other: &str, packing: Packing) -> Cartridge {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| -> PathBuf {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path
    };

    let source = write("other.c", other.as_bytes());
    let object =
        vectrex_compiler::translate(&source, Stage::Object, &full(), &rotor_files::Disk).unwrap();
    let object = object.text.as_bytes();
    let packed = match packing {
        Packing::Object => write("other.o", object),
        Packing::Archive => {
            let length = (object.len() as u32).to_be_bytes();
            let parts: [&[u8]; 4] = [b"LWAR1Vother.o\0", &length, object, b"\0"];
            write("libother.a", &parts.concat())
        }
    };
    rotor_compiler_tests::build_files(&[write("main.c", main.as_bytes()), packed], &full()).unwrap()
}

/// An interrupt pushes every register.
const INTERRUPT_BYTES: u32 = 12;

/// The bound must be what a run without interrupts uses, and the handler's bytes on top.
fn assert_counts_handler(built: &Cartridge, handler_bytes: u32) {
    let used = u32::from(run(&built.image).unwrap().deepest_stack);
    let expected = used + INTERRUPT_BYTES + handler_bytes;
    assert_eq!(built.stack, StackBound::Bytes(expected));
}

const INSTALLS_TICK: &str = "
    interrupt void tick(void);
    int main(void) { *(void **)0xCBF9 = (void *)tick; return 0; }";

const CALLS_INSTALL: &str = "
    void install(void);
    int main(void) { install(); return 0; }";

#[test]
fn the_stack_bound_counts_a_handler_in_another_file() {
    let tick = "interrupt void tick(void) { volatile char room[100]; room[0] = 1; }";
    for packing in [Packing::Object, Packing::Archive] {
        assert_counts_handler(&build_apart(INSTALLS_TICK, tick, packing), 100);
    }
}

#[test]
fn the_stack_bound_counts_a_handler_that_its_file_keeps_to_itself() {
    // Assembly brings a frame pointer, which takes two bytes.
    for (assembly, bytes) in [("", 100), ("asm { nop }", 102)] {
        let other = format!(
            "static interrupt void tick(void) {{ volatile char room[100]; room[0] = 1; {assembly} }}
            void install(void) {{ *(void **)0xCBF9 = (void *)tick; }}"
        );
        for packing in [Packing::Object, Packing::Archive] {
            assert_counts_handler(&build_apart(CALLS_INSTALL, &other, packing), bytes);
        }
    }
}

#[test]
fn the_stack_bound_counts_a_handler_in_assembly() {
    let install = "
        section code
        export  _install
_install ldx    #tick
        stx     $CBF9
        rts
tick    leas    -100,s
        leas    100,s
        rti
        endsection";
    let files = [("main.c", CALLS_INSTALL), ("install.asm", install)];
    assert_counts_handler(&build_texts(&files, &full()).unwrap(), 100);
}

#[test]
fn a_handler_that_cannot_be_followed_leaves_no_bound() {
    let other = "
        volatile char state;
        static interrupt void tick(void) {
            switch (state) {
            case 0: state = 4; break;
            case 1: state = 9; break;
            case 2: state = 7; break;
            case 3: state = 5; break;
            case 4: state = 1; break;
            }
        }
        void install(void) { *(void **)0xCBF9 = (void *)tick; }";
    assert_eq!(
        build_apart(CALLS_INSTALL, other, Packing::Object).stack,
        StackBound::Unknown("`tick` jumps to an address that it works out".to_owned())
    );
}

#[test]
fn the_stack_bound_counts_a_function_whose_address_another_file_takes() {
    let main = "
        void choose(void);
        static void shallow(void) {}
        void (*volatile action)(void) = shallow;
        int main(void) { choose(); action(); return 0; }";
    let other = "
        extern void (*volatile action)(void);
        static void deep(void) { volatile char room[100]; room[0] = 1; }
        void choose(void) { action = deep; }";
    let built = build_apart(main, other, Packing::Object);
    let used = run(&built.image).unwrap().deepest_stack;
    assert_eq!(built.stack, StackBound::Bytes(used.into()));
}

#[test]
fn the_stack_bound_tells_apart_static_functions_of_one_name() {
    let main = "
        void other(void);
        static void work(void) {}
        void (*volatile kept)(void) = work;
        int main(void) { other(); return kept == 0; }";
    let other = "
        static void work(void) { volatile char room[100]; room[0] = 1; }
        void other(void) { work(); work(); }";
    let built = build_apart(main, other, Packing::Object);
    let used = run(&built.image).unwrap().deepest_stack;
    assert_eq!(built.stack, StackBound::Bytes(used.into()));
}

#[test]
fn assembly_in_another_file_may_change_y() {
    let main = "
        const unsigned char table[4] = {1, 2, 3, 4};
        void helper(void);
        int main(void) {
            const unsigned char *up, *down = table + 3;
            unsigned char sum = 0;
            for (up = table; up != table + 4; up++, down--) { helper(); sum += *up + *down; }
            return sum;
        }";
    let built = build_apart(
        main,
        "void helper(void) { asm { ldy #0 } }",
        Packing::Object,
    );
    assert_eq!(run(&built.image).unwrap().result, 20);
}

#[test]
fn a_table_that_is_declared_as_one_byte_can_be_indexed_to_its_end() {
    let main = "
        extern const unsigned char start;
        volatile unsigned char index = 200;
        int main(void) { return (&start)[index]; }";
    let other = "const unsigned char start[201] = {[200] = 77};";
    let built = build_apart(main, other, Packing::Object);
    assert_eq!(run(&built.image).unwrap().result, 77);
}
