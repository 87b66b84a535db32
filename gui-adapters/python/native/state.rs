//! `GameState`.

use std::hash::{DefaultHasher, Hash, Hasher};

use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use pyo3::{PyTypeInfo, intern};
use sower::rules::{Encoding, Game, Move, Phase, Pit, Position, Side};

use crate::arrays::array;
use crate::errors::{bad_move, bad_position, bad_value};
use crate::rules;

/// A position of any game, as an immutable value that can be hashed, compared and pickled.
///
/// `fen` is a FEN, a pasted board or game, a list of seeds or a `Position`. Without it this is the
/// start. The keywords are the rules, such as `variant="oware"` or `pits=7, pie_rule=True`.
#[pyclass(frozen, module = "sower")]
pub struct GameState {
    /// With only the moves that a repetition could go back to.
    pub game: Game,
    /// Under `run_agent`, the most time that the move may take. Otherwise None.
    #[pyo3(get)]
    seconds: Option<f64>,
}

impl From<Game> for GameState {
    fn from(game: Game) -> GameState {
        GameState { game, seconds: None }
    }
}

#[pymethods]
impl GameState {
    #[new]
    #[pyo3(signature = (fen=None, **rules))]
    fn new(fen: Option<&Bound<PyAny>>, rules: Option<&Bound<PyDict>>) -> PyResult<GameState> {
        let stated = rules::from_keywords(rules)?;
        let Some(fen) = fen else {
            return Ok(Game::start(stated).into());
        };
        let text = match fen.is_instance_of::<PyString>() {
            true => fen.clone(),
            false => helper(fen.py(), "position_text")?.call1((fen,))?,
        };
        let game = Game::read(&text.to_string(), stated).map_err(bad_position)?;
        let (width, pits) = (game.position().width(), stated.pits());
        if width != pits as usize && rules::states_pits(rules)? {
            return Err(bad_position(format!(
                "the board has {width} pits a side, but pits is {pits}"
            )));
        }
        Ok(rules::normalised(&game)?.into())
    }

    /// The state in which the side to move has this observation. That side is taken to be South.
    #[staticmethod]
    #[pyo3(signature = (observation, **rules))]
    fn from_observation(
        observation: &Bound<PyAny>,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<GameState> {
        let whole = |number: PyResult<Bound<PyAny>>| match number?.extract::<f64>()? {
            number if number.fract() == 0.0 => Ok(number as i64),
            number => {
                Err(bad_position(format!("the observation has {number}, expected a whole number")))
            }
        };
        let numbers: Vec<_> = observation.try_iter()?.map(whole).collect::<PyResult<_>>()?;
        let (stated, is_size_stated) = (rules::from_keywords(rules)?, rules::states_pits(rules)?);
        let encoding = |rules| Encoding::of(&Position::start(rules));
        let sizes = (1..).map_while(|pits| stated.with_pits(pits).ok().filter(|_| !is_size_stated));
        let fitting = sizes.map(encoding).find(|it| it.features() == numbers.len());
        let position =
            fitting.unwrap_or(encoding(stated)).position(&numbers).map_err(bad_position)?;
        Ok(rules::normalised(&position.into())?.into())
    }

    /// The rules, as the keywords that make them.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        rules::to_keywords(py, self.now().rules())
    }

    /// The position in the protocol's notation.
    #[getter]
    fn fen(&self) -> String {
        self.now().to_string()
    }

    /// The position as `Engine` takes it. In Oware it keeps the moves since the last capture.
    #[getter]
    fn position<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let moves: Vec<_> = self.game.moves().iter().map(Move::to_string).collect();
        helper(py, "Position")?.call1((self.game.first_position().to_string(), moves))
    }

    /// The seeds, as South and North have them.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        helper(py, "board_of")?.call1((self.fen(),))
    }

    /// The side to move: "south" or "north".
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> &Bound<'py, PyString> {
        match self.now().mover() {
            Side::South => intern!(py, "south"),
            Side::North => intern!(py, "north"),
        }
    }

    /// The row of the side to move, from its pit 1.
    #[getter]
    fn pits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.now().row(self.now().mover()))
    }

    /// The other row, from its own pit 1.
    #[getter]
    fn opponent_pits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.now().row(!self.now().mover()))
    }

    /// The store of the side to move.
    #[getter]
    fn store(&self) -> u32 {
        self.now().store(self.now().mover())
    }

    /// The other store.
    #[getter]
    fn opponent_store(&self) -> u32 {
        self.now().store(!self.now().mover())
    }

    /// Whether the game has ended.
    #[getter]
    fn is_game_over(&self) -> bool {
        self.now().is_over()
    }

    /// "p1win" if South has won, "p2win" or "draw". None while the game goes on.
    #[getter]
    fn result(&self) -> Option<String> {
        self.now().outcome().map(|outcome| outcome.to_string())
    }

    /// Empty once the game is over. In Kiothi's setup, each pit with its seeds put back.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        static PITS: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
        let name = |pit: Pit| PyString::intern(py, &pit.to_string()).unbind();
        let pits = PITS.get_or_init(py, || (1..).map_while(Pit::new).map(name).collect());
        let name = |choice: Move| match choice {
            Move::Sow(pit) if self.now().phase() != Phase::Setup => {
                Ok(pits[pit.number() as usize - 1].bind(py).clone())
            }
            _ => Ok(PyString::new(py, &self.move_of(self.encoding().action_of(choice) as i64)?)),
        };
        PyList::new(py, self.now().choices().map(name).collect::<PyResult<Vec<_>>>()?)
    }

    /// Where a move leads: one of `legal_moves`, a pit's number from 1, or any setup. After an
    /// extra turn the same side is to move.
    fn after(&self, r#move: &Bound<PyAny>) -> PyResult<GameState> {
        self.successor(parsed(r#move)?)
    }

    /// A side's store less its opponent's.
    fn margin(&self, side: &str) -> PyResult<i32> {
        Ok(self.now().margin(named_side(side)?))
    }

    /// How many actions the game has: one for each pit, and under the pie rule one for `swap`.
    #[getter]
    fn num_actions(&self) -> usize {
        self.encoding().actions()
    }

    /// The actions of `legal_moves`. Action 0 sows pit 1.
    #[getter]
    fn legal_actions(&self) -> Vec<usize> {
        let encoding = self.encoding();
        self.now().choices().map(|choice| encoding.action_of(choice)).collect()
    }

    /// Where an action leads.
    fn child(&self, action: i64) -> PyResult<GameState> {
        self.successor(self.chosen(action)?)
    }

    /// The move that an action stands for.
    fn move_of(&self, action: i64) -> PyResult<String> {
        Ok(self.chosen(action)?.to_string())
    }

    /// The action of a legal move. A setup has that of the pit that it lifts.
    fn action_of(&self, r#move: &Bound<PyAny>) -> PyResult<usize> {
        let chosen = parsed(r#move)?;
        self.successor(chosen).map(|_| self.encoding().action_of(chosen))
    }

    /// What a side sees, or the side to move: its pits and store, then the other's, then any marks and counts.
    #[pyo3(signature = (side=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        side: Option<&str>,
    ) -> PyResult<Bound<'py, PyArray1<i16>>> {
        let side = side.map_or(Ok(self.now().mover()), named_side)?;
        let mut observation = vec![0; self.encoding().features()];
        self.encoding().observe(self.now(), side, &mut observation);
        array(py, observation)
    }

    /// Whether each action is legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let legal = self.encoding().legal_actions(self.now());
        array(py, (0..self.num_actions()).map(|action| legal >> action & 1 == 1).collect())
    }

    fn _upper_bounds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i16>>> {
        array(py, self.encoding().upper_bounds(self.now()))
    }

    fn _with_seconds(&self, seconds: Option<f64>) -> GameState {
        GameState { game: self.game.clone(), seconds }
    }

    fn __eq__(&self, other: &GameState) -> bool {
        self.now() == other.now()
            && self.game.first_position() == other.game.first_position()
            && self.game.moves() == other.game.moves()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.now().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = GameState::type_object(py).getattr("_restore")?;
        (restore, (self.text(), self.rules(py)?, self.seconds)).into_pyobject(py)
    }

    #[staticmethod]
    fn _restore(
        text: &Bound<PyAny>,
        rules: &Bound<PyDict>,
        seconds: Option<f64>,
    ) -> PyResult<GameState> {
        Ok(GameState { seconds, ..GameState::new(Some(text), Some(rules))? })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (usual, mut text) = (rules::to_keywords(py, Default::default())?, String::new());
        for (name, value) in self.rules(py)? {
            let is_usual = usual.get_item(&name)?.map_or(Ok(false), |it| it.eq(&value))?;
            if !is_usual && value.is_truthy()? {
                text += &format!(", {name}={}", value.repr()?);
            }
        }
        Ok(format!("GameState('{}'{text})", self.text()))
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.board(py)?.to_string())
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.board(py)?.call_method0("_repr_svg_")
    }
}

impl GameState {
    fn now(&self) -> &Position {
        self.game.position()
    }

    pub fn encoding(&self) -> Encoding {
        Encoding::of(self.now())
    }

    fn text(&self) -> String {
        let moves: String = self.game.moves().iter().map(|next| format!(" {next}")).collect();
        let keyword = if moves.is_empty() { "" } else { " moves" };
        format!("{}{keyword}{moves}", self.game.first_position())
    }

    fn chosen(&self, action: i64) -> PyResult<Move> {
        let chosen = action.try_into().ok().and_then(|it| self.encoding().move_of(self.now(), it));
        let last = self.num_actions() - 1;
        chosen.ok_or_else(|| bad_move(format!("there is no action {action}, expected 0 to {last}")))
    }

    fn successor(&self, chosen: Move) -> PyResult<GameState> {
        let refusal = |cause| bad_move(format!("'{chosen}' is illegal: {cause}"));
        Ok(GameState { game: self.game.successor(chosen).map_err(refusal)?, seconds: self.seconds })
    }
}

fn helper<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("sower._requests")?.getattr(name)
}

fn named_side(name: &str) -> PyResult<Side> {
    match name {
        "south" => Ok(Side::South),
        "north" => Ok(Side::North),
        _ => Err(bad_value(format!("the side is {name:.40?}, expected \"south\" or \"north\""))),
    }
}

fn parsed(given: &Bound<PyAny>) -> PyResult<Move> {
    if let Ok(text) = given.cast::<PyString>() {
        return text.to_str()?.parse().map_err(bad_move);
    }
    let expected =
        |_| PyTypeError::new_err(format!("expected a move such as \"3\" or 3, got {given:?}"));
    let number: i64 = given.extract().map_err(expected)?;
    let pit = number.try_into().ok().and_then(Pit::new);
    pit.map(Move::Sow)
        .ok_or_else(|| bad_move(format!("there is no pit {number}: pits count from 1")))
}
