//! The numbers of a link. A spreadsheet cuts a link into cells at its semicolons, and may save each in another format.

/// A whole number as it is written: `26000014`, `26000014.0`, `26,000,014` or `2.6000014e+07`.
pub(super) struct Numeral<'a> {
    pub text: &'a str,
    /// Its digits, unless an exponent stands for some of them: `2.60e+07` may be any of a hundred cards.
    pub digits: Option<String>,
}

impl<'a> Numeral<'a> {
    /// The one that a text in lower case starts with.
    pub fn leading(text: &'a str) -> Option<Self> {
        let (digits, length) = formats::numeral(text).ok()?;
        Some(Self { text: &text[..length], digits })
    }
}

fn digits_of(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

fn scientific(mantissa: &str, exponent: &str) -> Option<String> {
    let digits = digits_of(mantissa);
    let (whole, fraction) = digits.split_at_checked(usize::from(exponent.parse::<u8>().ok()?) + 1)?;
    fraction.bytes().all(|digit| digit == b'0').then(|| whole.to_owned())
}

peg::parser! {
    grammar formats() for str {
        #[no_eof]
        pub rule numeral() -> (Option<String>, usize)
            = digits:digits() length:position!() { (digits, length) }

        rule digits() -> Option<String>
            = mantissa:$(digit() (point() digit()+)?) "e+" exponent:$(digit()+) { scientific(mantissa, exponent) }
            / grouped:$(digit()*<2,3> thousands()*<2>) !digit() { Some(digits_of(grouped)) }
            / whole:$(digit()+) ("." "0"+ !digit() / ",0" "0"? &";")? { Some(whole.to_owned()) }

        rule thousands() = (point() / [' ' | '\'']) digit()*<3>
        rule point() = ['.' | ',']
        rule digit() = ['0'..='9']
    }
}
