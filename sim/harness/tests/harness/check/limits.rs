//! Where each check draws its line.

use super::*;

fn messages(body: &str, kind: Kind) -> Vec<String> {
    let findings = report(FRAME, body, false).findings.into_iter();
    findings
        .filter(|finding| finding.kind == kind)
        .map(|finding| finding.message)
        .collect()
}

#[test]
fn the_bios_takes_these_as_they_are() {
    let list = "\n section rodata\nlist fcb 128\n fill 0,258\nmoves fcb 0,1,1,1\n section start";
    for call in [
        " ldx #list\n jsr Draw_VLc",
        " lda #128\n ldx #list+1\n jsr Draw_VL_a",
        " ldx #moves\n jsr Draw_VLp",
        " clr Vec_Joy_Resltn\n jsr Joy_Analog",
    ] {
        let body = format!(" ldd #0\n jsr Moveto_d\n clr $D004\n{call}{list}");
        assert_eq!(messages(&body, Kind::BiosMisuse), [""; 0], "{call}");
    }
    assert!(
        messages(
            " lda #3\n sta Vec_Joy_Resltn\n jsr Joy_Analog",
            Kind::BiosMisuse
        )[0]
        .contains("hangs")
    );
}

#[test]
fn returning_from_an_interrupt_to_an_entry_is_no_call() {
    let body = |jump| {
        format!(" jsr DP_to_C8\n ldy #back\n ldx #Reset0Int\n lda #$50\n pshs a,x,y\n {jump}\nback")
    };
    assert_eq!(messages(&body("rti"), Kind::DirectPage), [""; 0]);
    assert_eq!(messages(&body("puls a,pc"), Kind::DirectPage).len(), 1);
}

#[test]
fn a_beam_lit_through_the_control_register_drifts_too() {
    let body = |control| {
        let delay = "ldx #1300\nwait leax -1,x\n bne wait";
        format!(" ldd #0\n jsr Moveto_d\n {delay}\n lda #{control}\n sta $D00C\n jsr Reset0Ref")
    };
    assert_eq!(
        ["$CE", "$EE"].map(|control| messages(&body(control), Kind::Drift).len()),
        [0, 1]
    );
}

#[test]
fn at_most_twenty_of_a_kind_are_kept() {
    assert_eq!(messages(&" sta >0\n".repeat(21), Kind::RomWrite).len(), 20);
}

#[test]
fn a_halt_in_the_cartridge_is_not_the_bioss_fault() {
    assert!(messages(" fcb $14", Kind::IllegalOpcode)[0].starts_with("$14 "));
}

#[test]
fn the_stack_may_fill_the_cartridges_ram_but_not_reach_the_bioss() {
    let findings = |depth: u16| {
        let frame = FRAME.replace("clr     counter", "");
        let rom = build(&frame, &format!(" leas -{depth},s\n leas {depth},s"), false).0;
        check(&rom, rotor_cart::BIOS, &[], &short_plan())
            .unwrap()
            .findings
    };
    assert_eq!(findings(874), []);
    assert!(
        findings(875)[0]
            .message
            .ends_with("875 bytes deep, and grows into the BIOS's variables at $C87F")
    );
}

#[test]
fn a_variable_at_the_start_of_ram_is_the_cartridges() {
    let rom = build(FRAME, " inc counter\n leas -874,s\n leas 874,s", false).0;
    let findings = check(&rom, rotor_cart::BIOS, &[], &short_plan())
        .unwrap()
        .findings;
    assert!(
        findings[0]
            .message
            .ends_with("grows into a variable at $C880"),
        "{findings:#?}"
    );
}

#[test]
fn a_local_that_is_used_after_it_has_gone_is_no_variable() {
    let body = " leas -100,s\n leax ,s\n leas 100,s\n lda #1\n sta ,x";
    assert_eq!(messages(body, Kind::StackOverflow), [""; 0]);
}

#[test]
fn s_may_serve_as_an_index_register() {
    for detour in ["ldx #tune\n tfr x,s\n leas -1,s", "leas -1024,s"] {
        let body = format!(" tfr s,y\n {detour}\n tfr y,s");
        assert_eq!(messages(&body, Kind::StackOverflow), [""; 0], "{detour}");
    }
}

#[test]
fn restoring_the_stack_pointer_makes_no_new_stack() {
    let body = " leas -30,s\n sts buffer\n lds buffer\n leas -30,s\n leas 60,s";
    assert_eq!(report(FRAME, body, false).stack_bytes, 60);
}
