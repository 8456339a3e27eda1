//! Finds the order of a catalogue's labels, and the limits between them.

use std::collections::{BTreeMap, HashMap};

use crate::grade::levels::{Level, Levels, MOST_LEVELS, Measure};
use pencilmark_core::base::{Error, Rng};

const FOLDS: usize = 10;

/// Levels that were learnt from labels, and a test of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelFit {
    pub levels: Levels,
    /// The share of the labels that levels fitted to the other nine tenths of them give back.
    pub agreement: f64,
    /// The index of each record whose label is not its level, with that level.
    pub misgraded: Vec<(usize, String)>,
}

#[derive(Clone, Copy)]
pub(super) struct Example<'a> {
    pub index: usize,
    pub label: &'a str,
    pub difficulty: f64,
    pub time: f64,
}

impl Example<'_> {
    fn value(&self, by: Measure) -> f64 {
        match by {
            Measure::Difficulty => self.difficulty,
            Measure::Time => self.time,
        }
    }

    /// A card has one decimal, so limits are sought among whole tenths.
    fn tenths(&self, by: Measure) -> i64 {
        (self.value(by) * 10.0).round() as i64
    }

    fn level_in<'l>(&self, levels: &'l Levels) -> &'l str {
        levels.name_of(self.value(levels.by()))
    }
}

pub(super) fn fit(mut examples: Vec<Example>, by: Option<Measure>) -> Result<LevelFit, Error> {
    let mut spellings = HashMap::new();
    for example in &mut examples {
        example.label = spellings
            .entry(example.label.to_lowercase())
            .or_insert(example.label);
    }
    if !(2..=MOST_LEVELS).contains(&spellings.len()) {
        return Err(Error::format(format!(
            "levels need from 2 to {MOST_LEVELS} different labels, and there are {}",
            spellings.len()
        )));
    }
    if let Some(by) = by {
        return fit_by(&examples, by);
    }
    let by_difficulty = fit_by(&examples, Measure::Difficulty)?;
    let by_time = fit_by(&examples, Measure::Time)?;
    Ok(if by_time.agreement > by_difficulty.agreement {
        by_time
    } else {
        by_difficulty
    })
}

fn fit_by(examples: &[Example], by: Measure) -> Result<LevelFit, Error> {
    let levels = learn(examples, by)?;
    let misgraded = examples.iter().filter_map(|example| {
        let level = example.level_in(&levels);
        (level != example.label).then(|| (example.index, level.to_owned()))
    });
    Ok(LevelFit {
        misgraded: misgraded.collect(),
        agreement: agreement(examples, by)?,
        levels,
    })
}

fn agreement(examples: &[Example], by: Measure) -> Result<f64, Error> {
    let mut dealt = examples.to_vec();
    Rng::new(0).shuffle(&mut dealt);
    let mut agreed = 0;
    for fold in 0..FOLDS {
        let [start, end] = [fold, fold + 1].map(|edge| edge * dealt.len() / FOLDS);
        let levels = learn(&[&dealt[..start], &dealt[end..]].concat(), by)?;
        let agrees = |example: &&Example| example.level_in(&levels) == example.label;
        agreed += dealt[start..end].iter().filter(agrees).count();
    }
    Ok(agreed as f64 / dealt.len() as f64)
}

/// The labels go in the order of their medians.
fn learn(examples: &[Example], by: Measure) -> Result<Levels, Error> {
    let mut groups: BTreeMap<&str, Vec<i64>> = BTreeMap::new();
    for example in examples {
        let values = groups.entry(example.label).or_default();
        values.push(example.tenths(by));
    }
    groups
        .values_mut()
        .for_each(|values| values.sort_unstable());
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, values)| values[values.len() / 2]);
    let (names, values): (Vec<_>, Vec<_>) = groups.into_iter().unzip();
    let mut limit = 0;
    let level = |(name, count): (&str, usize)| {
        let (easier, harder) = values.split_at(count);
        let up_to = (!harder.is_empty()).then(|| {
            limit = limit_between(easier, harder).max(limit + 1);
            limit as f64 / 10.0
        });
        let name = name.to_owned();
        Level { name, up_to }
    };
    Levels::new(by, names.into_iter().zip(1..).map(level).collect())
}

/// The limit that leaves the fewest values on the wrong side, and the middle one of several.
fn limit_between(easier: &[Vec<i64>], harder: &[Vec<i64>]) -> i64 {
    let mut gains: BTreeMap<i64, i64> = BTreeMap::new();
    for (groups, gain) in [(easier, 1), (harder, -1)] {
        for &value in groups.iter().flatten() {
            *gains.entry(value).or_default() += gain;
        }
    }
    let (mut total, mut most, mut best) = (0, i64::MIN, Vec::new());
    for ((value, gain), next) in gains.iter().zip(gains.keys().skip(1)) {
        total += gain;
        if total > most {
            (most, best) = (total, Vec::new());
        }
        if total == most {
            best.push((value + next - 1) / 2);
        }
    }
    let middle = best.get(best.len() / 2).or(gains.keys().next());
    middle.copied().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_other_limit_leaves_fewer_values_on_the_wrong_side() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let mut draw = |low| Vec::from_iter((0..12).map(|_| low + rng.below(30) as i64));
            let (easier, harder) = ([draw(1), draw(5)], [draw(20)]);
            let wrong = |limit: i64| {
                let above = easier.iter().flatten().filter(|&&value| value > limit);
                above.count() + harder[0].iter().filter(|&&value| value <= limit).count()
            };
            let highest = *easier.iter().chain(&harder).flatten().max().unwrap();
            let fewest = (1..highest).map(wrong).min().unwrap();
            assert_eq!(wrong(limit_between(&easier, &harder)), fewest);
        }
    }

    #[test]
    fn labels_that_say_nothing_get_low_agreement() {
        let mut rng = Rng::new(2);
        let example = |index| Example {
            index,
            label: ["a", "b", "c", "d"][rng.below(4)],
            difficulty: 1.0 + index as f64 / 10.0,
            time: 1.0,
        };
        let fit = fit(Vec::from_iter((0..200).map(example)), None).unwrap();
        assert!(fit.agreement < 0.36, "{}", fit.agreement);
        assert_eq!(fit.levels.levels().len(), 4);
    }
}
