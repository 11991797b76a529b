#!/bin/sh
# Stands in for minipro, with its messages. The chip is chip.bin, and $TROUBLE chooses what goes wrong.
PATH=/usr/bin:/bin
echo "$*" >>calls.txt
for file; do :; done

fail() {
    echo "$1" >&2
    exit 1
}

case "$TROUBLE: $*" in
early:*--unprotect*) fail "minipro: invalid option -- '-'" ;;
unplugged:*-k) echo "[No programmer found]" >&2 ;;
*-k) echo "tl866ii: TL866II+" >&2 ;;
unknown:*) fail "Device $2 not found!" ;;
wrong-id:*) fail "Invalid Chip ID: expected 0x208D, got 0x1E8C" ;;
*" -w "*) cp "$file" chip.bin ;;
short-read:*) head -c 4 chip.bin >"$file" ;;
stuck-bit:*) { printf f && tail -c +2 chip.bin; } >"$file" ;;
*) cp chip.bin "$file" ;;
esac
