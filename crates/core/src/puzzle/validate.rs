//! What must hold of a puzzle, whether it was read from a file or built in code.

use super::{Layout, Limits, Puzzle, Rule, RuleEntry, Under, limits, require};
use crate::base::{Cell, Digit, Digits, Error};
use crate::definition::{Checks, Inputs};
use crate::json::fields::Size;
use crate::rules::SINGULAR_RULES;

impl Puzzle {
    /// Checks everything that the rest of the engine takes for granted.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), Error> {
        Limits::default().check_board(self.board.rows, self.board.cols)?;
        Limits::default().check_digits(self.digits.into())?;
        self.check_givens().about("'givens'").under("givens")?;
        self.check_placed().about("'placed'").under("placed")?;
        self.check_candidates()
            .about("'candidates'")
            .under("candidates")?;
        if let Some(solution) = &self.solution {
            self.check_solution(solution)
                .about("'solution'")
                .under("solution")?;
        }
        limits::check_expansion(self)?;
        self.check_layers()?;
        self.with_checks(|checks| self.check_rules(checks))
    }

    /// A rule for this board and these digits, not yet checked.
    #[doc(hidden)]
    pub fn read_rule(&self, rule: &serde_json::Value) -> Result<RuleEntry, Error> {
        let (board, digits) = (self.board, self.digit_set());
        RuleEntry::read(rule, Size { board, digits })
    }

    /// Whether a document could have this rule as well.
    #[doc(hidden)]
    pub fn accepts(&self, entry: &RuleEntry) -> bool {
        self.with_checks(|checks| entry.check(checks)).is_ok()
    }

    fn with_checks<T>(&self, check: impl FnOnce(&Checks) -> T) -> T {
        check(&Checks {
            layout: self,
            geometry: self.geometry(),
            origins: &self.grids().iter().map(|grid| grid.origin).collect(),
            inputs: &Inputs::new(self),
            has_values: self.has_values(),
            is_on_values: false,
        })
    }

    fn check_rules(&self, checks: &Checks) -> Result<(), Error> {
        self.check_singular()?;
        // Houses come first, as an expression may ask which box or region a cell is in.
        for are_houses in [true, false] {
            for (index, entry) in self.rules.iter().enumerate() {
                if entry.rule.lays_out_board() == are_houses {
                    let checked = entry.check(checks);
                    checked.map_err(|error| error.in_rule(index, entry.rule.type_name()))?;
                }
            }
        }
        match self.rules().position(|rule| matches!(rule, Rule::Fog(_))) {
            Some(index) => self
                .check_fog()
                .map_err(|error| error.in_rule(index, "fog")),
            None => Ok(()),
        }
    }

    fn check_fog(&self) -> Result<(), Error> {
        require!(
            self.solution.is_some(),
            "fog needs a solution: add the key 'solution'"
        );
        let told = self.fog().map(|fog| fog.told).unwrap_or_default();
        for (index, rule) in self.rules().enumerate() {
            if let Some(key) = told.broken_by(rule, self.geometry()) {
                let message = format!("'{key}' is not true of rule {index}, a {}", rule.name());
                return Err(Error::format(message).under(key));
            }
        }
        Ok(())
    }

    fn check_singular(&self) -> Result<(), Error> {
        for name in SINGULAR_RULES {
            let mut own = self
                .rules()
                .enumerate()
                .filter(|(_, rule)| rule.type_name() == name);
            if let Some((index, _)) = own.nth(1) {
                let message = format!("the puzzle has more than one '{name}' rule");
                let error = if name == "chaos" {
                    Error::not_supported(message)
                } else {
                    Error::format(message)
                };
                return Err(error.in_rule(index, name));
            }
        }
        Ok(())
    }

    fn check_layers(&self) -> Result<(), Error> {
        for (name, layer) in &self.hidden.layers {
            let exist = layer
                .given
                .keys()
                .try_for_each(|&cell| self.check_exists(cell));
            exist.under("given").under(name).under("layers")?;
        }
        Ok(())
    }

    /// Replaces the solution that the document states, or removes it.
    ///
    /// `solution` has one entry per position, `None` where the board has no cell. Only its
    /// shape is checked, not that it obeys the rules. A puzzle with fog keeps its solution, which it needs.
    pub fn set_solution(&mut self, solution: Option<&[Option<u8>]>) -> Result<(), Error> {
        let is_stray = |number: &&u8| **number != 0 && self.digit_set().symbol(**number).is_none();
        if let Some(stray) = solution.into_iter().flatten().flatten().find(is_stray) {
            let digits = self.digit_set();
            return Err(Error::format(format!(
                "'solution': {stray} is not a digit {digits}"
            )));
        }
        let solution = solution.map(|grid| self.symbols(grid));
        if let Some(solution) = &solution {
            self.check_solution(solution).about("'solution'")?;
        }
        if solution.is_some() || self.fog().is_none() {
            self.solution = solution;
        }
        Ok(())
    }

    fn check_givens(&self) -> Result<(), Error> {
        self.check_values(&self.givens, 0)?;
        require!(self.digits > 0, "there are no digits");
        require!(self.cells().next().is_some(), "the board has no cells");
        Ok(())
    }

    fn check_solution(&self, solution: &[Digit]) -> Result<(), Error> {
        self.check_values(solution, 1)
    }

    fn check_values(&self, values: &[Digit], lowest: Digit) -> Result<(), Error> {
        let area = self.board.area();
        require!(
            values.len() == area,
            "expected {area} entries, found {}",
            values.len()
        );
        for cell in self.board.positions() {
            let range = if self.exists(cell) {
                lowest..=self.digits
            } else {
                0..=0
            };
            let value = values[cell];
            require!(
                range.contains(&value),
                "{} cannot hold {value}",
                self.board.name(cell)
            );
        }
        Ok(())
    }

    fn check_placed(&self) -> Result<(), Error> {
        for (&cell, &digit) in &self.placed {
            self.check_exists(cell)?;
            let name = self.board.name(cell);
            require!(
                (1..=self.digits).contains(&digit),
                "{name} cannot hold {digit}"
            );
            require!(
                [0, digit].contains(&self.givens[cell]),
                "{name} has another digit given"
            );
        }
        Ok(())
    }

    fn check_candidates(&self) -> Result<(), Error> {
        for (&cell, marks) in &self.candidates {
            self.check_exists(cell)?;
            require!(
                marks.is_subset(Digits::up_to(self.digits)),
                "{} has a candidate above {}",
                self.board.name(cell),
                self.digits
            );
        }
        Ok(())
    }

    fn check_exists(&self, cell: Cell) -> Result<(), Error> {
        require!(
            self.exists(cell),
            "cell {} does not exist",
            self.board.name(cell)
        );
        Ok(())
    }
}
