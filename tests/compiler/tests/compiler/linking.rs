//! Programs of several files, and the bound on their stack.

use rotor_compiler_tests::{LEVELS, build_texts, options, run};
use vectrex_compiler::{Dialect, Options, StackBound};

const MAIN: &str = "
static int own = 1;
int shared = 20;
int other(void);
unsigned char mix(unsigned char first, int second);
int called_back(signed char value) { return value + shared; }
int main(void) { return own + other() + mix(3, 4); }";

const OTHER: &str = "static int own = 300; int other(void) { return own; }";

/// Gives `first + called_back(-second)`, and spoils every register that the convention lets it.
const MIX: &str = "
        section code
_mix    export
_called_back import
_mix    pshs    y
        ldy     #1234
        ldb     7,s
        negb
        sex
        pshs    a,b
        jsr     _called_back
        leas    2,s
        addb    5,s
        cmpy    #1234
        beq     @kept
        clrb
@kept   lda     #$55
        ldx     #$5555
        puls    y,pc
        endsection
";

#[test]
fn c_and_assembly_call_each_other_in_cmocs_convention() {
    for level in LEVELS {
        let built = build_texts(
            &[("main.c", MAIN), ("other.c", OTHER), ("mix.asm", MIX)],
            &options(Dialect::Cmoc, level),
        )
        .unwrap();
        let ran = run(&built.image).unwrap();
        assert_eq!(ran.result, 1 + 300 + 3 + 16);
        assert_eq!(
            built.stack,
            StackBound::Bytes(ran.deepest_stack.into()),
            "every path runs, so the bound is exact"
        );
    }
}

#[test]
fn the_header_follows_the_pragmas() {
    let source = "#pragma vx_copyright \"2031\"\n#pragma vx_music vx_music_2\n\
                  #pragma vx_title_size -6, 70\n\
                  #pragma vx_title_pos 10, -20\n#pragma vx_title \"IT'S\"\n\
                  int main(void) { return 0; }";
    let image = build_texts(&[("a.c", source)], &Options::default())
        .unwrap()
        .image;
    assert!(
        image.starts_with(b"g GCE 2031\x80\xFD\x1D\xFA\x46\x0A\xECIT'S\x80\x00"),
        "{image:02X?}"
    );
}

#[test]
fn assembly_alone_gets_no_header_or_start_up() {
    let build = |source| build_texts(&[("a.asm", source)], &Options::default());
    let whole = build(" org 0\n fcc \"g GCE 2026\"\n fcb $80\nloop bra loop\n").unwrap();
    assert_eq!(
        (&whole.image[..], whole.warnings.len()),
        (&b"g GCE 2026\x80\x20\xFE"[..], 0)
    );
    assert!(
        build("loop bra loop").unwrap().warnings[0]
            .message
            .contains("does not start with a header")
    );
    for empty in ["", "; nothing\n", " org $C880\nscore rmb 2\n"] {
        assert!(
            build(empty)
                .unwrap_err()
                .to_string()
                .contains("no bytes of ROM"),
            "{empty}"
        );
    }
}

#[test]
fn the_pragma_and_the_header_agree_on_the_tunes() {
    for number in 1..=13 {
        let source = format!(
            "#include <vectrex.h>\n#pragma vx_music vx_music_{number}\n\
             int main(void) {{ return (int)vx_music_{number}; }}"
        );
        let image = build_texts(&[("a.c", &source)], &Options::default())
            .unwrap()
            .image;
        assert_eq!(
            image[11..13],
            run(&image).unwrap().result.to_be_bytes(),
            "tune {number}"
        );
    }
}

#[test]
fn a_label_that_assembly_keeps_to_itself_does_not_hide_the_librarys() {
    let main = "#include <cmoc.h>\nint main(void) { return abs(-4); }";
    let files = [("main.c", main), ("own.asm", " section code\n_abs rts\n")];
    assert_eq!(
        run(&build_texts(&files, &Options::default()).unwrap().image)
            .unwrap()
            .result,
        4
    );
}

#[test]
fn a_handler_is_an_interrupt_if_its_prototype_says_so() {
    let source =
        "interrupt void tick(void); void tick(void) {} int main(void) { return (int)tick; }";
    let image = build_texts(&[("a.c", source)], &Options::default())
        .unwrap()
        .image;
    const RTI: u8 = 0x3B;
    assert_eq!(image[usize::from(run(&image).unwrap().result)], RTI);
}

#[test]
fn a_jump_through_a_vector_is_not_followed_into_the_vector() {
    let source = "asm void reset(void) { asm { jmp [$FFFE] } } int main(void) { reset(); }";
    let stack = build_texts(&[("a.c", source)], &Options::default())
        .unwrap()
        .stack;
    assert_eq!(
        stack,
        StackBound::Unknown("`reset` jumps to an address that it works out".to_owned())
    );
}

#[test]
fn unused_code_and_data_are_dropped() {
    let size = |extra: &str| {
        build_texts(
            &[("a.c", &format!("{extra} int main(void) {{ return 0; }}"))],
            &Options::default(),
        )
        .unwrap()
    };
    let (bare, cluttered) = (
        size(""),
        size("#include <cmoc.h>\nchar text[99] = \"A\"; int unused(void) { return strlen(text); }"),
    );
    assert_eq!((cluttered.image, cluttered.ram_used), (bare.image, 0));
}

#[test]
fn recursion_has_no_bound_and_a_deep_stack_is_warned_of() {
    let build = |source| build_texts(&[("a.c", source)], &Options::default()).unwrap();
    let recursive = build(
        "int down(int n) { return n ? down(n - 1) + down(n / 2) : 1; } int main(void) { return \
         down(5); }",
    );
    assert_eq!(
        recursive.stack,
        StackBound::Unknown("`down` may call itself".to_owned())
    );
    let deep = build(
        "volatile char kept[500]; int main(void) { volatile char local[400]; local[0] = 1; return \
         kept[0]; }",
    );
    assert!(
        deep.warnings[0]
            .message
            .contains("at most 402 bytes, but the 500 bytes of variables leave it 374"),
        "{:?}",
        deep.warnings
    );
}

/// The original's `Displ16_xy` takes 24 bytes, and its `Reset0Ref` no more than most.
#[test]
fn the_bound_allows_for_the_deepest_routines_of_the_bios() {
    let bound = |address: &str| {
        let source = format!("int main(void) {{ asm {{\n jsr {address}\n }} return 0; }}");
        match build_texts(&[("a.c", &source)], &Options::default())
            .unwrap()
            .stack
        {
            StackBound::Bytes(bytes) => bytes,
            unknown => panic!("{unknown}"),
        }
    };
    assert_eq!(bound("$E7D2") - bound("$F354"), 24 - 10);
}
