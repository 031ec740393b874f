//! The page, and the requests that it makes: JSON in, and JSON out. How they travel is up to the caller.

mod assets;
mod boards;
mod design;
mod explain;
mod figures;
mod link;
mod odds;
mod picture;
mod play;
mod read;
mod refusal;
mod rules;
mod setup;

use ladders::Control;
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::assets::{ASSETS, Asset};
pub use self::refusal::Refusal;

/// The budget of each request's [`Control`]: about a tenth of a second of the solver's work.
pub const BUDGET: u64 = 1 << 27;

/// A request that has been read, and not yet answered.
pub struct Request(Kind);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Presets {},
    Odds(odds::Odds),
    Picture(picture::Show),
    Play(play::Play),
    Swings(play::Swings),
    Simulate(odds::Simulate),
    Explain(explain::Explain),
    Worksheet(explain::Worksheet),
    Design(design::Design),
    Save(boards::Save),
    Read(read::Read),
    Questions(read::Questions),
    Link(link::Link),
}

/// What sort of work an answer takes, so that long work need not hold up the quick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// What follows each edit and each roll.
    Quick,
    /// Reading or making a file or a document.
    Files,
    /// A large simulation, a design, or the chances all through a game.
    Long,
}

impl Request {
    /// The name of each request.
    pub const NAMES: [&str; 13] = [
        "presets",
        "odds",
        "picture",
        "play",
        "swings",
        "simulate",
        "explain",
        "worksheet",
        "design",
        "save",
        "read",
        "questions",
        "link",
    ];

    /// The request of this name, with these fields.
    pub fn new(name: &str, fields: Value) -> Result<Self, Refusal> {
        let tagged = Value::from_iter([(name, fields)]);
        let refuse = |cause| {
            Refusal::new(format!("a value is of the wrong kind: {cause}"), "open a board afresh")
        };
        serde_json::from_value(tagged).map(Self).map_err(refuse)
    }

    /// The sort of work that it takes.
    pub fn work(&self) -> Work {
        match &self.0 {
            Kind::Simulate(simulate) if simulate.is_long() => Work::Long,
            Kind::Design(_) | Kind::Swings(_) | Kind::Worksheet(_) => Work::Long,
            Kind::Save(_) | Kind::Read(_) | Kind::Questions(_) | Kind::Explain(_) => Work::Files,
            Kind::Presets {} | Kind::Odds(_) | Kind::Picture(_) => Work::Quick,
            Kind::Play(_) | Kind::Simulate(_) | Kind::Link(_) => Work::Quick,
        }
    }

    /// Works out the answer. If the control is cancelled, a simulation or a design gives what it has.
    pub fn answer(self, control: &Control) -> Result<Value, Refusal> {
        match self.0 {
            Kind::Presets {} => Ok(json!({
                "presets": boards::presets()?,
                "blank": boards::blank()?,
                "rules": rules::table(),
                "makes_png_and_pdf": cfg!(feature = "print"),
            })),
            Kind::Odds(request) => odds::odds(request, control),
            Kind::Picture(request) => picture::show(request, control),
            Kind::Play(request) => play::play(request, control),
            Kind::Swings(request) => play::swings(request, control),
            Kind::Simulate(request) => odds::simulate(request, control),
            Kind::Explain(request) => explain::explain(request, control),
            Kind::Worksheet(request) => explain::worksheet(request, control),
            Kind::Design(request) => design::design(request, control),
            Kind::Save(request) => boards::save(request, control),
            Kind::Read(request) => read::read(request),
            Kind::Questions(request) => read::questions(request),
            Kind::Link(request) => link::open(request),
        }
    }
}
