//! Script text: indented lines, names that stay one word, and short numbers.

use crate::text::printable;
use std::fmt::Write;

const INDENT: &str = "  ";
/// Deeper blocks are indented no further, so that the text does not grow with the square of their depth.
const DEEPEST_INDENT: usize = 40;
const LONGEST_NAME_CHARS: usize = 100;
/// Single precision holds seven digits, so a number is cut below this many of its smallest steps.
const MOST_STEPS: f64 = 1e7;
const POWERS_OF_TEN: [f64; 19] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18,
];

/// How many digits a number may have after its point.
#[derive(Clone, Copy)]
pub struct Decimals(pub usize);

impl Decimals {
    /// Enough for six digits of something of this size, and at least a tenth of a millimetre.
    pub fn for_size(size: f64) -> Decimals {
        const LEAST: f64 = 5.0;

        let decimals = (LEAST - size.log10().floor()).max(LEAST);
        Decimals((decimals as usize).min(POWERS_OF_TEN.len() - 1))
    }
}

#[derive(Default)]
pub struct ScriptText {
    pub text: String,
    depth: usize,
}

impl ScriptText {
    /// Ends the line before, and starts one with a command.
    pub fn line(&mut self, command: &str) -> &mut Self {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        for _ in 0..self.depth.min(DEEPEST_INDENT) {
            self.text.push_str(INDENT);
        }
        self.text.push_str(command);
        self
    }

    pub fn begin(&mut self, command: &str) -> &mut Self {
        self.line(command);
        self.depth += 1;
        self
    }

    pub fn end(&mut self, command: &str) {
        self.depth -= 1;
        self.line(command);
    }

    pub fn word(&mut self, word: &str) -> &mut Self {
        self.text.push(' ');
        self.text.push_str(word);
        self
    }

    /// Writes any text so that it reads as one name.
    pub fn name(&mut self, name: &str) -> &mut Self {
        let name = printable(crate::text::first_chars(name, LONGEST_NAME_CHARS));
        let name = name.replace(['"', char::REPLACEMENT_CHARACTER], "_");
        let is_plain = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
        if !name.is_empty() && name.chars().all(is_plain) {
            return self.word(&name);
        }
        self.word(&format!("\"{name}\""))
    }

    pub fn whole_number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    pub fn numbers<T: Into<f64>>(
        &mut self,
        numbers: impl IntoIterator<Item = T>,
        decimals: Decimals,
    ) -> &mut Self {
        for number in numbers {
            self.number(number.into(), decimals);
        }
        self
    }

    /// Writes no exponent, which old readers refuse, and no zeros at the end. What is not finite becomes 0.
    fn number(&mut self, value: f64, Decimals(mut decimals): Decimals) {
        let size = if value.is_finite() { value.abs() } else { 0.0 };
        while decimals > 0 && size * POWERS_OF_TEN[decimals] >= MOST_STEPS {
            decimals -= 1;
        }
        if size >= u64::MAX as f64 {
            // Writing to a string cannot fail.
            let _ = write!(self.text, " {}", value as f32);
            return;
        }
        let mut steps = (size * POWERS_OF_TEN[decimals] + 0.5) as u64;
        while decimals > 0 && steps.is_multiple_of(10) {
            steps /= 10;
            decimals -= 1;
        }

        self.text.push(' ');
        if value < 0.0 && steps > 0 {
            self.text.push('-');
        }
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(steps);
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(decimals));
        self.text
            .push_str(if whole.is_empty() { "0" } else { whole });
        if decimals > 0 {
            self.text.push('.');
            for _ in fraction.len()..decimals {
                self.text.push('0');
            }
            self.text.push_str(fraction);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn written(value: f64, decimals: usize) -> String {
        let mut script = ScriptText::default();
        script.number(value, Decimals(decimals));
        script.text.trim().to_owned()
    }

    #[test]
    fn numbers_are_short() {
        assert_eq!(written(0.1_f32.into(), 6), "0.1");
        assert_eq!(written(-0.000_012_34, 6), "-0.000012");
        assert_eq!(written(-0.000_000_1, 6), "0");
        assert_eq!(written(1_234.567_89, 6), "1234.568");
        assert_eq!(written(200.0, 6), "200");
        assert_eq!(written(f64::NAN, 6), "0");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn numbers_read_back(digits in -10.0..10.0_f64, exponent in -12..30) {
            let value = digits * 10_f64.powi(exponent);
            let text = written(value, 6);
            prop_assert!(!text.contains('e'));
            let error = (text.parse::<f64>()? - value).abs();
            prop_assert!(error <= 5.1e-7 * value.abs().max(1.0), "{value} as {text}");
        }
    }
}
