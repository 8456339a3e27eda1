//! Text that the command line and the service's sheets write alike.

/// One symbol a digit: `1` to `9`, then `A` for 10 onwards.
pub fn digits(digits: impl IntoIterator<Item = u8>) -> String {
    let symbol = |digit: u8| match digit {
        0..10 => b'0' + digit,
        10..36 => b'A' + (digit - 10),
        _ => b'?',
    };
    String::from_utf8(digits.into_iter().map(symbol).collect()).unwrap_or_default()
}
