//! Bytes as letters and digits.
//!
//! Base64's `_` and `-` turn into italics and dashes in Markdown and chat apps. Whole-number base 62, which the
//! libraries offer, takes quadratic time, so this works in blocks of 8 bytes.

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
pub const BLOCK_BYTES: usize = 8;
pub const BLOCK_DIGITS: usize = 11;

/// The last block is padded with zero bytes.
pub fn encode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.chunks(BLOCK_BYTES) {
        let mut block = [0; BLOCK_BYTES];
        block[..chunk.len()].copy_from_slice(chunk);
        let mut number = u64::from_le_bytes(block);
        for _ in 0..BLOCK_DIGITS {
            text.push(DIGITS[(number % 62) as usize].into());
            number /= 62;
        }
    }
    text
}

/// Reads whole blocks.
pub fn decode(text: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for block in text.chunks(BLOCK_DIGITS) {
        let number = block.iter().rev().try_fold(0_u64, |number, digit| {
            number.checked_mul(62)?.checked_add(DIGITS.iter().position(|known| known == digit)? as u64)
        })?;
        bytes.extend(number.to_le_bytes());
    }
    Some(bytes)
}
