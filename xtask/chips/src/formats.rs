//! The file formats and the checksums of chip programmers.

use std::fmt;
use std::path::Path;

use ihex::Record;

const RECORD_BYTES: usize = 16;
const SEGMENT: usize = 0x1_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Binary,
    IntelHex,
    /// With addresses as short as the image allows.
    SRecord,
    /// With 32-bit addresses, as the extension `.s37` promises.
    SRecord32,
}

impl Format {
    /// The format that a file's extension stands for, or else raw bytes.
    pub fn named_by(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("hex" | "ihex" | "ihx" | "h86" | "mcs") => Format::IntelHex,
            Some("srec" | "s19" | "s28" | "s1" | "s2" | "sx" | "mot" | "exo") => Format::SRecord,
            Some("s37" | "s3") => Format::SRecord32,
            _ => Format::Binary,
        }
    }

    pub fn encode(self, image: &[u8]) -> Vec<u8> {
        match self {
            Format::Binary => image.to_vec(),
            Format::IntelHex => intel_hex(image).into_bytes(),
            Format::SRecord if image.len() <= SEGMENT => s_records(image, 2).into_bytes(),
            Format::SRecord => s_records(image, 3).into_bytes(),
            Format::SRecord32 => s_records(image, 4).into_bytes(),
        }
    }
}

fn rows(image: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    (0..).step_by(RECORD_BYTES).zip(image.chunks(RECORD_BYTES))
}

/// Up to 64 KiB there are only data records, which the oldest programmers can read.
fn intel_hex(image: &[u8]) -> String {
    let mut records = Vec::new();
    for (address, bytes) in rows(image) {
        if image.len() > SEGMENT && address % SEGMENT == 0 {
            records.push(Record::ExtendedLinearAddress((address / SEGMENT) as u16));
        }
        records.push(Record::Data {
            offset: address as u16,
            value: bytes.to_vec(),
        });
    }
    records.push(Record::EndOfFile);
    let text = ihex::create_object_file_representation(&records)
        .expect("the records are short and end once");
    text.trim_end().to_owned() + "\n"
}

/// `width` is the bytes in an address. S1 data ends with S9, S2 with S8, and S3 with S7.
fn s_records(image: &[u8], width: usize) -> String {
    const HEADER: u8 = 0;
    const COUNT: u8 = 5;
    let data = width as u8 - 1;
    let end = 10 - data;

    let mut text = s_record(HEADER, 0, 2, b"VECTREX");
    for (address, bytes) in rows(image) {
        text += &s_record(data, address, width, bytes);
    }
    text += &s_record(COUNT, image.len().div_ceil(RECORD_BYTES), 2, &[]);
    text + &s_record(end, 0, width, &[])
}

fn s_record(kind: u8, address: usize, width: usize, bytes: &[u8]) -> String {
    // The length counts the checksum too.
    let mut body = vec![(width + bytes.len() + 1) as u8];
    body.extend(&(address as u32).to_be_bytes()[4 - width..]);
    body.extend(bytes);

    let sum = body.iter().fold(0u8, |sum, &byte| sum.wrapping_add(byte));
    body.push(!sum);

    let digits: String = body.iter().map(|byte| format!("{byte:02X}")).collect();
    format!("S{kind}{digits}\n")
}

/// What a programmer's software shows once it has loaded an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksums {
    /// Of all bytes. Some programmers show only its last four digits.
    pub sum: u32,
    pub crc32: u32,
}

impl Checksums {
    pub fn of(image: &[u8]) -> Self {
        Checksums {
            sum: image.iter().map(|&byte| u32::from(byte)).sum(),
            crc32: crc32fast::hash(image),
        }
    }
}

impl fmt::Display for Checksums {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "sum {:08X} (16-bit {:04X}), CRC-32 {:08X}",
            self.sum, self.sum as u16, self.crc32
        )
    }
}
