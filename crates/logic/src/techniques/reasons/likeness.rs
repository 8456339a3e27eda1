//! Whether one argument is another with a cell or a digit changed, so that it need not be told.

/// Whether `other` reads as `text` does once two words change places in it.
pub(super) fn reads_alike(text: &str, other: &str, [first, second]: [&str; 2]) -> bool {
    let swapped = |word| match word {
        _ if word == first => second,
        _ if word == second => first,
        _ => word,
    };
    clauses(text, swapped) == clauses(other, |word| word)
}

/// The words of each clause. A list of cells is in reading order, which a swap may change, so
/// the cells come last, sorted.
fn clauses<'a>(text: &'a str, rename: impl Fn(&'a str) -> &'a str) -> Vec<Vec<&'a str>> {
    let clause = |clause: &'a str| {
        let words = clause.split(|letter: char| !letter.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty()).map(&rename);
        let (mut cells, mut rest): (Vec<_>, Vec<_>) = words.partition(|word| is_a_cell(word));
        cells.sort_unstable();
        rest.extend(cells);
        rest
    };
    text.split([';', '.']).map(clause).collect()
}

fn is_a_cell(word: &str) -> bool {
    word.strip_prefix('r')
        .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
}
