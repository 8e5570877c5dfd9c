//! Works out what a loop that only counts would leave behind, bit for bit, and charges its time.

use crate::host::{Call, HostRef};
use rquickjs::{Object, Result, Value};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// Integers up to this are exact in a JavaScript number.
const EXACT: i128 = 1 << 53;
/// V8's speed once it has optimised a loop.
const MS_PER_ROUND: f64 = 1e-6;
/// Until then, for this many rounds, it is ten times slower.
const COLD_ROUNDS: f64 = 200_000.0;
const LONGEST_PERIOD: i128 = 1 << 17;

pub(super) fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    let random = super::intrinsics::at_path(host, "Math.random")?;
    host.method(probes, "isMath", move |call| {
        let (function, name) = (call.arg(0), call.text(1)?);
        let source = host.source_of(&function)?;
        let is_built_in = source.starts_with(&format!("function {name}()")) && source.contains("[native code]");
        host.value(if name == "random" { function == random } else { is_built_in && !function.is_proxy() })
    })?;
    host.method(probes, "rounds", move |call| {
        host.value(rounds(&call.args).map_or(f64::NAN, |(.., rounds)| rounds as f64))
    })?;
    let warm = RefCell::new(BTreeSet::new());
    host.method(probes, "skip", move |call| {
        let Some((skipped, results)) = skip(call) else { return call.done() };
        let site = host.program.probe_site(&call.arg(0));
        let cold = if warm.borrow_mut().insert(site) { skipped.min(COLD_ROUNDS) } else { 0.0 };
        let ms = (skipped + 9.0 * cold) * MS_PER_ROUND;
        host.open_unnamed_step();
        host.advance(ms);
        if ms >= 1.0 {
            host.note_blocked(site, ms);
        }
        host.array(results.into_iter().map(|number| host.value(number)).collect::<Result<_>>()?)
    })
}

fn integer(value: &Value) -> Option<i128> {
    value.as_number().filter(|number| number.fract() == 0.0 && number.abs() < EXACT as f64).map(|number| number as i128)
}

/// From a start, a bound, a step and whether the bound is included: the start, the step and the number of rounds.
fn rounds(arguments: &[Value]) -> Option<(i128, i128, i128)> {
    let [start, bound, step, is_included, ..] = arguments else { return None };
    let (start, bound, step) = (integer(start)?, bound.as_number()?, integer(step).filter(|step| *step != 0)?);
    let bound = Some(bound * step.signum() as f64).filter(|bound| bound.abs() < (EXACT / 2) as f64)?;
    let last = if integer(is_included)? == 1 { bound.floor() } else { bound.ceil() - 1.0 } as i128;
    Some((start, step, ((last - start * step.signum()).div_euclid(step.abs()) + 1).max(0)))
}

/// The rounds skipped, inner ones too, and the values of the counter and the sums before the last round.
fn skip(call: &Call) -> Option<(f64, Vec<f64>)> {
    let (host, weight) = (call.host, call.arg(1).as_number().filter(|weight| weight.is_finite())?);
    let (start, step, rounds) = rounds(call.args.get(2..)?)?;
    let skipped = Some(rounds - 1).filter(|skipped| *skipped > 0)?;
    let mut results = vec![(start + skipped * step) as f64];
    for [name, sum, slope, intercept, times] in call.args.get(6..)?.as_chunks().0 {
        let exact = || {
            let (slope, times) = (integer(slope)?, integer(times)?);
            let amounts = Amounts { first: slope * start + integer(intercept)?, growth: slope * step };
            amounts.added_to(sum.as_number()?, skipped, times, |steps| host.spend(steps / 8))
        };
        let unread = || {
            host.program
                .is_private_to(host.program.probe_site(&call.arg(0))?, &host.text(name).ok()?)
                .then(|| sum.as_number())?
        };
        results.push(exact().or_else(unread)?);
    }
    Some((skipped as f64 * weight, results))
}

/// What each round adds.
#[derive(Clone, Copy)]
struct Amounts {
    first: i128,
    growth: i128,
}

impl Amounts {
    fn at(self, round: i128) -> i128 {
        self.first + self.growth * round
    }

    fn total(self, from: i128, count: i128) -> i128 {
        (self.at(from) + self.at(from + count - 1)) * count / 2
    }

    /// Each round adds its amount `times` over.
    fn added_to(self, sum: f64, rounds: i128, times: i128, spend: impl Fn(u64)) -> Option<f64> {
        let last = self.growth.checked_mul(rounds).filter(|growth| growth.abs() < EXACT)? + self.first;
        let largest = Some(self.first.abs().max(last.abs())).filter(|largest| *largest < EXACT / 2)?;
        // Zero has a sign, which integers lack.
        let sum = Some(sum)
            .filter(|sum| sum.fract() == 0.0 && sum.abs() < 1e30 && sum.to_bits() != (-0f64).to_bits())?
            as i128;
        if (largest * rounds).checked_mul(times).filter(|most| *most <= EXACT - sum.abs()).is_some() {
            return Some((sum + self.total(0, rounds) * times) as f64);
        }
        (times == 1 && sum >= 0 && self.first >= 0 && last >= 0).then(|| self.rounded_sum(sum, rounds, spend))?
    }

    /// Past 2^53 every addition rounds to a multiple of some unit. Until the sum doubles, the errors repeat every four
    /// units' worth of rounds, so one such period that is really added up gives the error of all the others.
    fn rounded_sum(self, mut sum: i128, rounds: i128, spend: impl Fn(u64)) -> Option<f64> {
        let mut round = 0;
        while round < rounds {
            let unit = 1 << (128 - (sum / EXACT).leading_zeros());
            let period = Some((4 * unit).min(rounds - round)).filter(|period| *period <= LONGEST_PERIOD)?;
            let next =
                (round..round + period).fold(sum as f64, |sum, round| sum + self.at(round) as i64 as f64) as i128;
            spend(period as u64 + 500);
            let error = next - sum - self.total(round, period);
            let after = |periods| sum + self.total(round, periods * period) + periods * error;
            // A tie goes to the even multiple, so the period must end as it began, odd or even.
            let repeats = (next - sum) % (2 * unit) == 0 || unit == 1;
            let (mut periods, mut too_many) = (1, if repeats { (rounds - round) / period + 1 } else { 2 });
            while too_many - periods > 1 {
                let middle = (periods + too_many) / 2;
                *(if next < EXACT * unit && after(middle) < EXACT * unit { &mut periods } else { &mut too_many }) =
                    middle;
            }
            (sum, round) = (after(periods), round + periods * period);
        }
        Some(sum as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_round_as_adding_one_by_one_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let amounts =
                Amounts { first: random.i128(0..1 << 44), growth: random.i128(0..1 << 28) >> random.u8(..28) };
            let (sum, rounds) = (random.i128(0..1 << 56) as f64, random.i128(1..50_000));
            let real = (0..rounds).fold(sum, |sum, round| sum + amounts.at(round) as f64);
            assert_eq!(amounts.added_to(sum, rounds, 1, drop), Some(real));
        }
    }
}
