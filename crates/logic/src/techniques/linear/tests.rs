use super::balancing::balances;
use super::cheapest::Distinct;
use super::measure::Measure;
use super::simplex::{Outcome, Row, Simplex};
use pencilmark_core::base::{Digits, Rng};

/// The least of `sign` times the measure, over every way to give the cells different digits.
fn naive_least(measure: Measure, sign: i64, cells: &[Digits], taken: Digits) -> Option<i64> {
    let Some((&first, rest)) = cells.split_first() else {
        return Some(0);
    };
    let with = |digit| {
        let rest = naive_least(measure, sign, rest, taken | Digits::only(digit))?;
        Some(sign * measure.of(digit) + rest)
    };
    (first - taken).iter().filter_map(with).min()
}

fn some_digits(rng: &mut Rng) -> Digits {
    (1..=7).filter(|_| rng.below(5) < 2).collect()
}

#[test]
fn the_cheapest_digits_of_peers_are_those_of_the_cheapest_filling() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let cells: Vec<Digits> = (0..=rng.below(5)).map(|_| some_digits(&mut rng)).collect();
        for measure in [Measure::Total, Measure::Count(some_digits(&mut rng))] {
            for sign in [1, -1] {
                let distinct = Distinct::new(cells.iter().copied());
                let found = distinct.cheapest(measure, sign, distinct.all);
                assert_eq!(
                    found.map(|digits| sign * measure.of_all(digits)),
                    naive_least(measure, sign, &cells, Digits::NONE),
                    "{measure:?} {sign} {cells:?}"
                );
            }
        }
    }
}

const VARIABLES: usize = 6;

fn random_program(rng: &mut Rng) -> Simplex {
    let mut simplex = Simplex::new(&[(1.0, 4.0); VARIABLES], vec![2.0; VARIABLES]);
    for _ in 0..4 {
        let weights = (0..VARIABLES).map(|variable| (variable, rng.below(3) as f64 - 1.0));
        let terms: Vec<_> = weights.filter(|term| term.1 != 0.0).collect();
        let least = rng.below(9) as f64 - 4.0;
        let range = (least, least + rng.below(2) as f64);
        simplex.add(&terms, Row { range, cost: 1.0 });
    }
    simplex
}

fn assert_meets_every_row(simplex: &Simplex) {
    for (index, row) in simplex.rows.iter().enumerate() {
        let value: f64 = simplex.terms[index]
            .iter()
            .map(|it| it.1 * simplex.point[it.0])
            .sum();
        assert!((row.range.0 - 1e-5..row.range.1 + 1e-5).contains(&value));
    }
}

fn assert_cancels_to_a_falsehood(simplex: &Simplex, multipliers: &[(usize, f64)]) {
    let (mut weights, mut least) = ([0.0; VARIABLES], 0.0);
    for &(row, by) in multipliers {
        let (terms, range) = (&simplex.terms[row], simplex.rows[row].range);
        terms.iter().for_each(|it| weights[it.0] += by * it.1);
        least += by * if by > 0.0 { range.0 } else { range.1 };
    }
    assert!(weights.iter().all(|weight: &f64| weight.abs() < 1e-6));
    assert!(least > 0.0);
}

#[test]
fn the_simplex_gives_a_point_or_a_conflict_and_either_can_be_checked() {
    let (mut rng, mut met, mut conflicts) = (Rng::new(2), 0, 0);
    for _ in 0..500 {
        let mut simplex = random_program(&mut rng);
        match simplex.solve(100) {
            Outcome::Met => {
                assert_meets_every_row(&simplex);
                met += 1;
            }
            Outcome::Conflict(conflict) => {
                assert_cancels_to_a_falsehood(&simplex, &conflict.multipliers);
                conflicts += 1;
            }
            Outcome::GaveUp => {}
        }
    }
    assert!(
        met > 20 && conflicts > 20 && met + conflicts > 490,
        "{met} {conflicts}"
    );
}

#[test]
fn a_program_that_balances_has_no_conflict() {
    let (mut rng, mut balanced, mut conflicts) = (Rng::new(3), 0, 0);
    for _ in 0..500 {
        let mut program = Simplex::new(&[(0.03, 0.97); VARIABLES], vec![0.5; VARIABLES]);
        program.tolerance = 0.003;
        for _ in 0..3 {
            let chosen = (0..VARIABLES).filter(|_| rng.below(3) > 0);
            let terms: Vec<_> = chosen.map(|variable| (variable, 1.0)).collect();
            let least = 1.0 + rng.below(3) as f64;
            let range = (least, least + rng.below(2) as f64);
            program.add(&terms, Row { range, cost: 1.0 });
        }
        let is_balanced = balances(&program);
        let has_conflict = matches!(program.solve(100), Outcome::Conflict(_));
        assert!(!(is_balanced && has_conflict));
        balanced += usize::from(is_balanced);
        conflicts += usize::from(has_conflict);
    }
    assert!(balanced > 50 && conflicts > 50, "{balanced} {conflicts}");
}
