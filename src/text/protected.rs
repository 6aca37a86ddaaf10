//! Spans that must reach the translation as they are: addresses, tags and placeholders.

/// No address or tag is looked for past this, so that a very long line is read in linear time.
const LOOKAHEAD_BYTES: usize = 256;

/// The length of the protected span that `rest` begins with.
pub(super) fn length(rest: &str) -> Option<usize> {
    match rest.as_bytes().first()? {
        b'#' | b'@' => tagged_word(rest),
        b'<' => enclosed(rest, '>', |inside| {
            inside.trim_start_matches('/').starts_with(|c: char| c.is_ascii_alphabetic())
        }),
        b'{' => enclosed(rest, '}', |inside| inside.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')),
        b'&' => enclosed(rest, ';', |inside| {
            !inside.is_empty() && inside.chars().all(|c| c.is_ascii_alphanumeric() || c == '#')
        }),
        b'%' => format_specifier(rest),
        first if first.is_ascii_alphanumeric() => web_address(rest).or_else(|| mail_or_host(rest)),
        _ => None,
    }
}

fn near(rest: &str) -> &str {
    &rest[..rest.floor_char_boundary(LOOKAHEAD_BYTES)]
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn tagged_word(rest: &str) -> Option<usize> {
    let name = run(&rest[1..], |c| c == '_' || super::tokens::continues_word(c));
    (name > 0).then_some(1 + name)
}

fn enclosed(rest: &str, close: char, is_valid: impl Fn(&str) -> bool) -> Option<usize> {
    let end = near(rest).find(close)?;
    let inside = &rest[1..end];
    (is_valid(inside) && !inside.contains('<')).then_some(end + 1)
}

fn format_specifier(rest: &str) -> Option<usize> {
    let position = 1 + run(near(&rest[1..]), |c| c.is_ascii_digit() || c == '$');
    let after = rest[position..].strip_prefix(['s', 'd'])?;
    (!after.starts_with(|c: char| c.is_ascii_alphanumeric())).then_some(position + 1)
}

fn web_address(rest: &str) -> Option<usize> {
    let scheme = run(near(rest), |c| c.is_ascii_alphabetic());
    let is_address = rest[scheme..].starts_with("://")
        || (rest[..scheme].eq_ignore_ascii_case("www") && rest[scheme..].starts_with('.'));
    is_address.then(|| address_length(rest)).filter(|&length| length > scheme)
}

/// An address runs to the next space, less the sentence's own punctuation.
fn address_length(rest: &str) -> usize {
    let mut address = &rest[..run(rest, |c| !c.is_whitespace() && !matches!(c, '<' | '>' | '"'))];
    let has_bracket = address.contains('(');
    while let Some(last) = address.chars().next_back() {
        if last.is_alphanumeric()
            || matches!(last, '/' | '=' | '_' | '-' | '#')
            || (last == ')' && has_bracket)
        {
            break;
        }
        address = &address[..address.len() - last.len_utf8()];
    }
    address.len()
}

/// `asha@example.org`, `example.org/help` and `notes.txt`.
fn mail_or_host(rest: &str) -> Option<usize> {
    const ENDINGS: [&str; 14] =
        ["com", "org", "net", "edu", "gov", "info", "io", "fr", "uk", "pdf", "txt", "jpg", "png", "docx"];
    let length = run(near(rest), |c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-' | '+' | '@'));
    let name = rest[..length].trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    let (before, ending) = name.rsplit_once('.')?;
    if rest[name.len()..].starts_with('/')
        && ending.len() > 1
        && ending.bytes().all(|b| b.is_ascii_lowercase())
    {
        return Some(address_length(rest));
    }
    (before.contains('@') || ENDINGS.contains(&ending)).then_some(name.len())
}
