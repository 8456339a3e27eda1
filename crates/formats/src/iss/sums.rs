//! The constraints that add up a list of cells.

use serde_json::json;

use super::board::{Spot, names};
use super::items::{Item, number, numbers};
use super::lists::once_each;
use super::machine::Machine;
use super::reader::{Read, Reader};
use pencilmark_core::base::bits;
use pencilmark_core::puzzle::require;

const MOST_KEPT_DIGITS: i64 = 10;

impl Reader<'_> {
    pub(super) fn sum_rule(&mut self, item: &Item) -> Read<bool> {
        match item.name.as_str() {
            "AllDifferent" => self.different(&self.spots(&item.arguments)?),
            "Cage" if ["", "0"].contains(&item.argument(0)) => {
                self.different(&self.spots(item.from(1))?)
            }
            "Cage" => self.cage(&self.spots(item.from(1))?, item.number(0)?),
            "Sum" => self.weighted_sum(item)?,
            "Arrow" => self.arrow(&self.spots(&item.arguments)?, 1)?,
            "PillArrow" => {
                self.arrow(&self.spots(item.from(1))?, item.number(0)?.max(0) as usize)?
            }
            "EqualSum" => {
                let segments = item
                    .arguments
                    .split(|text| text == "-")
                    .map(|texts| self.spots(texts));
                self.equal_sums(&Result::<Vec<_>, _>::from_iter(segments)?)?;
            }
            "RegionSumLine" => self.region_sums(&self.spots(&item.arguments)?)?,
            "SumLine" => self.sum_line(item)?,
            "Lunchbox" => self.lunchbox(&self.spots(item.from(1))?, item.number(0)?)?,
            "RellikCage" => self.rellik(&self.spots(item.from(1))?, item.number(0)?)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn different(&mut self, spots: &[Spot]) {
        let spots = once_each(spots);
        if !self.different_regions(&spots) {
            self.usual_or(
                &spots,
                json!({"type": "cage"}),
                "all different",
                "all_different(c)",
            );
        }
    }

    fn cage(&mut self, spots: &[Spot], total: i64) {
        if once_each(spots) != spots || !self.usual(spots, json!({"type": "cage", "sum": total})) {
            self.different(spots);
            self.total(spots, total);
        }
    }

    fn total(&mut self, spots: &[Spot], total: i64) {
        let rule = json!({"type": "sum", "kind": "group", "sum": total});
        self.usual_or(
            spots,
            rule,
            &format!("sum {total}"),
            &format!("sum(c) == {total}"),
        );
    }

    fn weighted_sum(&mut self, item: &Item) -> Read {
        let spots = self.spots(item.from(1))?;
        let Some((total, weights)) = item.argument(0).split_once("_=_") else {
            self.total(&spots, item.number(0)?);
            return Ok(());
        };
        let (total, weights) = (number(total)?, numbers(weights)?);
        require!(
            weights.len() == spots.len(),
            "it needs one coefficient for each cell"
        );
        let holds =
            format!("let k = {weights:?}; sum(k[i] * c[i] for i in {{1..len(c)}}) == {total}");
        self.custom("weighted sum", &spots, &holds);
        Ok(())
    }

    fn arrow(&mut self, spots: &[Spot], figures: usize) -> Read {
        require!(
            (1..=spots.len().min(3)).contains(&figures),
            "its bulb cannot have {figures} cells"
        );
        let mut spots = spots.to_vec();
        spots[..figures].sort_unstable();
        let (bulb, shaft) = spots.split_at(figures);
        let rule = json!({"type": "arrow", "bulb": names(bulb), "lines": [names(shaft)]});
        if !self.usual_as_it_is(&spots, rule) {
            self.custom(
                "arrow",
                &spots,
                &format!("concat(c[1..{figures}]) == sum(c[{figures} + 1..len(c)])"),
            );
        }
        if figures > 1 && self.board.high > 9 {
            self.custom("figures of a pill", &bulb[1..], "all(x <= 9 for x in c)");
        }
        Ok(())
    }

    fn equal_sums(&mut self, segments: &[Vec<Spot>]) -> Read {
        let lists = Vec::from_iter(segments.iter().map(|segment| names(segment)));
        if !self.usual_as_it_is(
            &segments.concat(),
            json!({"type": "equal_sum", "segments": lists}),
        ) {
            for [a, b] in segments.array_windows() {
                self.custom_on("equal sums", &[("a", a), ("b", b)], "sum(a) == sum(b)");
            }
        }
        Ok(())
    }

    fn region_sums(&mut self, spots: &[Spot]) -> Read {
        require!(
            self.board.group("CC").is_none(),
            "it cannot go with 'ChaosConstruction'"
        );
        let regions = self.board.regions();
        let region = |spot: &Spot| regions.iter().position(|region| region.contains(spot));
        let is_within = spots.iter().all(|spot| region(spot).is_some());
        let rule = json!({"type": "line", "kind": "region_sum"});
        if is_within && self.usual(spots, rule) {
            return Ok(());
        }
        let segments = spots.chunk_by(|a, b| region(a) == region(b));
        self.equal_sums(&Vec::from_iter(segments.map(<[Spot]>::to_vec)))
    }

    fn sum_line(&mut self, item: &Item) -> Read {
        let (total, is_ring) = (
            item.number(0)?,
            item.arguments.last().is_some_and(|last| last == "LOOP"),
        );
        require!((1..=30).contains(&total), "its total must be from 1 to 30");
        let texts = item.from(1);
        let spots = self.spots(&texts[..texts.len() - usize::from(is_ring)])?;
        if !is_ring
            && self.usual(
                &spots,
                json!({"type": "line", "kind": "sum", "value": total}),
            )
        {
            return Ok(());
        }
        // What the ring's last run hands to its first, the total so far, and whether a run has ended.
        let starts =
            (0..if is_ring { total } else { 1 }).map(|carried| (carried, carried, !is_ring));
        let step = |(carried, sum, is_cut), value: i64| match sum + value {
            sum if sum == total => Some((carried, 0, true)),
            sum => (sum < total).then_some((carried, sum, is_cut)),
        };
        let machine = Machine::explore(
            self.board.values(),
            starts,
            step,
            |(carried, sum, is_cut)| is_cut && sum == carried,
        )?;
        self.run_on(&machine.into(), &format!("sum line {total}"), &spots)
    }

    pub(super) fn lunchbox(&mut self, spots: &[Spot], total: i64) -> Read {
        let (values, length) = (self.board.values(), spots.len() as i64);
        require!(length > 1, "it needs two cells");
        // Each pair of crusts is followed apart: which of them were read, and the total since. With
        // few values the digits since are kept too, which makes the total one of different digits.
        let (lows, highest) = (values.clone(), self.board.high);
        let crusts = lows.flat_map(|low| (low + length - 1..=highest).map(move |high| (low, high)));
        let step = |(low, high, seen, sum, inner): (i64, i64, u8, i64, u32), value: i64| {
            let crust = u8::from(value == low) + 2 * u8::from(value == high);
            let own = u32::from(highest <= MOST_KEPT_DIGITS) << value;
            match (seen, crust) {
                _ if value < low || value > high || seen & crust != 0 || inner & own != 0 => None,
                (1 | 2, 0) => (sum + value <= total && i64::from(inner.count_ones()) + 2 < length)
                    .then_some((low, high, seen, sum + value, inner | own)),
                (1 | 2, _) => (sum == total).then_some((low, high, 3, 0, 0)),
                _ => Some((low, high, seen | crust, 0, 0)),
            }
        };
        let starts = crusts.map(|(low, high)| (low, high, 0, 0, 0));
        let machine = self.make(format!("lunchbox {total} {length}"), || {
            Machine::explore(values, starts, step, |(_, _, seen, ..)| seen == 3)
        })?;
        self.different(spots);
        self.run_on(&machine, &format!("lunchbox {total}"), spots)
    }

    fn rellik(&mut self, spots: &[Spot], total: i64) -> Read {
        let step = |digits: u32, value: i64| {
            let more = digits | 1 << value;
            (more != digits && more.count_ones() as usize <= spots.len() && !can_total(more, total))
                .then_some(more)
        };
        let machine = Machine::explore(self.board.values(), [0], step, |_| true)?;
        self.different(spots);
        self.run_on(&machine.into(), &format!("no digits total {total}"), spots)
    }
}

/// Whether some of the values, one bit for each, add up to `total`. If so, the others add up to the
/// rest, and the smaller of the two fits the bits of a number.
fn can_total(values: u32, total: i64) -> bool {
    let smaller = total.min(bits(values).sum::<usize>() as i64 - total);
    let totals = bits(values).fold(1_u128, |totals, value| totals | totals << value);
    smaller >= 0 && totals >> smaller & 1 == 1
}
