use super::player::{Offer, Player, Totals};
use super::*;
use pencilmark_core::base::{Budget, Rng};
use pencilmark_core::model::{Constraint, HouseKind, Model};
use pencilmark_logic::{Setting, State, TechniqueSet, slice};
use pencilmark_testing::{Kind, Sample};

fn counted_offer(model: &Model, state: &State) -> Offer {
    let mut offer = Offer::default();
    for house in state.house_ids() {
        let digits = state.missing(house).iter();
        let singles = digits.filter(|&digit| state.spots_in(house, digit).len() == 1);
        offer[usize::from(state.house(house).kind != HouseKind::Box)] += singles.count() as u32;
    }
    let naked = state.all_candidates().iter().filter(|set| set.len() == 1);
    offer[2] = naked.count() as u32;
    for equation in model.constraints.iter().filter_map(Constraint::equation) {
        let empty = equation.cells().filter(|&cell| state.value(cell).is_none());
        offer[3] += u32::from(empty.count() == 1);
    }
    offer
}

#[test]
fn the_player_keeps_count_of_the_singles_on_every_kind_of_board() {
    let (mut rng, mut placements) = (Rng::new(1), 0);
    for &kind in Kind::ALL.iter() {
        let Some(sample) = Sample::new(6, &[kind], 2, &mut rng) else {
            continue;
        };
        let sample = sample.with_blanks(20, &mut rng);
        let model = sample.model();
        let mut state = State::at_start(&model);
        let totals = Totals::of(&model);
        let mut player = Player::new(&model, &totals, &state);
        while let Some(single) = player.pick_single(&mut rng) {
            assert_eq!(single.digit, sample.solution[single.cell], "{kind:?}");
            player.place(single);
            state.place(single.cell, single.digit);
            assert_eq!(player.offer, counted_offer(&model, &state), "{kind:?}");
            placements += 1;
        }
        assert_eq!(counted_offer(&model, &state), [0; 4], "{kind:?}");
    }
    assert!(placements > 300, "{placements}");
}

fn classics(count: usize) -> Vec<Sample> {
    let mut rng = Rng::new(2);
    let mut make = |_| {
        Sample::new(9, &[], 0, &mut rng)
            .unwrap()
            .made_unique(&mut rng)
    };
    (0..count).map(&mut make).collect()
}

fn work_of(sample: &Sample) -> Work {
    let (model, budget) = (sample.model(), Budget::unlimited());
    let solver = Solver::new(Setting::new(&model, &sample.solution, &budget));
    let mut route = solver.route(TechniqueSet::all());
    route.steps = slice(&solver.setting, solver.start(), &route.steps).unwrap();
    Work::of(&solver, &route).unwrap()
}

fn minutes_under(parameters: &Parameters, sample: &Sample) -> f64 {
    Effort::priced(work_of(sample), parameters).minutes()
}

fn timing(sample: &Sample, minutes: f64, group: &str) -> Timing {
    Timing::new(
        &sample.puzzle,
        60.0 * minutes,
        50,
        group,
        &Budget::unlimited(),
    )
    .unwrap()
}

#[test]
fn a_fit_finds_planted_players_despite_a_second_group_and_an_outlier() {
    let mut planted = *Parameters::in_use();
    planted.fitted.growth = 0.8;
    planted.fitted.minutes = 4.0;
    let samples = classics(60);
    let mut minutes: Vec<f64> = (samples.iter())
        .map(|sample| minutes_under(&planted, sample))
        .collect();
    minutes[..15].iter_mut().for_each(|minutes| *minutes /= 3.0);
    minutes[59] *= 100.0;
    let timings: Vec<Timing> = (samples.iter().zip(&minutes).zip(0..))
        .map(|((sample, &minutes), n)| timing(sample, minutes, if n < 15 { "quick" } else { "" }))
        .collect();

    let fit = Parameters::in_use().fit(&timings).unwrap();

    let fitted = fit.parameters.fitted;
    assert!((0.72..0.88).contains(&fitted.growth), "{fitted:?}");
    assert!((3.2..5.0).contains(&fitted.minutes), "{fitted:?}");
    let close = |predicted: fn(&Prediction) -> f64| {
        let ratios = (fit.held_out.iter().zip(&minutes)).map(|(p, minutes)| predicted(p) / minutes);
        ratios.filter(|ratio| (0.85..1.18).contains(ratio)).count()
    };
    assert!(close(|p| p.minutes) >= 48, "{}", close(|p| p.minutes));
    assert!(close(|p| p.baseline_minutes) < 30);
}

fn killers(count: usize) -> Vec<Sample> {
    let mut rng = Rng::new(3);
    let mut make = |cages| {
        let sample = Sample::new(6, &[Kind::Cage], cages, &mut rng).unwrap();
        sample.made_unique(&mut rng)
    };
    (0..count).map(|index| make(2 + index % 7)).collect()
}

#[test]
fn a_fit_finds_players_who_are_slow_on_clues_and_leaves_their_classics_alone() {
    let mut planted = *Parameters::in_use();
    planted.fitted.clues.time *= 3.0;
    let timed = |sample: &Sample| timing(sample, minutes_under(&planted, sample), "");
    let mut timings: Vec<Timing> = classics(30).iter().map(timed).collect();
    let of_classics = Parameters::in_use().fit(&timings).unwrap().parameters;
    let killers = killers(40);
    timings.extend(killers.iter().map(timed));

    let of_all = Parameters::in_use().fit(&timings).unwrap().parameters;

    let close = |parameters: &Parameters| {
        let ratio = |sample| minutes_under(parameters, sample) / minutes_under(&planted, sample);
        let ratios = killers.iter().map(ratio);
        ratios.filter(|ratio| (0.8..1.25).contains(ratio)).count()
    };
    assert!(close(&of_all) >= 36, "{}", close(&of_all));
    assert!(close(&of_classics) < 20, "{}", close(&of_classics));
    assert_eq!(of_all.fitted.growth, of_classics.fitted.growth);
}

#[test]
fn times_of_one_kind_of_puzzle_leave_the_other_kind_as_it_was() {
    let usual = Parameters::in_use();
    let grades = |parameters: &Parameters, samples: &[Sample]| -> Vec<_> {
        let efforts = (samples.iter()).map(|sample| Effort::priced(work_of(sample), parameters));
        efforts.map(|e| (e.minutes(), e.difficulty())).collect()
    };
    let (classics, killers) = (classics(25), killers(30));
    for (timed, others) in [(&classics, &killers), (&killers, &classics)] {
        let slow = |sample| timing(sample, 3.0 * minutes_under(usual, sample), "");
        let timings: Vec<_> = timed.iter().chain(&others[..2]).map(slow).collect();
        let fitted = usual.fit(&timings).unwrap().parameters;
        assert_eq!(grades(&fitted, others), grades(usual, others));
        let change = minutes_under(&fitted, &timed[0]) / minutes_under(usual, &timed[0]);
        assert!((2.4..3.6).contains(&change), "{change}");
    }
}

#[test]
fn the_same_steps_are_easier_among_tighter_clues() {
    let mut works = killers(10).into_iter().map(|sample| work_of(&sample));
    let loose = works.find(|work| work.footholds > 0.0).unwrap();
    let tight = Work {
        footholds: loose.footholds + 10.0,
        ..loose.clone()
    };
    let difficulty = |work| Effort::priced(work, Parameters::in_use()).difficulty();
    assert!(difficulty(tight) < difficulty(loose));
}

#[test]
fn a_file_of_the_first_release_gets_the_built_in_prices_of_clues() {
    let read = Parameters::read(include_str!("../../../tests/data/parameters-0.1.json")).unwrap();
    let built_in = Parameters::in_use();
    assert_eq!(
        (read.fitted.minutes, read.priors.clue_guidance),
        (2.25, 0.6)
    );
    assert_eq!(read.fitted.clues, built_in.fitted.clues);
    assert_eq!(read.priors.clues, built_in.priors.clues);
}

#[test]
fn a_held_out_prediction_has_seen_no_timing_of_its_puzzle() {
    let samples = classics(20);
    let first_prediction = |minutes: f64| {
        let others = samples[1..].iter().map(|sample| timing(sample, 10.0, ""));
        let copies = std::iter::repeat_n(timing(&samples[0], minutes, ""), 12);
        let timings: Vec<_> = copies.chain(others).collect();
        let fit = Parameters::in_use().fit(&timings).unwrap();
        (fit.held_out[0].minutes, fit.parameters)
    };
    let (quick, slow) = (first_prediction(5.0), first_prediction(50.0));
    assert_eq!(quick.0, slow.0);
    assert_ne!(quick.1, slow.1);
}

#[test]
fn a_process_keeps_the_parameters_that_it_first_graded_with() {
    let mut other = *Parameters::in_use();
    assert_eq!(other.install(), Ok(()));
    other.fitted.minutes *= 2.0;
    assert!(other.install().is_err());
    assert!(!grader_version().contains('+'));
}
