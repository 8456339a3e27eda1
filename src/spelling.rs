//! Text that the command line and the service's sheets write alike.

/// One symbol a digit: `1` to `9`, then `A` for 10 onwards.
pub fn digits(digits: impl IntoIterator<Item = u8>) -> String {
    let symbol = |digit: u8| char::from_digit(digit.into(), 36).unwrap_or('?');
    let symbols = digits.into_iter().map(symbol);
    symbols.map(|symbol| symbol.to_ascii_uppercase()).collect()
}
